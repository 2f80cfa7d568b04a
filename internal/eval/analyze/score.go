// Package analyze scores analysers on a treebank: how often the right reading
// is among those suggested, and at the cost of how many suggestions.
package analyze

import (
	"slices"
	"sort"

	"github.com/stemma-nlp/stemma/inference/analyze"
	"github.com/stemma-nlp/stemma/internal/conllu"
	"github.com/stemma-nlp/stemma/internal/eval"
	"github.com/stemma-nlp/stemma/internal/text"
	"github.com/stemma-nlp/stemma/internal/wordform"
	"github.com/stemma-nlp/stemma/morph"
)

// A Suggester returns the readings of a form, best first.
type Suggester func(form string) []morph.Reading

// Default returns the readings that a gives users.
func Default(a *analyze.Analyzer) Suggester {
	return suggester(a, func(readings []analyze.Reading) []analyze.Reading { return analyze.Prune(readings, analyze.Threshold) })
}

// From returns the first reading of a, and the others that have at least a
// probability, whether a dictionary has them or not.
func From(a *analyze.Analyzer, probability float32) Suggester {
	return suggester(a, func(readings []analyze.Reading) []analyze.Reading {
		n := 1
		for n < len(readings) && readings[n].Probability >= probability {
			n++
		}
		return readings[:n]
	})
}

func suggester(a *analyze.Analyzer, prune func([]analyze.Reading) []analyze.Reading) Suggester {
	w := a.NewWorkspace()
	return func(form string) []morph.Reading {
		var readings []morph.Reading
		for _, r := range prune(w.Analyze(nil, form)) {
			readings = append(readings, a.Public(r, string(w.AppendLemma(nil, form, r))))
		}
		return readings
	}
}

// AtCoverage returns the point of a's curve that has the fewest suggestions
// for a coverage, and its threshold. If none reaches it, that is the curve's end.
func AtCoverage(a *analyze.Analyzer, words []conllu.Word, coverage float64) (Score, float32) {
	const chances = 256
	tooStrict := sort.Search(chances, func(c int) bool {
		return Measure(From(a, wordform.Chance(c).Probability()), words).Coverage < coverage
	})
	threshold := wordform.Chance(max(tooStrict-1, 0)).Probability()
	return Measure(From(a, threshold), words), threshold
}

// A Score is measured over tokens. All but Suggestions are percentages.
type Score struct {
	Tokens int
	// Coverage counts the tokens with a suggestion that has the right tag and the
	// right lemma, ignoring its case. The tag is the XPOS, or without one the UPOS
	// and features. As in the CoNLL 2018 script, a missing gold lemma fits any.
	Coverage float64
	// Suggestions is the mean number of readings.
	Suggestions float64
	// Exact is Coverage with lemma, UPOS, XPOS and features all as they stand.
	Exact float64
	// First is Coverage by the first suggestion alone.
	First float64
	// CalibrationError is that of the first suggestion's being exactly right.
	CalibrationError float64
}

// covers reports whether r counts towards the coverage of gold.
func covers(r morph.Reading, gold conllu.Word) bool {
	sameTag := r.XPOS == gold.XPOS
	if gold.XPOS == "" {
		sameTag = r.UPOS == gold.UPOS && r.Feats == gold.Feats
	}
	return sameTag && (gold.Lemma == "" || text.Key(r.Lemma) == text.Key(gold.Lemma))
}

func matches(r morph.Reading, gold conllu.Word) bool {
	return r.UPOS == gold.UPOS && r.XPOS == gold.XPOS && r.Feats == gold.Feats && (gold.Lemma == "" || r.Lemma == text.NFC(gold.Lemma))
}

// Words returns the tagged words of sentences.
func Words(sentences []conllu.Sentence) []conllu.Word {
	var words []conllu.Word
	for _, s := range sentences {
		for _, w := range s.Words {
			if w.UPOS != "" || w.XPOS != "" {
				w.Form = text.NFC(w.Form)
				words = append(words, w)
			}
		}
	}
	return words
}

// Measure scores suggest on words.
func Measure(suggest Suggester, words []conllu.Word) Score {
	s := Score{Tokens: len(words)}
	if len(words) == 0 {
		return s
	}
	var calibration eval.Calibration
	unit := 100 / float64(len(words))
	for _, gold := range words {
		readings := suggest(gold.Form)
		if len(readings) == 0 {
			continue
		}
		s.Suggestions += float64(len(readings)) / float64(len(words))
		if i := slices.IndexFunc(readings, func(r morph.Reading) bool { return covers(r, gold) }); i >= 0 {
			s.Coverage += unit
			if i == 0 {
				s.First += unit
			}
		}
		if slices.ContainsFunc(readings, func(r morph.Reading) bool { return matches(r, gold) }) {
			s.Exact += unit
		}
		calibration.Add(readings[0].Probability, matches(readings[0], gold))
	}
	s.CalibrationError = 100 * calibration.Expected()
	return s
}

// Unknown returns the words that neither of a's dictionaries has.
func Unknown(a *analyze.Analyzer, words []conllu.Word) []conllu.Word {
	w := a.NewWorkspace()
	return slices.DeleteFunc(slices.Clone(words), func(word conllu.Word) bool {
		return slices.ContainsFunc(w.Analyze(nil, word.Form), func(r analyze.Reading) bool { return r.Source.InDictionary() })
	})
}
