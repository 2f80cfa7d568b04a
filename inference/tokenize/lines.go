package tokenize

import "unicode/utf8"

// Text is wrapped at between these many columns.
const (
	narrowestWrap = 30
	widestWrap    = 160
)

// markLineEnds sets afterLineEnd. A line was wrapped if the next word would
// not have fitted, give or take the letters' widths. One that leaves room for
// it, or that is wider than text is ever wrapped, was ended on purpose.
func (s *splitter) markLineEnds() {
	columns := func(first, last int) int {
		return utf8.RuneCountInString(s.text[s.atoms[first].start:s.atoms[last].end])
	}
	width, first := narrowestWrap, 0
	for i := 1; i <= len(s.atoms); i++ {
		if i == len(s.atoms) && first > 0 || s.at(i).startsLine {
			// A line without spaces, such as a URL, may stick out of the margin.
			if s.wordEnd(first) < i-1 {
				width = max(width, columns(first, i-1))
			}
			first = i
		}
	}
	first = 0
	for i := 1; i < len(s.atoms); i++ {
		if s.atoms[i].startsLine {
			line := columns(first, i-1)
			s.atoms[i].afterLineEnd = width > widestWrap || line+1+columns(i, s.wordEnd(i)) < width*4/5
			first = i
		}
	}
}

// wordEnd returns the last atom before the white space that follows atom i.
func (s *splitter) wordEnd(i int) int {
	for s.at(i + 1).glued {
		i++
	}
	return i
}
