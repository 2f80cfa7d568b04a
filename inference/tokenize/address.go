package tokenize

import (
	"strings"
	"unicode/utf8"

	"github.com/stemma-nlp/stemma/internal/text"
)

// extendMark turns the last atom, a mark, into the address or emoticon that it
// is part of, if any. An address takes in the atoms that it started with.
func (s *splitter) extendMark(piece string) {
	i := len(s.atoms) - 1
	mark, before := s.atoms[i], s.gluedBefore(i)
	rest := piece[mark.start:]
	first, size, found := i, 0, address
	switch c := rest[0]; {
	case before == letters && (strings.HasPrefix(rest, "://") || c == ':' && s.atoms[i-1].key == "mailto" || c == '.' && s.atoms[i-1].key == "www"):
		first, size = i-1, urlSize(rest)
	case c == '/' && s.endsDomain(i):
		first, size = s.nameStart(i, ".-"), urlSize(rest)
	case c == '@' && s.gluedBefore(s.elisionStart(i)).inWord():
		if domain := name(rest[1:], ".-"); strings.Contains(domain, ".") {
			first, size = s.nameStart(s.elisionStart(i), ".-_+%"), 1+len(domain)
		}
	case (c == '@' || c == '#') && !before.inWord():
		if handle := name(rest[1:], "_"); handle != "" && (handle[0] < '0' || handle[0] > '9') {
			size = 1 + len(handle)
		}
	default:
		size, found = emoticonSize(rest, before), emoji
	}
	if size > 1 {
		s.atoms = s.atoms[:first+1]
		s.atoms[first].class, s.atoms[first].capitals, s.atoms[first].end = found, text.Lower, mark.start+int32(size)
	}
}

// elisionStart steps back from atom i over the periods that archives put in
// place of the end of a name: john...@example.com.
func (s *splitter) elisionStart(i int) int {
	for s.gluedBefore(i) == period {
		i--
	}
	return i
}

// endsDomain reports whether something like "example.com" comes before atom i.
func (s *splitter) endsDomain(i int) bool {
	top := s.at(i - 1)
	return s.gluedBefore(i) == letters && top.capitals == text.Lower && len(top.key) >= 2 && len(top.key) <= 4 &&
		s.gluedBefore(i-1) == period && s.gluedBefore(i-2).inWord()
}

// nameStart returns the first of the letters, digits and marks before atom i.
func (s *splitter) nameStart(i int, marks string) int {
	for s.atoms[i].glued {
		a := s.atoms[i-1]
		inner := len(a.key) == 1 && strings.Contains(marks, a.key) && s.gluedBefore(i-1).inWord()
		if a.class != letters && a.class != digits && !inner {
			break
		}
		i--
	}
	return i
}

// name returns the letters and digits that s starts with, and the marks between them.
func name(s, marks string) string {
	end := strings.IndexFunc(s, func(r rune) bool {
		c := classOf(r)
		return c != letters && c != digits && !isModifier(r) && !strings.ContainsRune(marks, r)
	})
	if end >= 0 {
		s = s[:end]
	}
	return strings.TrimRight(s, ".-")
}

// urlSize measures the rest of a URL, without the punctuation of the sentence around it.
func urlSize(s string) (size int) {
	depth := 0
	for i, r := range s {
		c := classOf(r)
		switch {
		case text.IsSpace(r), r == '<', r == '>', c == quote, c == closing && depth == 0,
			r >= utf8.RuneSelf && c >= emoji && !isModifier(r):
			return size
		case c == opening:
			depth++
			continue
		case c == closing:
			depth--
		case period <= c && c <= apostrophe, r == '*':
			continue
		}
		_, width := utf8.DecodeRuneInString(s[i:])
		size = i + width
	}
	return size
}

// emoticonSize measures the emoticon that s starts with, or returns zero.
func emoticonSize(s string, before class) int {
	size := 0
	switch {
	case strings.HasPrefix(s, "<3") && before != digits, strings.HasPrefix(s, "^^"):
		size = 2
	case strings.HasPrefix(s, "^_^"):
		size = 3
	case s[0] == ':' || s[0] == ';' || s[0] == '=' && before == none:
		mouth := s[1:]
		if mouth != "" && (mouth[0] == '-' || mouth[0] == '\'') {
			mouth = mouth[1:]
		}
		mouths := ")("
		if before == none {
			mouths = ")(DPpO/|*"
		}
		if mouth == "" || strings.IndexByte(mouths, mouth[0]) < 0 {
			return 0
		}
		size = len(s) - len(strings.TrimLeft(mouth, mouth[:1]))
	default:
		return 0
	}
	if r, _ := utf8.DecodeRuneInString(s[size:]); size < len(s) && classOf(r).inWord() {
		return 0
	}
	return size
}
