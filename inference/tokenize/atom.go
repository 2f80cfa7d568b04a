package tokenize

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"github.com/stemma-nlp/stemma/internal/text"
)

// A class is a kind of atom. Saved models depend on the order.
type class uint8

const (
	none class = iota // beyond the text
	letters
	digits
	// The scripts that are written without spaces have an atom for each character.
	han
	hiragana
	katakana
	syllable
	address // a URL, an e-mail address, a hashtag or a handle
	emoji   // or an emoticon
	period
	ellipsis
	exclamation // or a question mark
	fullStop    // one that ends sentences and nothing else, such as 。 and ।
	comma
	colon
	semicolon
	quote
	apostrophe
	opening
	closing
	hyphen
	dash
	slash
	connector
	symbol
)

func (c class) inWord() bool     { return letters <= c && c <= syllable }
func (c class) terminal() bool   { return period <= c && c <= fullStop }
func (c class) isQuote() bool    { return c == quote || c == apostrophe }
func (c class) isUnspaced() bool { return han <= c && c <= syllable }

// An atom is a stretch of text that is never cut.
type atom struct {
	// key is the spelling as text.Key gives it.
	key        string
	start, end int32
	class      class
	capitals   text.Case
	// glued is set when no white space lies between the atom and the one before.
	glued      bool
	startsLine bool
	// afterLineEnd is set when the line before was ended on purpose, not wrapped.
	afterLineEnd                bool
	startsSentence, startsToken bool
}

var noAtom atom

// at returns atom i, or one of class none.
func (s *splitter) at(i int) *atom {
	if uint(i) < uint(len(s.atoms)) {
		return &s.atoms[i]
	}
	return &noAtom
}

// gluedAt returns the class of atom i if it is glued to the one before, or none.
func (s *splitter) gluedAt(i int) class {
	if a := s.at(i); a.glued {
		return a.class
	}
	return none
}

// gluedBefore returns the class of the atom that atom i is glued to, or none.
func (s *splitter) gluedBefore(i int) class {
	if s.at(i).glued {
		return s.at(i - 1).class
	}
	return none
}

// scan sets the atoms to those of the text from start to end.
func (s *splitter) scan(start, end int) {
	s.atoms = s.atoms[:0]
	piece := s.text[:end]
	for at := start; ; {
		next, broken := skipSpace(piece, at)
		if next == end {
			break
		}
		a := atom{start: int32(next), glued: next == at && at > start, startsLine: broken}
		var size int
		a.class, size = nextAtom(piece[next:])
		a.end = int32(next + size)
		s.atoms = append(s.atoms, a)
		if a.class > syllable {
			s.extendMark(piece)
		}
		last := &s.atoms[len(s.atoms)-1]
		last.key = piece[last.start:last.end]
		if last.class != address && !isPlain(last.key) {
			last.key, last.capitals = text.Key(last.key), text.CaseOf(last.key)
		}
		at = int(last.end)
	}
	if len(s.atoms) > 0 {
		s.atoms[0].startsSentence = true
	}
}

// isPlain reports that s is its own key, for the words that are quickest to tell.
func isPlain(s string) bool {
	for i := range len(s) {
		if c := s[i]; c >= utf8.RuneSelf || 'A' <= c && c <= 'Z' {
			return false
		}
	}
	return true
}

// nextAtom measures the atom that s starts with.
func nextAtom(s string) (c class, size int) {
	r, size := utf8.DecodeRuneInString(s)
	c = classOf(r)
	switch {
	case c == letters || c == digits:
		for size < len(s) {
			r, width := utf8.DecodeRuneInString(s[size:])
			if classOf(r) != c && !isModifier(r) {
				break
			}
			size += width
		}
	case size < len(s) && s[size] >= utf8.RuneSelf:
		cluster, _, _, _ := uniseg.FirstGraphemeClusterInString(s, -1)
		if size = strings.IndexFunc(cluster, text.IsSpace); size < 0 {
			size = len(cluster)
		}
	}
	return c, size
}

// isModifier reports whether r belongs to the character before it: an accent, a
// joiner, a soft hyphen, the ² of m².
func isModifier(r rune) bool {
	return r >= '\u00AD' && unicode.In(r, unicode.M, unicode.Cf, unicode.No) && !text.IsSpace(r)
}

// latinClasses spares the alphabets of Europe the search in Unicode's tables.
var latinClasses = func() (classes [0x180]class) {
	for r := range classes {
		classes[r] = findClass(rune(r))
	}
	return classes
}()

func classOf(r rune) class {
	if int(r) < len(latinClasses) {
		return latinClasses[r]
	}
	return findClass(r)
}

func findClass(r rune) class {
	switch {
	case r == utf8.RuneError:
		// A bad byte is most often a letter in another encoding.
		return letters
	case unicode.IsLetter(r):
		return letterClass(r)
	case unicode.IsNumber(r):
		return digits
	case r >= '\u2600' && unicode.Is(unicode.So, r), r == '⌚', '⏩' <= r && r <= '⏺', 0x1F000 <= r && r <= 0x1FAFF:
		return emoji
	}
	return markClass(r)
}

func letterClass(r rune) class {
	switch {
	case r < '\u0E00':
		return letters
	case unicode.Is(unicode.Han, r):
		return han
	case unicode.Is(unicode.Hiragana, r):
		return hiragana
	case unicode.Is(unicode.Katakana, r), r == 'ー':
		return katakana
	case unicode.In(r, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar):
		return syllable
	}
	return letters
}

var markClasses = map[rune]class{
	'.': period, '…': ellipsis, '!': exclamation, '?': exclamation, '‼': exclamation, '⁉': exclamation, '؟': exclamation,
	',': comma, '，': comma, '、': comma, '،': comma, ':': colon, '：': colon, ';': semicolon, '；': semicolon,
	'\'': apostrophe, '’': apostrophe, '´': apostrophe, '`': apostrophe, '¿': opening, '¡': opening,
	'「': opening, '『': opening, '」': closing, '』': closing,
	'-': hyphen, '‐': hyphen, '‑': hyphen, '/': slash, '_': connector, '&': connector,
}

func markClass(r rune) class {
	if c, ok := markClasses[r]; ok {
		return c
	}
	switch {
	case unicode.Is(unicode.STerm, r):
		return fullStop
	case unicode.Is(unicode.Quotation_Mark, r):
		return quote
	case unicode.Is(unicode.Ps, r):
		return opening
	case unicode.Is(unicode.Pe, r):
		return closing
	case unicode.Is(unicode.Pd, r):
		return dash
	}
	return symbol
}
