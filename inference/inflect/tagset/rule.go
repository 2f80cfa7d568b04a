package tagset

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stemma-nlp/stemma/morph"
)

// A Rule covers requests that a treebank's conventions leave without a cell.
// docs/inflect.md describes the operations.
type Rule struct {
	Operation string
	// UPOS and When are what a request must have.
	UPOS string
	When morph.Features
	// Change and Arguments are the third and the further columns.
	Change    string
	Arguments []string
}

// A Detour is a rule that applies to a query.
type Detour struct {
	*Rule
	// Request is the query with the rule's Change.
	Request string
}

// ParseRules reads a rule a line.
func ParseRules(table string) (rules []Rule, err error) {
	for row := range rows(table) {
		if len(row) == 0 {
			continue
		}
		if len(row) < 3 || !slices.Contains([]string{"as", "via", "name", "split"}, row[0]) {
			return nil, fmt.Errorf("rule %d is not an operation, a condition and a change", len(rules)+1)
		}
		upos, feats, _ := strings.Cut(row[1], "|")
		when, err := morph.ParseFeatures(feats)
		if err != nil {
			return nil, fmt.Errorf("rule %d: %w", len(rules)+1, err)
		}
		rules = append(rules, Rule{row[0], upos, when, row[2], row[3:]})
	}
	return rules, nil
}

// detours finds the rules for a request. A tag or wildcard stands for what all
// its best matches have.
func (v *Inventory) detours(r request, best []match) (detours []Detour) {
	if r.xpos != "" && len(best) > 0 {
		r.upos = slices.MaxFunc(best, func(a, b match) int { return a.tag.Use.Lemmas - b.tag.Use.Lemmas }).tag.UPOS
		best = slices.DeleteFunc(slices.Clone(best), func(m match) bool { return m.tag.UPOS != r.upos || m.Marked })
		for _, m := range best {
			for _, f := range m.tag.Features {
				if !slices.ContainsFunc(best, func(other match) bool { return other.tag.Features.Get(f.Name) != f.Value }) {
					r.features = r.features.With(f.Name, f.Value)
				}
			}
		}
	}
	for i := range v.Rules {
		rule := &v.Rules[i]
		if r.upos != "" && r.upos != rule.UPOS ||
			slices.ContainsFunc(rule.When, func(f morph.Feature) bool { return r.features.Get(f.Name) != f.Value }) {
			continue
		}
		upos, features := rule.UPOS, r.features
		for part := range strings.SplitSeq(rule.Change, "|") {
			if name, value, isFeature := strings.Cut(part, "="); isFeature {
				features = features.With(name, value)
			} else if v.parts[part] != nil {
				upos = part
			}
		}
		detours = append(detours, Detour{rule, upos + "|" + features.String()})
	}
	return detours
}
