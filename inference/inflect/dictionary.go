package inflect

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/stemma-nlp/stemma/inference/analyze"
	"github.com/stemma-nlp/stemma/inference/inflect/flect"
	"github.com/stemma-nlp/stemma/inference/inflect/tagset"
	"github.com/stemma-nlp/stemma/internal/linear"
	"github.com/stemma-nlp/stemma/internal/text"
	"github.com/stemma-nlp/stemma/internal/wordform"
	"github.com/stemma-nlp/stemma/morph"
)

const (
	// weightListed is shared by the forms that a lexicon lists for a cell. A
	// token of a corpus weighs 1.
	weightListed = 1.5
	// costOtherCase is for a lemma with other capitals than the caller's, in
	// tenths of a nat.
	costOtherCase = 40
	// certainTokens of a noun in a corpus leave no doubt of its gender.
	certainTokens = 5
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
	w.fitting = w.fitting[:0]
	for _, c := range w.cells {
		if fit := q.Fits[c.Tag]; usable(c) && (q.Wide || accept(c, fit)) {
			if w.fitting = append(w.fitting, c); !fit.Marked && accept(c, fit) {
				best = min(best, w.remoteness(c, fit))
			}
		}
	}
	if best == math.MaxInt {
		return false
	}
	w.fitting = slices.DeleteFunc(w.fitting, func(c analyze.Cell) bool { return !q.Wide && w.remoteness(c, q.Fits[c.Tag]) != best })
	for i, c := range w.fitting {
		weight, cost := float32(max(c.Count, 1)), int(q.Fits[c.Tag].Cost)
		if c.Listed {
			weight = float32(weightListed * w.variantShare(i))
		}
		if !w.sameCapitals(c.Casing) {
			cost += costOtherCase
		}
		form, ok := w.key, true
		if c.Script != "" {
			form, ok = c.Script.Apply(w.key)
		}
		if ok {
			w.offer(form, &w.Tags[c.Tag], morph.SourceDictionary, float32(weight*weightOf[cost]))
		}
	}
	return len(w.options) > 0
}

// ListedVariants appends the forms that a lexicon lists among cells for the tag
// and lemma of like. It returns the place of like's form, or -1.
func ListedVariants(dst []string, key string, cells []analyze.Cell, like analyze.Cell) (_ []string, place int) {
	place = -1
	for _, c := range cells {
		if c.Listed && c.Tag == like.Tag && c.Casing == like.Casing {
			if c.Script == like.Script {
				place = len(dst)
			}
			form, _ := c.Script.Apply(key)
			dst = append(dst, form)
		}
	}
	return dst, place
}

// variantShare is the chance of a listed entry among those with the same tag.
func (w *workspace) variantShare(i int) float32 {
	entry := w.fitting[i]
	if !slices.ContainsFunc(w.fitting, func(c analyze.Cell) bool { return c.Listed && c.Tag == entry.Tag && c.Script != entry.Script }) {
		return 1
	}
	var place int
	w.variants, place = ListedVariants(w.variants[:0], w.key, w.fitting, entry)
	flect.DescribeVariants(&w.choice, &w.Tags[entry.Tag].Cell, w.variants)
	w.scores = w.Variants.Scores(w.scores[:0], &w.choice)
	linear.Softmax(w.scores)
	return w.scores[place]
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

// A gap is what it means that the dictionary lacks the default tag for a query.
type gap uint8

const (
	// gapClosed is one that other entries of the lemma have answered.
	gapClosed gap = iota
	// gapByChance is for the models to fill.
	gapByChance
	// gapByDesign is a cell that the lemma seems not to have.
	gapByDesign
)

// judgeGap looks at the cells in w.own, which are those of target's part of speech.
func (w *workspace) judgeGap(q *tagset.Query, target *tagset.Tag) (gap, error) {
	if len(w.own) == 0 {
		return gapByChance, nil
	}
	if w.lookUp(q, func(c analyze.Cell, _ tagset.Fit) bool {
		return q.OnlyAssumes(&w.Tags[c.Tag], func(f morph.Feature) bool { return w.inherent(w.own, f.Name, f.Value) })
	}) {
		return gapClosed, nil
	}
	// Anyone may bear a name, so its gender and number are the caller's to say.
	if !w.own[0].Listed || !w.Expected(target) || target.UPOS == "PROPN" && !w.inherent(w.own, "Number", "Plur") {
		return gapByChance, nil
	}
	if w.lookUp(q, func(c analyze.Cell, _ tagset.Fit) bool { return c.Listed }) {
		return gapClosed, nil
	}
	if slices.ContainsFunc(w.own, func(c analyze.Cell) bool { return q.Fits[c.Tag].Grade == tagset.OtherKind }) {
		return gapByChance, w.checkKind(q)
	}
	// A compound of a noun with a plural has one too, whatever its entry says.
	if target.UPOS == "NOUN" && utf8.RuneCountInString(w.word.Head) > minHeadLetters && !w.inherent(w.own, "Number", "Plur") &&
		slices.ContainsFunc(w.head, func(c analyze.Cell) bool {
			return c.Listed && w.Tags[c.Tag].Cell.Key == target.Cell.Key && w.Tags[c.Tag].Cell.Kind == target.Cell.Kind
		}) {
		return gapByChance, nil
	}
	return gapByDesign, nil
}

// checkKind refuses a gender that a common noun is known not to have. A rarer
// noun may have a homonym that the dictionary lacks, so there the caller is believed.
func (w *workspace) checkKind(q *tagset.Query) error {
	asked, known, tokens := q.Features.Get("Gender"), "", 0
	for _, c := range w.own {
		t := &w.Tags[c.Tag]
		gender := t.Own.Get("Gender")
		if t.UPOS != "NOUN" || asked == "" || strings.Contains(asked, gender) && gender != "" {
			return nil
		}
		known, tokens = cmp.Or(known, gender), tokens+c.Count
	}
	if tokens < certainTokens || known == "" {
		return nil
	}
	return morph.Refuse(morph.ErrInvalid, "Gender=%s contradicts %.40q, which has Gender=%s", asked, w.lemma, known)
}
