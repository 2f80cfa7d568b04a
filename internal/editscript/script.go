// Package editscript describes how one spelling turns into another, in a way
// that carries over to other words: the script from Wort to Wörtern also turns
// Dorf into Dörfern. Analysis uses scripts from form to lemma, and inflection
// from lemma to form.
//
// Scripts see bytes, so callers fold letter case first.
package editscript

import (
	"encoding/binary"
	"fmt"
	"strings"
	"unicode/utf8"
)

// A Script replaces a word's start and end and edits the stem between them, or
// replaces one whole word. It is its own encoding, so it can be a map key and
// be used in place from a table of strings. The empty script changes nothing.
// A damaged script fails to apply or gives a wrong word, and never panics.
//
// The encoding is a run of fields, each a uvarint length and that many bytes:
// the old and the new end; optionally the old and the new start; and for each
// edit of the stem, from left to right, the old text, the new text and a field
// that holds its place as a varint. A whole-word script is the two words and
// one empty field.
type Script string

// wholeMark is all that follows the two words of a whole-word script.
const wholeMark = "\x00"

// field splits the first field off s.
func field(s string) (value, rest string) {
	if s == "" {
		return "", ""
	}
	length, size := uint64(s[0]), 1
	if length >= 0x80 {
		length, size = binary.Uvarint([]byte(s[:min(len(s), binary.MaxVarintLen32)]))
	}
	if size <= 0 || length > uint64(len(s)-size) {
		return "", ""
	}
	end := size + int(length)
	return s[size:end], s[end:]
}

func pair(s string) (old, next, rest string) {
	old, rest = field(s)
	next, rest = field(rest)
	return old, next, rest
}

// An edit changes the stem in one place.
type edit struct {
	old, next string
	// place counts the occurrences of old, or letters when old is empty: 0 is
	// the first and -1 the last.
	place int
}

func nextEdit(s string) (e edit, rest string) {
	e.old, e.next, rest = pair(s)
	encoded, rest := field(rest)
	place, _ := binary.Varint([]byte(encoded[:min(len(encoded), binary.MaxVarintLen32)]))
	e.place = int(place)
	return e, rest
}

// find returns the byte offset in stem at which e applies, or -1.
func (e edit) find(stem string) int {
	if e.place >= 0 {
		left := e.place
		for at := range stem {
			if strings.HasPrefix(stem[at:], e.old) {
				if left == 0 {
					return at
				}
				left--
			}
		}
		return -1
	}
	left := -e.place
	for at := len(stem) - 1; at >= 0; at-- {
		if utf8.RuneStart(stem[at]) && strings.HasPrefix(stem[at:], e.old) {
			if left--; left == 0 {
				return at
			}
		}
	}
	return -1
}

// Append appends the edited word to dst, and allocates only to grow dst. It
// returns dst unchanged and false when word lacks what s replaces, or when
// none of word would be left.
func (s Script) Append(dst []byte, word string) ([]byte, bool) {
	// Most scripts are two short fields, and need no more parsing than this.
	if len(s) >= 2 && len(s) <= 0x80 {
		if old := int(s[0]); old+2 <= len(s) && old+2+int(s[old+1]) == len(s) {
			stem := len(word) - old
			if stem <= 0 || word[stem:] != string(s[1:1+old]) {
				return dst, false
			}
			return append(append(dst, word[:stem]...), s[old+2:]...), true
		}
	}
	oldEnd, newEnd, rest := pair(string(s))
	if rest == wholeMark {
		if word != oldEnd {
			return dst, false
		}
		return append(dst, newEnd...), true
	}
	oldStart, newStart, rest := pair(rest)
	if s != "" && (len(word) <= len(oldStart)+len(oldEnd) || !strings.HasSuffix(word, oldEnd) || !strings.HasPrefix(word, oldStart)) {
		return dst, false
	}
	stem, done := word[len(oldStart):len(word)-len(oldEnd)], 0
	out := append(dst, newStart...)
	for rest != "" {
		var e edit
		e, rest = nextEdit(rest)
		at := e.find(stem)
		if at < done {
			return dst, false
		}
		out = append(append(out, stem[done:at]...), e.next...)
		done = at + len(e.old)
	}
	return append(append(out, stem[done:]...), newEnd...), true
}

// Apply returns the edited word, as Append does.
func (s Script) Apply(word string) (string, bool) {
	var buf [64]byte
	out, ok := s.Append(buf[:0], word)
	return string(out), ok
}

// Fits reports whether s applies to word.
func (s Script) Fits(word string) bool {
	var buf [128]byte
	_, ok := s.Append(buf[:0], word)
	return ok
}

// End returns the ending that s removes and the one that it adds. For a
// whole-word script they are the two words.
func (s Script) End() (old, next string) {
	old, next, _ = pair(string(s))
	return old, next
}

// Start returns the beginning that s removes and the one that it adds.
func (s Script) Start() (old, next string) {
	_, _, rest := pair(string(s))
	old, next, _ = pair(rest)
	return old, next
}

// Inside returns the edits of the stem in encoded form, fit only to compare
// and hash. It is empty when there are none.
func (s Script) Inside() string {
	_, _, rest := pair(string(s))
	_, _, rest = pair(rest)
	return rest
}

// Whole reports whether s replaces one whole word, and so fits no other.
func (s Script) Whole() bool {
	_, _, rest := pair(string(s))
	return rest == wholeMark
}

// EndOnly reports whether s changes nothing but the end of a word.
func (s Script) EndOnly() bool {
	_, _, rest := pair(string(s))
	return rest == ""
}

// String shows s to people, as in "^nej> čímu>ký$" and "o>ö@-1 >ern$".
func (s Script) String() string {
	oldEnd, newEnd, rest := pair(string(s))
	if rest == wholeMark {
		return "^" + oldEnd + ">" + newEnd + "$"
	}
	var b strings.Builder
	oldStart, newStart, rest := pair(rest)
	if oldStart != "" || newStart != "" {
		fmt.Fprintf(&b, "^%s>%s ", oldStart, newStart)
	}
	for rest != "" {
		var e edit
		e, rest = nextEdit(rest)
		fmt.Fprintf(&b, "%s>%s@%d ", e.old, e.next, e.place)
	}
	return b.String() + oldEnd + ">" + newEnd + "$"
}
