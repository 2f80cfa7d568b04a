package analyze

import (
	"cmp"
	"iter"
	"slices"

	"github.com/stemma-nlp/stemma/inference/analyze"
	"github.com/stemma-nlp/stemma/internal/conllu"
	"github.com/stemma-nlp/stemma/internal/text"
	"github.com/stemma-nlp/stemma/internal/wordform"
	"github.com/stemma-nlp/stemma/morph"
)

// A token is a word of a treebank, normalised.
type token struct {
	form, lemma string
	tag         analyze.Tag
	// partial says that only the lemma and UPOS are known.
	partial bool
}

func hasXPOS(sentences []conllu.Sentence) bool {
	return slices.ContainsFunc(sentences, conllu.Sentence.HasXPOS)
}

// maxTokenBytes keeps freak tokens out of the dictionary, as finding a script
// takes quadratic time.
const maxTokenBytes = 4 * morph.MaxWordRunes

// tokens yields the words that have a UPOS. One without a lemma is its own.
func tokens(sentences []conllu.Sentence, wantXPOS bool) iter.Seq[token] {
	return func(yield func(token) bool) {
		for _, s := range sentences {
			for _, w := range s.Words {
				if w.UPOS == "" || w.Form == "" || max(len(w.Form), len(w.Lemma)) > maxTokenBytes {
					continue
				}
				t := token{form: text.NFC(w.Form), lemma: text.NFC(cmp.Or(w.Lemma, w.Form)), tag: analyze.Tag{UPOS: w.UPOS}}
				if t.partial = wantXPOS && w.XPOS == ""; !t.partial {
					t.tag.XPOS, t.tag.Feats = w.XPOS, w.Feats
				}
				if !yield(t) {
					return
				}
			}
		}
	}
}

func (t token) entry(numbers *wordform.InventoryBuilder) wordform.Entry {
	counts := wordform.NewCounts(0, 1)
	if text.CaseOf(t.form) == text.Lower {
		counts = wordform.NewCounts(1, 0)
	}
	return wordform.Entry{Form: t.form, Lemma: t.lemma, Tag: numbers.Tag(t.tag, t.partial), Counts: counts}
}
