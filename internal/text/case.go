package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Case is a word's pattern of capitals.
type Case uint8

// The patterns of capitals.
const (
	Lower Case = iota // no capital, as in "word" and "42"
	Title             // only the first character, as in "Word" and "I"
	Upper             // two capitals or more and no small letter, as in "WORD"
	Mixed             // any other, as in "McCoy" and "iPhone"
)

// CaseOf returns the pattern of capitals in s.
func CaseOf(s string) Case {
	capitals, small, initial := 0, 0, false
	for i, r := range s {
		switch {
		case unicode.IsLower(r):
			// ß has no capital in common use, so it stays in STRAßE.
			if r != 'ß' {
				small++
			}
		case unicode.IsUpper(r):
			capitals++
			initial = initial || i == 0
		}
	}
	switch {
	case capitals == 0:
		return Lower
	case capitals == 1 && initial:
		return Title
	case capitals > 1 && small == 0:
		return Upper
	}
	return Mixed
}

// MatchCase spells the lower-case word with the capitals of model, a word
// that it was made from: (Refute, refutation) gives Refutation, and (McCoy,
// mccoys) gives McCoys.
func MatchCase(model, word string) string {
	switch CaseOf(model) {
	case Lower:
		return word
	case Upper:
		return strings.ToUpper(word)
	case Title, Mixed:
	}
	shared, rest := 0, word
	for shared < len(model) && rest != "" {
		m, modelSize := utf8.DecodeRuneInString(model[shared:])
		w, wordSize := utf8.DecodeRuneInString(rest)
		if keyRune(m) != w {
			if shared == 0 && unicode.IsUpper(m) {
				return Capitalise(word)
			}
			break
		}
		shared, rest = shared+modelSize, rest[wordSize:]
	}
	return model[:shared] + rest
}

// Capitalise returns s with a capital first character.
func Capitalise(s string) string {
	r, size := utf8.DecodeRuneInString(s)
	if title := unicode.ToTitle(r); title != r {
		return string(title) + s[size:]
	}
	return s
}
