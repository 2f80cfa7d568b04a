package flect

import (
	"unicode/utf8"

	"github.com/stemma-nlp/stemma/internal/linear"
)

// DescribeKinds fills c with the choice among kinds of lemma, such as the
// genders of a noun, which are numbered by the caller. HeadKind is that of the
// word's head, or -1.
func (m *Model) DescribeKinds(c *linear.Choice, w *Word, kinds []int, headKind int) {
	var lemma spelling
	lemma.read(w.Lemma, m.Vowels)
	c.Reset()
	c.Shared = append(c.Shared, ofCell.Int(int(w.Case)), ofStart.With(lemma.starts[2]), ofStart.With(lemma.starts[3]),
		ofShape.With(lemma.ends[2]).Int(min(lemma.syllables, 4)), ofLemma.With(lemma.ends[2]).Int(int(w.Case)))
	for _, end := range lemma.ends[1:] {
		c.Shared = append(c.Shared, ofEnd.With(end))
	}
	for _, kind := range kinds {
		if kind == headKind {
			c.Add(kind, likeHead, likeHead.Int(min(utf8.RuneCountInString(w.Head), 7)))
		} else {
			c.Add(kind)
		}
	}
}
