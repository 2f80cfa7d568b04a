// Package tag scores tokenisation and tagging against a treebank, by the
// measures of the CoNLL 2018 shared task
// (https://universaldependencies.org/conll18/evaluation.html).
package tag

import (
	"slices"
	"strings"

	"github.com/stemma-nlp/stemma/internal/conllu"
	"github.com/stemma-nlp/stemma/internal/eval"
)

// A Count compares the units of one kind in the gold data and a system's output.
type Count struct {
	Gold, System, Correct int
}

// Precision is the percentage of the system's units that are right.
func (c Count) Precision() float64 { return eval.Percent(c.Correct, c.System) }

// Recall is the percentage of the gold units that the system found.
func (c Count) Recall() float64 { return eval.Percent(c.Correct, c.Gold) }

// F1 is a percentage. With gold tokens it is the accuracy.
func (c Count) F1() float64 { return eval.Percent(2*c.Correct, c.Gold+c.System) }

// Columns count the words that are right in each column, or in several at once.
type Columns struct {
	// UFeats compares the universal features only, and AllTags is UPOS, XPOS
	// and UFeats together. Any lemma is right where the gold data has none.
	UPOS, XPOS, UFeats, AllTags, Lemma Count
	UPOSAndLemma, XPOSAndLemma         Count
}

// Scores are the result of a comparison.
type Scores struct {
	Tokens, Sentences, Words Count
	// Columns count all words.
	Columns
	// Unknown counts the words outside the vocabulary that Compare was given.
	Unknown Columns
}

// A Vocabulary is a set of forms, spelled exactly.
type Vocabulary map[string]bool

// Add adds the forms of the sentences' words.
func (v Vocabulary) Add(sentences []conllu.Sentence) {
	for i := range sentences {
		for _, w := range sentences[i].Words {
			v[w.Form] = true
		}
	}
}

// Compare scores a system's sentences. They may be cut differently from the
// gold ones, but must spell the same text apart from white space. With a nil
// vocabulary no word is unknown.
func Compare(gold, system []conllu.Sentence, known Vocabulary) (Scores, error) {
	g, s := layOut(gold), layOut(system)
	if err := sameText(g, s); err != nil {
		return Scores{}, err
	}
	scores := Scores{
		Tokens:    compareSpans(g.tokens, s.tokens),
		Sentences: compareSpans(g.sentences, s.sentences),
		Words:     Count{Gold: len(g.words), System: len(s.words)},
	}
	unknown := func(w *conllu.Word) bool { return known != nil && !known[w.Form] }
	align(g.words, s.words, func(gold, system *conllu.Word) {
		scores.Words.Correct++
		scores.add(gold, system)
		if unknown(gold) {
			scores.Unknown.add(gold, system)
		}
	})
	countUnknown := func(words []word) (n int) {
		for _, w := range words {
			if unknown(w.Word) {
				n++
			}
		}
		return n
	}
	scores.setTotals(len(g.words), len(s.words))
	scores.Unknown.setTotals(countUnknown(g.words), countUnknown(s.words))
	return scores, nil
}

// A Measure is a count and the name that reports give it.
type Measure struct {
	Name string
	*Count
}

// Measures lists the columns in the order of a report.
func (c *Columns) Measures() []Measure {
	return []Measure{
		{"UPOS", &c.UPOS},
		{"XPOS", &c.XPOS},
		{"UFeats", &c.UFeats},
		{"AllTags", &c.AllTags},
		{"Lemmas", &c.Lemma},
		{"UPOS+Lemma", &c.UPOSAndLemma},
		{"XPOS+Lemma", &c.XPOSAndLemma},
	}
}

// Measures lists the scores in the order of a report. Those of unknown words
// come last, if there are any.
func (s *Scores) Measures() []Measure {
	measures := append([]Measure{{"Tokens", &s.Tokens}, {"Sentences", &s.Sentences}, {"Words", &s.Words}}, s.Columns.Measures()...)
	if s.Unknown.UPOS.Gold > 0 {
		for _, m := range s.Unknown.Measures() {
			measures = append(measures, Measure{"Unknown " + m.Name, m.Count})
		}
	}
	return measures
}

func (c *Columns) setTotals(gold, system int) {
	for _, m := range c.Measures() {
		m.Gold, m.System = gold, system
	}
}

func (c *Columns) add(gold, system *conllu.Word) {
	upos, xpos := gold.UPOS == system.UPOS, gold.XPOS == system.XPOS
	feats := gold.Feats == system.Feats || slices.Equal(universal(gold.Feats), universal(system.Feats))
	lemma := gold.Lemma == "" || gold.Lemma == "_" || gold.Lemma == system.Lemma
	c.UPOS.add(upos)
	c.XPOS.add(xpos)
	c.UFeats.add(feats)
	c.AllTags.add(upos && xpos && feats)
	c.Lemma.add(lemma)
	c.UPOSAndLemma.add(upos && lemma)
	c.XPOSAndLemma.add(xpos && lemma)
}

func (c *Count) add(right bool) {
	if right {
		c.Correct++
	}
}

// universalFeatures are those that the shared task scored.
var universalFeatures = strings.Fields(`PronType NumType Poss Reflex Foreign Abbr Gender Animacy Number
	Case Definite Degree VerbForm Mood Tense Aspect Voice Evident Polarity Person Polite`)

func universal(feats string) []string {
	pairs := slices.DeleteFunc(strings.Split(feats, "|"), func(pair string) bool {
		name, _, _ := strings.Cut(pair, "=")
		return !slices.Contains(universalFeatures, name)
	})
	slices.Sort(pairs)
	return pairs
}
