// Package inflect scores an inflector on gold lemmas and features.
package inflect

import (
	"context"
	"strings"

	"github.com/stemma-nlp/stemma/internal/eval"
	"github.com/stemma-nlp/stemma/internal/text"
	train "github.com/stemma-nlp/stemma/internal/train/inflect"
	"github.com/stemma-nlp/stemma/morph"
)

// An Inflect answers a batch, as morph.Morphology.Inflect does.
type Inflect func(context.Context, morph.Options, []morph.InflectItem) ([]morph.Result[morph.Inflection], error)

// An Outcome is what became of one example.
type Outcome struct {
	train.Example
	// Features are those of the request.
	Features string
	// Answer is the best form. It is empty when there was none, or Err.
	Answer morph.Inflection
	Err    error
	Right  bool
}

// Request spells an example's tag for a request: a bundle as it stands, or else
// UPOS and features. With withXPOS, XPOS stands in for features that are absent.
func Request(e train.Example, withXPOS bool) string {
	switch {
	case e.Bundle:
		return e.XPOS
	case withXPOS && e.XPOS != "" && e.Feats == "":
		return e.UPOS + "|" + e.XPOS
	}
	return strings.TrimSuffix(e.UPOS+"|"+e.Feats, "|")
}

// Matches reports whether form is the example's. Letter case counts in a table
// of paradigms; in running text it is the sentence's, so there it does not.
func Matches(e train.Example, form string) bool {
	return form == e.Form || !e.Bundle && text.Key(form) == text.Key(e.Form)
}

// Run inflects each example's lemma.
func Run(ctx context.Context, inflect Inflect, opts morph.Options, examples []train.Example, withXPOS bool) ([]Outcome, error) {
	items := make([]morph.InflectItem, len(examples))
	for i, e := range examples {
		items[i] = morph.InflectItem{Lemma: e.Lemma, Features: Request(e, withXPOS)}
	}
	opts.Top = 1
	results, err := inflect(ctx, opts, items)
	if err != nil {
		return nil, err
	}
	outcomes := make([]Outcome, len(examples))
	for i, r := range results {
		outcomes[i] = Outcome{Example: examples[i], Features: items[i].Features, Err: r.Err}
		if len(r.Candidates) > 0 {
			outcomes[i].Answer, outcomes[i].Right = r.Candidates[0], Matches(examples[i], r.Candidates[0].Form)
		}
	}
	return outcomes, nil
}

// A Score sums up some outcomes.
type Score struct {
	Items, Right int
	// Expected is the sum of the answers' probabilities, which a calibrated model
	// keeps near Right.
	Expected float64
}

// Accuracy is the percentage of right answers, and 0 when there are no items.
func (s Score) Accuracy() float64 { return eval.Percent(s.Right, s.Items) }

// Sum scores the outcomes that keep accepts.
func Sum(outcomes []Outcome, keep func(Outcome) bool) (s Score) {
	for _, o := range outcomes {
		if keep(o) {
			s.Items++
			s.Expected += float64(o.Answer.Probability)
			if o.Right {
				s.Right++
			}
		}
	}
	return s
}

// All accepts every outcome.
func All(Outcome) bool { return true }
