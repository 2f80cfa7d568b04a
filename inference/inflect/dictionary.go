package inflect

import (
	"math"
	"slices"

	"github.com/stemma-nlp/stemma/inference/analyze"
	"github.com/stemma-nlp/stemma/inference/inflect/tagset"
	"github.com/stemma-nlp/stemma/internal/text"
	"github.com/stemma-nlp/stemma/internal/wordform"
	"github.com/stemma-nlp/stemma/morph"
)

// The weights of a lexicon's entries, beside 1 for each token of a corpus.
const (
	weightListed = 1.5
	// weightVariant is for a form that the lexicon lists after another.
	weightVariant = 0.5
	// costOtherCase is for a lemma with other capitals than the caller's, in
	// tenths of a nat.
	costOtherCase = 40
)

// weightOf is the weight of each cost.
var weightOf = func() (weights [math.MaxUint8 + costOtherCase + 1]float32) {
	for cost := range weights {
		weights[cost] = float32(math.Exp(-float64(cost) / 10))
	}
	return weights
}()

// lookUp offers the dictionary's forms that fit q, if it accepts any. Of those
// it keeps the ones that depart least from the defaults, or all for a wildcard.
func (w *workspace) lookUp(q *tagset.Query, accept func(analyze.Cell, tagset.Fit) bool) bool {
	usable := func(c analyze.Cell) bool {
		grade := q.Fits[c.Tag].Grade
		return grade == tagset.Exact || grade == tagset.Vague && c.Listed
	}
	best := math.MaxInt
	for _, c := range w.cells {
		if fit := q.Fits[c.Tag]; usable(c) && accept(c, fit) {
			best = min(best, w.remoteness(c, fit))
		}
	}
	if best == math.MaxInt {
		return false
	}
	for i, c := range w.cells {
		fit := q.Fits[c.Tag]
		if !usable(c) || !q.Wide && (w.remoteness(c, fit) != best || !accept(c, fit)) {
			continue
		}
		weight, cost := float32(c.Count), int(fit.Cost)
		if c.Listed {
			weight = weightListed
			if slices.ContainsFunc(w.cells[:i], func(earlier analyze.Cell) bool { return earlier.Tag == c.Tag }) {
				weight = weightVariant
			}
		}
		if !w.sameCapitals(c.Casing) {
			cost += costOtherCase
		}
		form, ok := w.key, true
		if c.Script != "" {
			form, ok = c.Script.Apply(w.key)
		}
		if ok {
			w.offer(form, &w.Tags[c.Tag], morph.SourceDictionary, float32(max(weight, weightVariant)*weightOf[cost]))
		}
	}
	return len(w.options) > 0
}

// remoteness tells the entries of one word and cell from those of another.
func (w *workspace) remoteness(c analyze.Cell, fit tagset.Fit) int {
	remoteness := 2 * int(fit.Unusual)
	if fit.Twin && !w.sameCapitals(c.Casing) {
		remoteness++
	}
	return remoteness
}

func (w *workspace) sameCapitals(casing wordform.Casing) bool {
	return (w.capitals == text.Lower) == (casing == wordform.Lower)
}

// settleGap decides what to do when the dictionary lacks the default tag for q,
// whose part of speech has the cells in w.own. It reports false when the model
// is to fill the gap.
func (w *workspace) settleGap(q *tagset.Query, target *tagset.Tag) (done bool, err error) {
	if len(w.own) == 0 {
		return false, nil
	}
	if w.lookUp(q, func(c analyze.Cell, _ tagset.Fit) bool {
		return q.OnlyAssumes(&w.Tags[c.Tag], func(f morph.Feature) bool { return w.inherent(w.own, f.Name, f.Value) })
	}) {
		return true, nil
	}
	if !w.own[0].Listed || !w.Expected(target) {
		return false, nil
	}
	if w.lookUp(q, func(c analyze.Cell, _ tagset.Fit) bool { return c.Listed }) {
		return true, nil
	}
	for _, c := range w.own {
		if t := &w.Tags[c.Tag]; c.Listed && q.Fits[c.Tag].Grade == tagset.OtherKind {
			// Anyone may bear a name, so its gender is the caller's to say.
			if t.UPOS == "PROPN" {
				return false, nil
			}
			return true, w.otherKind(q, t)
		}
	}
	return true, nil
}

func (w *workspace) otherKind(q *tagset.Query, t *tagset.Tag) error {
	for _, own := range t.Own {
		if asked := q.Features.Get(own.Name); asked != "" && asked != own.Value {
			return morph.Refuse(morph.ErrInvalid, "%s=%s contradicts %.40q, which has %s=%s", own.Name, asked, w.lemma, own.Name, own.Value)
		}
	}
	return nil
}
