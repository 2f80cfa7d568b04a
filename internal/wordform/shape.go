package wordform

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// A Shape tells words from the other tokens of a text, which are their own
// lemmas.
type Shape uint8

// The shapes of tokens.
const (
	Word        Shape = iota // has a letter
	Number                   // 42, 3,5, 10:30, ½
	Punctuation              // ?!, –
	Symbol                   // §, €, +
	Emoticon                 // :-), 😀
	Address                  // a URL or an e-mail address
	Shapes                   // the number of shapes
)

// lazily compiles a pattern when it is first needed, and not at every start.
func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var (
	emoticon = lazily(`^(?:[:;=][-o'^]?[)(\]\[dpo/|*]+|[)(]-?[:;]|<3+|xd+|\^_*\^|-_+-)$`)
	address  = lazily(`^(?:[a-z]+://\S|www\.\S+\.|mailto:\S|\S+@\S+\.\pL|[\pL\d.-]{2,}\.(?:com|org|net|edu|gov|info|io|eu|de|cz|uk)(?:/|$))`)
)

// maxEmoticonBytes spares long tokens the search for an emoticon.
const maxEmoticonBytes = 12

// ShapeOf returns the shape of a token's key.
func ShapeOf(key string) Shape {
	var letters, digits, symbols, pictures, marks int
	for _, r := range key {
		switch {
		case 'a' <= r && r <= 'z' || unicode.IsLetter(r):
			letters++
		case unicode.IsNumber(r):
			digits++
		case r >= '☀' && unicode.Is(unicode.So, r):
			pictures++
		case unicode.IsSymbol(r) || strings.ContainsRune("%‰§", r):
			symbols++
		default:
			marks++
		}
	}
	plain := symbols+marks == 0
	switch {
	case letters == 0 && pictures > 0,
		len(key) > 1 && len(key) <= maxEmoticonBytes && key[0] < utf8.RuneSelf && (!plain || key[0] == 'x') && emoticon().MatchString(key):
		return Emoticon
	case letters > 0 && !plain && strings.ContainsAny(key, ".:") && address().MatchString(key):
		return Address
	case letters > 0:
		return Word
	case digits > 0:
		return Number
	case symbols > 0:
		return Symbol
	}
	return Punctuation
}
