// Package tokenize cuts text into sentences, tokens and words, by the
// conventions of the treebank that it was trained on.
//
// Text is first scanned into atoms, which no treebank is allowed to cut: runs
// of letters, runs of digits, addresses, emoji and single marks. Three kinds of
// question are then asked: whether a sentence starts at an atom, whether a
// token does, and whether a token is several words. Each falls into a coarse
// Situation. A rule that holds in most languages proposes the answer; the
// model lists the situations in which its treebank does the opposite; and a
// linear classifier finds the exceptions from the words around. So text of a
// kind that the treebank lacks gets the rule's answer, not an arbitrary one.
package tokenize

import (
	"slices"
	"sync"

	"github.com/stemma-nlp/stemma/internal/flat"
	"github.com/stemma-nlp/stemma/internal/linear"
	"github.com/stemma-nlp/stemma/internal/pack"
	"github.com/stemma-nlp/stemma/morph"
)

// Component is the tokeniser's name in a pack.
const Component = "tokenize"

const modelFile = "model"

// A Model is a tokeniser. Once in use it is immutable and safe for concurrent
// use. The zero value follows the rules alone.
type Model struct {
	Settings   Settings
	Words      Words
	Multiwords Multiwords
	// Reversed are the situations in which the rule's answer is usually wrong, sorted.
	Reversed []Situation
	// Exceptions gives the log-odds that the usual answer is wrong.
	Exceptions linear.Model
}

// Settings are what a treebank allows.
type Settings struct {
	// SpacesInTokens lets a token hold single spaces, as in "10 000".
	SpacesInTokens bool
}

// Load returns the tokeniser of a pack.
func Load(p *pack.Pack) (*Model, error) {
	m := &Model{}
	err := p.Read(Component, modelFile, func(r *flat.Reader) {
		r.JSON(&m.Settings)
		m.Words, m.Multiwords = readWords(r), readMultiwords(r)
		m.Reversed, m.Exceptions = flat.Get[Situation](r), linear.Read(r)
	})
	return m, err
}

// Component returns m as Load reads it.
func (m *Model) Component() pack.Component {
	var w flat.Writer
	w.PutJSON(m.Settings)
	m.Words.write(&w)
	m.Multiwords.write(&w)
	flat.Put(&w, m.Reversed)
	m.Exceptions.Write(&w)
	return pack.Component{Name: Component, Files: map[string][]byte{modelFile: w.Bytes()}}
}

// Split returns the sentences of text, whose words have only their forms. The
// text may hold any bytes, and must be under 2 GB. Time is linear in its length.
func (m *Model) Split(text string) []morph.Sentence {
	s := m.newSplitter(text, nil)
	defer s.release()
	return s.paragraphs()
}

// SplitSentence is Split for text that is known to be one sentence.
func (m *Model) SplitSentence(text string) []morph.Sentence {
	s := m.newSplitter(text, nil)
	defer s.release()
	s.scan(0, len(text))
	return s.appendSentences(nil)
}

// Teach splits text as teacher says, and so shows it every question that Split
// would ask on the way to that result.
func (m *Model) Teach(text string, teacher Teacher) {
	s := m.newSplitter(text, teacher)
	defer s.release()
	s.paragraphs()
}

// A splitter is the state of one call.
type splitter struct {
	*Model
	text    string
	teacher Teacher
	// atoms are those of the current piece of text.
	atoms    []atom
	features []linear.Feature
	// runes is the number of code points before the byte offset counted.
	counted, runes int32
}

var splitters = sync.Pool{New: func() any { return new(splitter) }}

func (m *Model) newSplitter(text string, teacher Teacher) *splitter {
	s, _ := splitters.Get().(*splitter)
	*s = splitter{Model: m, text: text, teacher: teacher, atoms: s.atoms[:0], features: s.features}
	return s
}

func (s *splitter) release() {
	s.Model, s.text, s.teacher = nil, "", nil
	if cap(s.atoms) <= MaxPieceBytes {
		splitters.Put(s)
	}
}

func (s *splitter) paragraphs() (sentences []morph.Sentence) {
	for start := 0; start < len(s.text); {
		size, _ := NextPiece(s.text[start:], true)
		s.scan(start, start+size)
		s.markSentences()
		sentences = s.appendSentences(sentences)
		start += size
	}
	return sentences
}

// appendSentences cuts the atoms into tokens and words, and appends the
// sentences that are marked among them.
func (s *splitter) appendSentences(sentences []morph.Sentence) []morph.Sentence {
	count := s.markTokens()
	tokens := make([]morph.Token, 0, count)
	// The spare room is for multiword tokens.
	words := make([]morph.Word, 0, count+count/16)
	for first, i := 0, 0; i < len(s.atoms); {
		end := i + 1
		for end < len(s.atoms) && !s.atoms[end].startsToken {
			end++
		}
		t := morph.Token{Bytes: morph.Span{Start: s.atoms[i].start, End: s.atoms[end-1].end}}
		t.Form = s.text[t.Bytes.Start:t.Bytes.End]
		t.Runes = morph.Span{Start: s.runesBefore(t.Bytes.Start), End: s.runesBefore(t.Bytes.End)}
		before := len(words)
		words = s.appendWords(words, t.Form, i, end)
		t.Words = slices.Clip(words[before:])
		tokens = append(tokens, t)
		if i = end; i == len(s.atoms) || s.atoms[i].startsSentence {
			sentences = append(sentences, morph.Sentence{Tokens: slices.Clip(tokens[first:])})
			first = len(tokens)
		}
	}
	return sentences
}

// runesBefore must be given offsets that do not decrease.
func (s *splitter) runesBefore(offset int32) int32 {
	for range s.text[s.counted:offset] {
		s.runes++
	}
	s.counted = offset
	return s.runes
}
