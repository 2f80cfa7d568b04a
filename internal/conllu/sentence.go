// Package conllu reads and writes CoNLL-U, the format of Universal
// Dependencies (https://universaldependencies.org/format.html).
//
// A Sentence keeps the bytes that it was read from, so that writing it back
// changes only what tagging may change. Its strings are slices of one block of
// the input: reading allocates by the block, not by the word.
package conllu

import (
	"iter"
	"slices"
	"strings"

	"github.com/stemma-nlp/stemma/morph"
)

// A Sentence is the lines up to and including the blank lines after them.
type Sentence struct {
	// Words are the syntactic words, without multiword tokens and empty nodes.
	Words []Word
	// Multiwords are the multiword tokens, in order.
	Multiwords []Multiword
	// Raw is the sentence as it was read.
	Raw string
	// Line is the number of Raw's first line in its file.
	Line int
}

// A Word is one syntactic word. A column that holds "_" is read as empty,
// except Form, and Lemma when Form is "_" too.
type Word struct {
	Form, Lemma, UPOS, XPOS, Feats, Misc string

	// These offsets in Raw bound the columns that Append writes anew.
	lemmaStart, featsEnd, miscStart, miscEnd int32
}

// SetReading fills the four columns that tagging fills.
func (w *Word) SetReading(r morph.Reading) {
	w.Lemma, w.UPOS, w.XPOS, w.Feats = r.Lemma, r.UPOS, r.XPOS, r.Feats
}

// A Multiword is a token that stands for Words[Start:End] of its sentence.
type Multiword struct {
	Start, End int
	Form, Misc string
}

// A Token is a stretch of the text: a multiword token, or a word outside any.
type Token struct {
	Form, Misc string
	Words      []Word
}

// Forms returns the forms of the words.
func (s *Sentence) Forms() []string {
	forms := make([]string, len(s.Words))
	for i := range s.Words {
		forms[i] = s.Words[i].Form
	}
	return forms
}

// Tokens yields the tokens in order.
func (s *Sentence) Tokens() iter.Seq[Token] {
	return func(yield func(Token) bool) {
		multiwords := s.Multiwords
		for i := 0; i < len(s.Words); {
			t := Token{s.Words[i].Form, s.Words[i].Misc, s.Words[i : i+1]}
			if len(multiwords) > 0 && multiwords[0].Start == i {
				m := multiwords[0]
				t, multiwords = Token{m.Form, m.Misc, s.Words[i:m.End]}, multiwords[1:]
			}
			if !yield(t) {
				return
			}
			i += len(t.Words)
		}
	}
}

// SpaceAfter reports whether white space follows the token in the text.
func (t Token) SpaceAfter() bool {
	value, _ := Attribute(t.Misc, "SpaceAfter")
	return value != "No"
}

// Text returns the text that the tokens spell, with a space wherever white
// space lay between two.
func (s *Sentence) Text() string {
	var b strings.Builder
	space := false
	for t := range s.Tokens() {
		if space {
			b.WriteByte(' ')
		}
		b.WriteString(t.Form)
		space = t.SpaceAfter()
	}
	return b.String()
}

// Comment finds the comment "# key = value", or "# key" alone. The key
// "newpar" also finds "# newpar id = value".
func (s *Sentence) Comment(key string) (value string, ok bool) {
	for line := range strings.Lines(s.Raw) {
		comment, isComment := strings.CutPrefix(line, "#")
		if !isComment && !isBlank(line) {
			break
		}
		name, value, _ := strings.Cut(comment, "=")
		if strings.TrimSuffix(strings.TrimSpace(name), " id") == key {
			return strings.TrimSpace(value), true
		}
	}
	return "", false
}

// Attribute finds name=value in a FEATS or MISC column.
func Attribute(column, name string) (value string, ok bool) {
	for pair := range strings.SplitSeq(column, "|") {
		if n, value, _ := strings.Cut(pair, "="); n == name {
			return value, true
		}
	}
	return "", false
}

// StartsParagraph reports whether a comment marks s as the first sentence of a
// paragraph or a document.
func (s *Sentence) StartsParagraph() bool {
	_, paragraph := s.Comment("newpar")
	_, document := s.Comment("newdoc")
	return paragraph || document
}

// SpaceAfter reports whether white space follows s, which must have words.
func (s *Sentence) SpaceAfter() bool {
	last := Token{Misc: s.Words[len(s.Words)-1].Misc}
	if n := len(s.Multiwords); n > 0 && s.Multiwords[n-1].End == len(s.Words) {
		last.Misc = s.Multiwords[n-1].Misc
	}
	return last.SpaceAfter()
}

// HasXPOS reports whether any word has an XPOS.
func (s Sentence) HasXPOS() bool {
	return slices.ContainsFunc(s.Words, func(w Word) bool { return w.XPOS != "" })
}
