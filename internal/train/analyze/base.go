package analyze

import (
	"iter"

	"github.com/stemma-nlp/stemma/inference/analyze"
	"github.com/stemma-nlp/stemma/internal/text"
	"github.com/stemma-nlp/stemma/internal/wordform"
)

// inherit adds the dictionaries of base to those that are being built. Unless
// wantXPOS holds their tags lose the XPOS, or none would be one of the treebank's.
func inherit(base *analyze.Analyzer, wantXPOS bool, numbers *wordform.InventoryBuilder, lexicon, corpus *wordform.DictionaryBuilder) {
	renumbered := func(e wordform.Entry) wordform.Entry {
		tag := base.Tag(e.Tag)
		if !wantXPOS {
			tag.XPOS = ""
		}
		e.Tag = numbers.Tag(tag, base.Traits(e.Tag).Partial)
		return e
	}
	for e := range lexiconEntries(base) {
		lexicon.Add(renumbered(e))
	}
	for e := range corpusEntries(base) {
		corpus.Add(renumbered(e))
	}
}

// corpusEntries yields the entries that would build the corpus dictionary of a.
func corpusEntries(a *analyze.Analyzer) iter.Seq[wordform.Entry] {
	return func(yield func(wordform.Entry) bool) {
		for form, items := range a.Corpus.Dictionary.Forms() {
			for _, item := range items {
				if !yield(wordform.Entry{Form: form, Lemma: lemmaOf(a, form, item), Tag: item.Analysis.Tag(), Counts: wordform.Counts(item.Value)}) {
					return
				}
			}
		}
	}
}

// lemmaOf spells the lemma of one of a form's analyses.
func lemmaOf(a *analyze.Analyzer, form string, item wordform.Item) string {
	lemma, _ := a.Script(item.Analysis.Script()).Apply(form)
	return item.Analysis.Casing().Apply(lemma)
}

// lexiconEntries is corpusEntries for the lexicon. It goes by paradigms, as only
// they keep the variants of a cell in order.
func lexiconEntries(a *analyze.Analyzer) iter.Seq[wordform.Entry] {
	return func(yield func(wordform.Entry) bool) {
		d := &a.Lexicon.Dictionary
		var lexemes []wordform.Item
		for key := range d.Lemmas() {
			lexemes = d.Lexemes(lexemes[:0], key)
			for cell := range d.Paradigm(key) {
				e := wordform.Entry{Tag: cell.Analysis.Tag()}
				e.Form, _ = a.Script(cell.Analysis.Script()).Apply(key)
				for _, lexeme := range lexemes {
					if a.Traits(lexeme.Analysis.Tag()) == a.Traits(e.Tag) && lexeme.Analysis.Casing() == cell.Analysis.Casing() {
						e.Frequency = 1 << min(lexeme.Value, 31) >> 1
					}
				}
				for _, e.Lemma = range spellings(a, key, e.Form, cell.Analysis) {
					if !yield(e) {
						return
					}
				}
			}
		}
	}
}

// spellings returns the lemmas, with their capitals, of a cell in the lexicon's
// paradigm of key.
func spellings(a *analyze.Analyzer, key, form string, cell wordform.Analysis) (lemmas []string) {
	if cell.Casing() != wordform.Spelled {
		return []string{cell.Casing().Apply(key)}
	}
	// Capitals such as those of iPhone are only in the way back from the form.
	id, _ := a.Lexicon.Dictionary.Words.Find(form)
	for _, item := range a.Lexicon.Dictionary.Analyses(nil, id) {
		if lemma := lemmaOf(a, form, item); item.Analysis.Tag() == cell.Tag() && item.Analysis.Casing() == wordform.Spelled && text.Key(lemma) == key {
			lemmas = append(lemmas, lemma)
		}
	}
	return lemmas
}
