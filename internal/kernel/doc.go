// Package kernel holds the vector arithmetic under training and inference.
//
// Matrices are dense and row-major. A slice of the wrong length is a bug in
// the caller and panics. Any size is allowed, zero included.
package kernel
