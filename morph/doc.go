// Package morph is the vocabulary that Stemma's library, server and client
// share: the items that callers ask about, the ranked candidates that they
// get back, and the errors in between. It holds no models.
package morph
