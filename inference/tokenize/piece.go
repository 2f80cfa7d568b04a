package tokenize

import (
	"unicode"
	"unicode/utf8"

	"github.com/stemma-nlp/stemma/internal/text"
)

// MaxPieceBytes is the length at which a paragraph is cut into pieces.
const MaxPieceBytes = 64 << 10

// NextPiece returns the size of the first piece of s, and whether a blank line
// ends it. It returns zero if that depends on what follows s, unless atEnd says
// that nothing does.
//
// Split treats each piece on its own, so a stream that is cut with NextPiece
// gives the sentences of the whole. A piece is a paragraph with the blank line
// after it, or the part of a very long one up to the surest sentence end near
// MaxPieceBytes.
func NextPiece(s string, atEnd bool) (size int, endsParagraph bool) {
	start, _ := skipSpace(s, 0)
	limit, breaks := start+MaxPieceBytes, 0
	for i := start; i < len(s); {
		if c := s[i]; ' ' < c && c < utf8.RuneSelf && i < limit {
			i, breaks = i+1, 0
			continue
		}
		if !atEnd && (s[i:] == "\r" || !utf8.FullRuneInString(s[i:])) {
			return 0, false
		}
		r, width := utf8.DecodeRuneInString(s[i:])
		switch {
		case text.IsSpace(r):
			breaks += lineBreaks(s, i, r)
		case i >= limit:
			return start + surestEnd(s[start:i+width]), false
		default:
			breaks = 0
		}
		if i += width; breaks >= 2 {
			return i, true
		}
	}
	if atEnd {
		return len(s), false
	}
	return 0, false
}

// skipSpace returns the end of the white space at s[i:], and whether it holds a line break.
func skipSpace(s string, i int) (end int, broken bool) {
	for i < len(s) {
		r, width := utf8.DecodeRuneInString(s[i:])
		if !text.IsSpace(r) {
			break
		}
		broken = broken || lineBreaks(s, i, r) > 0
		i += width
	}
	return i, broken
}

// lineBreaks returns how many lines the rune r at s[i] ends.
func lineBreaks(s string, i int, r rune) int {
	switch r {
	case '\r':
		return int(bit(i+1 == len(s) || s[i+1] != '\n'))
	case '\n', '\v', '\f', '\u0085', '\u2028':
		return 1
	case '\u2029':
		return 2
	}
	return 0
}

// surestEnd returns the last of the places in s that are likeliest to start a
// sentence, judged with no model, since a client has none. It prefers the
// second half of s, and never returns zero or len(s).
func surestEnd(s string) int {
	// Few abbreviations have this many small letters in a row.
	const wordLetters = 6
	best, bestRank := len(s), -1
	var last rune
	small, afterWord, spaced, broken := 0, false, false, false
	for i, r := range s {
		if text.IsSpace(r) {
			spaced, broken = true, broken || lineBreaks(s, i, r) > 0
			continue
		}
		stop := unicode.Is(unicode.STerm, last)
		rank := int(bit(spaced) + 2*bit(broken))
		if stop && !unicode.IsLower(r) && unicode.IsLetter(r) && (spaced || last > unicode.MaxLatin1) {
			rank += 2 + 4*int(bit(afterWord || last != '.'))
		}
		if i > len(s)/2 && rank >= bestRank {
			best, bestRank = i, rank
		}
		afterWord = small >= wordLetters
		if small++; spaced || !unicode.IsLower(r) {
			small = int(bit(unicode.IsLower(r)))
		}
		last, spaced, broken = r, false, false
	}
	return best
}
