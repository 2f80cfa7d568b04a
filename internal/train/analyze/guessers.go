package analyze

import (
	"slices"
	"strings"

	"github.com/stemma-nlp/stemma/inference/analyze"
	"github.com/stemma-nlp/stemma/internal/flat"
	"github.com/stemma-nlp/stemma/internal/text"
	"github.com/stemma-nlp/stemma/internal/wordform"
)

const (
	// maxLexiconExamples is about how many forms of a lexicon its guesser sees.
	maxLexiconExamples = 250_000
	// A lexicon has many forms for each lexeme, so an ending needs more of them.
	lexiconMinCountFactor = 6
	// minLemmas is how many lemmas must share a tag or a script for it to be
	// guessed. Closed classes and irregular words stay whole, in the dictionary.
	minLemmas = 2
	// rareTagWords is how many words of the corpus a tag counts for that has none.
	rareTagWords = 0.5
)

// setCorpus gives a the corpus of b and its guesser, and returns their file.
func setCorpus(a *analyze.Analyzer, b *wordform.DictionaryBuilder) []byte {
	return setKnowledge(&a.Corpus, b, func(w *flat.Writer, d *wordform.Dictionary) {
		wordform.WriteGuesser(w, a.Inventory, examples(a.Inventory, d, 1), a.Settings.Guesser)
	})
}

// setLexicon is setCorpus for the lexicon. Its guesser weighs each tag as the
// corpus does, or else vocatives would be as likely as nominatives.
func setLexicon(a *analyze.Analyzer, b *wordform.DictionaryBuilder) []byte {
	return setKnowledge(&a.Lexicon, b, func(w *flat.Writer, d *wordform.Dictionary) {
		listed := examples(a.Inventory, d, 1+d.Words.Len()/maxLexiconExamples)
		inLexicon, inCorpus := make([]float32, a.Tags()), make([]float32, a.Tags())
		for _, e := range examples(a.Inventory, &a.Corpus.Dictionary, 1) {
			inCorpus[e.Analysis.Tag()]++
		}
		for _, e := range listed {
			inLexicon[e.Analysis.Tag()]++
		}
		for i, e := range listed {
			listed[i].Weight = min((inCorpus[e.Analysis.Tag()]+rareTagWords)/inLexicon[e.Analysis.Tag()], 1)
		}
		config := a.Settings.Guesser
		config.MinCount *= lexiconMinCountFactor
		wordform.WriteGuesser(w, a.Inventory, listed, config)
	})
}

func setKnowledge(k *analyze.Knowledge, b *wordform.DictionaryBuilder, writeGuesser func(*flat.Writer, *wordform.Dictionary)) []byte {
	var w flat.Writer
	b.Write(&w)
	d := wordform.ReadDictionary(flat.NewReader(w.Bytes()))
	writeGuesser(&w, &d)
	k.Read(flat.NewReader(w.Bytes()))
	return w.Bytes()
}

// examples returns the analyses of d that other words may share, for about one
// word in stride, and for all tokens that are not words.
func examples(v *wordform.Inventory, d *wordform.Dictionary, stride int) []wordform.Example {
	var all []wordform.Example
	lemmasOfTag, lemmasOfScript := fewLemmas{}, fewLemmas{}
	for key, items := range d.Forms() {
		shape := wordform.ShapeOf(key)
		isWord := shape == wordform.Word
		if isWord && hash(key)%uint64(stride) != 0 {
			continue
		}
		for _, item := range items {
			tag, script, casing := item.Analysis.Tag(), item.Analysis.Script(), item.Analysis.Casing()
			lemma, _ := v.Script(script).Apply(key)
			if v.Traits(tag).Partial || isWord && strings.Contains(v.Tag(tag).Feats, "Typo=Yes") {
				continue
			}
			// A treebank may strip the separators from a number's lemma.
			if !isWord && shape != wordform.Number || casing == wordform.Spelled {
				if text.Key(lemma) != key {
					continue
				}
				script, casing = 0, wordform.AsForm
			}
			lemmasOfTag.note(uint32(tag), lemma)
			lemmasOfScript.note(script, lemma)
			all = append(all, wordform.Example{Key: key, Analysis: wordform.NewAnalysis(tag, script, casing), Weight: 1})
		}
	}
	return slices.DeleteFunc(all, func(e wordform.Example) bool {
		return len(lemmasOfTag[uint32(e.Analysis.Tag())]) < minLemmas && wordform.ShapeOf(e.Key) == wordform.Word ||
			len(lemmasOfScript[e.Analysis.Script()]) < minLemmas
	})
}

// fewLemmas holds up to minLemmas different lemmas for each number.
type fewLemmas map[uint32][]string

func (f fewLemmas) note(id uint32, lemma string) {
	if lemmas := f[id]; len(lemmas) < minLemmas && !slices.Contains(lemmas, lemma) {
		f[id] = append(lemmas, lemma)
	}
}
