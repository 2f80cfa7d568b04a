// Package phrase scores Inflect on phrases and names with accepted variants.
package phrase

import (
	"context"
	"slices"
	"strings"

	"github.com/stemma-nlp/stemma/internal/eval/inflect"
	"github.com/stemma-nlp/stemma/internal/table"
	"github.com/stemma-nlp/stemma/internal/text"
	"github.com/stemma-nlp/stemma/morph"
)

// A Case is a request and the forms that answer it.
type Case struct {
	Item     morph.InflectItem
	Accepted []string
	// Kind groups cases in a report. It may be empty.
	Kind string
}

var format = table.Format{Columns: []table.Column{
	{Name: "lemma", Aliases: []string{"phrase", "name"}},
	{Name: "features", Aliases: []string{"feats", "tag"}},
	{Name: "form", Aliases: []string{"forms", "expected"}},
	{Name: "kind", Optional: true},
}}

// Read appends the cases of a table, without the features named in withhold.
func Read(cases []Case, path string, withhold []string) ([]Case, error) {
	err := table.Read(path, format, func(row table.Row) error {
		features := slices.DeleteFunc(strings.Split(row.Fields[1], "|"), func(feature string) bool {
			name, _, _ := strings.Cut(feature, "=")
			return slices.ContainsFunc(withhold, func(w string) bool { return strings.EqualFold(w, name) })
		})
		c := Case{Item: morph.InflectItem{Lemma: text.NFC(row.Fields[0]), Features: strings.Join(features, "|")}, Kind: row.Fields[3]}
		for form := range strings.SplitSeq(text.NFC(row.Fields[2]), "|") {
			c.Accepted = append(c.Accepted, strings.TrimSpace(form))
		}
		cases = append(cases, c)
		return nil
	})
	return cases, err
}

// Run returns an outcome for each case. Letter case counts.
func Run(ctx context.Context, call inflect.Inflect, opts morph.Options, cases []Case) ([]inflect.Outcome, error) {
	items := make([]morph.InflectItem, len(cases))
	for i, c := range cases {
		items[i] = c.Item
	}
	opts.Top = 1
	results, err := call(ctx, opts, items)
	if err != nil {
		return nil, err
	}
	outcomes := make([]inflect.Outcome, len(cases))
	for i, c := range cases {
		o := &outcomes[i]
		o.Lemma, o.Form, o.Features, o.Err = c.Item.Lemma, strings.Join(c.Accepted, "|"), c.Item.Features, results[i].Err
		if len(results[i].Candidates) > 0 {
			o.Answer = results[i].Candidates[0]
			o.Right = slices.Contains(c.Accepted, o.Answer.Form)
		}
	}
	return outcomes, nil
}

// A Line is the score of one group of cases.
type Line struct {
	Name string
	inflect.Score
}

// Report scores all cases, those in which the phrase must change, each kind,
// and last the phrases, of which one is right only if all its cases are.
func Report(cases []Case, outcomes []inflect.Outcome) []Line {
	var changed []inflect.Outcome
	var kinds []string
	byKind, wrong := map[string][]inflect.Outcome{}, map[string]bool{}
	for i, c := range cases {
		if !slices.Contains(c.Accepted, c.Item.Lemma) {
			changed = append(changed, outcomes[i])
		}
		if c.Kind != "" && byKind[c.Kind] == nil {
			kinds = append(kinds, c.Kind)
		}
		byKind[c.Kind] = append(byKind[c.Kind], outcomes[i])
		wrong[c.Item.Lemma] = wrong[c.Item.Lemma] || !outcomes[i].Right
	}
	lines := []Line{{"all forms", inflect.Sum(outcomes, inflect.All)}, {"forms that change", inflect.Sum(changed, inflect.All)}}
	for _, kind := range kinds {
		lines = append(lines, Line{"  " + kind, inflect.Sum(byKind[kind], inflect.All)})
	}
	whole := Line{Name: "whole phrases", Score: inflect.Score{Items: len(wrong)}}
	for _, isWrong := range wrong {
		if !isWrong {
			whole.Right++
		}
	}
	return append(lines, whole)
}
