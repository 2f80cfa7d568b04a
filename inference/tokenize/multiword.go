package tokenize

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/stemma-nlp/stemma/internal/flat"
	"github.com/stemma-nlp/stemma/internal/linear"
	"github.com/stemma-nlp/stemma/internal/text"
	"github.com/stemma-nlp/stemma/internal/trie"
	"github.com/stemma-nlp/stemma/morph"
)

// An Expansion turns a token, or any token with a certain ending, into words.
// It is spelled as text.Key spells.
type Expansion struct {
	Ending string
	// Whole is set when Ending must be the whole token.
	Whole bool
	// Words replace Ending. The first of them continues the rest of the token,
	// so "s'" has "s" and "'", and "n't" has "" and "n't".
	Words []string
	// Rare is set when the token is more often one word, as "its" is.
	Rare bool
}

// Multiwords is a table of expansions. The zero value is empty.
type Multiwords struct {
	// endings are spelled backwards, and followed by wholeMark if they are Whole.
	endings trie.Trie
	// words are those of each ending, with tabs between them.
	words flat.Strings
	rare  []uint8
}

const wholeMark = ' '

// NewMultiwords builds the table. Of two expansions for the same tokens, the later wins.
func NewMultiwords(expansions []Expansion) Multiwords {
	byKey, keys := map[string]Expansion{}, []string(nil)
	for _, e := range expansions {
		key := []byte(e.Ending)
		slices.Reverse(key)
		if e.Whole {
			key = append(key, wholeMark)
		}
		byKey[string(key)], keys = e, append(keys, string(key))
	}
	endings, keys := trie.Build(keys)
	words, rare := make([]string, len(keys)), make([]uint8, len(keys))
	for i, key := range keys {
		words[i], rare[i] = strings.Join(byKey[key].Words, "\t"), bit(byKey[key].Rare)
	}
	var w flat.Writer
	w.PutStrings(words)
	return Multiwords{endings, flat.NewReader(w.Bytes()).Strings(), rare}
}

func readMultiwords(r *flat.Reader) Multiwords {
	return Multiwords{trie.Read(r), r.Strings(), flat.Get[uint8](r)}
}

func (m Multiwords) write(w *flat.Writer) {
	words := make([]string, m.words.Len())
	for i := range words {
		words[i] = m.words.At(i)
	}
	m.endings.Write(w)
	w.PutStrings(words)
	flat.Put(w, m.rare)
}

// find returns the expansion with the longest ending that key has, and the
// length of the stem before that ending.
func (m Multiwords) find(key string) (id, stem int, found bool) {
	state := m.endings.Root()
	for i := len(key) - 1; i >= 0; i-- {
		var ok bool
		if state, ok = m.endings.Step(state, key[i]); ok && i == 0 {
			state, ok = m.endings.Step(state, wholeMark)
		}
		if !ok {
			break
		}
		if n, isEnding := m.endings.ID(state); isEnding && n < len(m.rare) {
			id, stem, found = n, i, true
		}
	}
	return id, stem, found
}

// appendWords appends the words of the token that is made of atoms[first:end].
func (s *splitter) appendWords(words []morph.Word, form string, first, end int) []morph.Word {
	a := &s.atoms[first]
	key := a.key
	if end > first+1 {
		key = text.Key(form)
	}
	if a.class.inWord() {
		if id, stem, ok := s.Multiwords.find(key); ok && s.isMultiword(key, id, stem, first, end) {
			return expand(words, text.NFC(form), key, stem, s.Multiwords.words.At(id))
		}
	}
	return append(words, morph.Word{Form: form})
}

func (s *splitter) isMultiword(key string, id, stem, first, end int) bool {
	rare := s.Multiwords.rare[id] != 0
	q, group := s.pose(IsMultiword, first, end, Situation(bit(stem == 0)).with(bit(rare)), !rare, 0)
	ending := linear.Feature(0).Text(key[stem:])
	s.describe(group,
		linear.Feature(0).Text(key), ending.With(s.shape(first)), ending.With(s.word(first-1)), ending.With(s.word(end)),
		ending.With(s.suffix(end, 2)), ending.With(s.suffix(end, 4)), ending.With(s.shape(end)),
	)
	return s.answer(q)
}

// expand appends the words that replace key[stem:], with the capitals of form.
// Words that spell the token are cut from it, and so keep its apostrophe too.
func expand(words []morph.Word, form, key string, stem int, replacement string) []morph.Word {
	spelled := strings.ReplaceAll(replacement, "\t", "") == key[stem:]
	rest, prefix := form, key[:stem]
	for word := range strings.SplitSeq(replacement, "\t") {
		word = prefix + word
		switch {
		case spelled:
			size := 0
			for range word {
				_, width := utf8.DecodeRuneInString(rest[size:])
				size += width
			}
			word, rest = rest[:size], rest[size:]
		case rest != "":
			word, rest = text.MatchCase(form, word), ""
		case text.CaseOf(form) == text.Upper:
			word = strings.ToUpper(word)
		}
		words, prefix = append(words, morph.Word{Form: word}), ""
	}
	return words
}
