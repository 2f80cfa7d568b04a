package analyze

import (
	"github.com/stemma-nlp/stemma/inference/analyze"
	"github.com/stemma-nlp/stemma/internal/conllu"
	"github.com/stemma-nlp/stemma/internal/linear"
	"github.com/stemma-nlp/stemma/internal/text"
	"github.com/stemma-nlp/stemma/internal/wordform"
)

// hiddenOneIn is the share of held-out lemmas that the lexicon denies as well.
// A lexicon that was made with the corpus at hand knows all of its lemmas,
// which it will not do for new text.
const hiddenOneIn = 6

func hash(s string) uint64 { return uint64(linear.Feature(0).Text(s)) }

// Without returns a as it would be had it not seen some of its training
// sentences. They then get the readings that new text gets, which a model that
// chooses among readings must be trained on. Tags and scripts keep their
// numbers. It takes time in proportion to the size of the corpus's vocabulary.
func Without(a *analyze.Analyzer, heldOut []conllu.Sentence) *analyze.Analyzer {
	numbers := wordform.NewInventoryBuilder(a.Inventory)
	wantXPOS := false
	for id := range a.Tags() {
		wantXPOS = wantXPOS || a.Tag(uint16(id)).XPOS != ""
	}
	type reading struct {
		key, lemma string
		tag        uint16
	}
	removed := map[reading][2]int{}
	for t := range tokens(heldOut, wantXPOS) {
		e := t.entry(numbers)
		r := reading{text.Key(e.Form), e.Lemma, e.Tag}
		removed[r] = [2]int{removed[r][0] + e.Counts.Lower(), removed[r][1] + e.Counts.Capitalised()}
	}
	corpus := wordform.NewDictionaryBuilder(numbers)
	for e := range corpusEntries(a) {
		gone := removed[reading{e.Form, e.Lemma, e.Tag}]
		if e.Counts = wordform.NewCounts(e.Counts.Lower()-gone[0], e.Counts.Capitalised()-gone[1]); e.Counts != 0 {
			corpus.Add(e)
		}
	}
	b := *a
	b.Ranked, b.Hidden = analyze.Ranked{}, map[string]bool{}
	setCorpus(&b, corpus)
	for r := range removed {
		if key := text.Key(r.lemma); hash(key)%hiddenOneIn == 0 && len(b.Corpus.Dictionary.Lexemes(nil, key)) == 0 {
			b.Hidden[key] = true
		}
	}
	return &b
}
