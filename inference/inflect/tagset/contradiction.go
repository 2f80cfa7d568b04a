package tagset

import (
	"slices"
	"strings"

	"github.com/stemma-nlp/stemma/internal/text"
	"github.com/stemma-nlp/stemma/morph"
)

// surprisingAbsence is how often two features must be expected to meet by
// chance before their never meeting shows that they cannot.
const surprisingAbsence = 8

// contradiction explains why no tag has all of r's features. It returns nil when
// the training data is too small to tell, or when each pair of them does occur.
func (v *Inventory) contradiction(r request) error {
	inScope := func(t *Tag) bool { return (r.upos == "" || t.UPOS == r.upos) && r.matchesXPOS(t) }
	scope := strings.TrimSpace(r.upos + " " + r.xpos)
	if v.listed && !v.anyTag(inScope) {
		return invalid("tag %s is not one of %s", r.xpos, r.upos)
	}
	choosing := slices.DeleteFunc(slices.Clone(r.features), func(f morph.Feature) bool { return v.Grammar.role(r.upos, f.Name) > agrees })
	for _, f := range choosing {
		if err := v.excludes(f, scope, func(*Tag) bool { return true }, inScope); err != nil {
			return err
		}
	}
	for _, f := range choosing {
		for _, other := range choosing {
			with := func(t *Tag) bool { return inScope(t) && t.has(other) }
			if err := v.excludes(f, strings.TrimPrefix(scope+" with "+other.Name+"="+other.Value, " with "), inScope, with); err != nil {
				return err
			}
		}
	}
	return nil
}

func (t *Tag) has(f morph.Feature) bool { return overlap(t.Features.Get(f.Name), f.Value) }

// excludes returns an error if f occurs among all tags and never in a group of them.
func (v *Inventory) excludes(f morph.Feature, groupName string, all, group func(*Tag) bool) error {
	var total, withFeature, inGroup float64
	var values, names []string
	for i := range v.Tags {
		t := &v.Tags[i]
		if !all(t) {
			continue
		}
		weight := float64(t.Use.Lemmas)
		total += weight
		if t.has(f) {
			withFeature += weight
		}
		if !group(t) {
			continue
		}
		if t.has(f) {
			return nil
		}
		inGroup += weight
		for k, own := range t.Features {
			if own.Name == f.Name {
				values = append(values, strings.Split(own.Value, ",")...)
			} else if t.roles[k] != marks && t.roles[k] != labels {
				names = append(names, own.Name)
			}
		}
	}
	choices := func(list []string) string { return text.Choices(slices.Compact(slices.Sorted(slices.Values(list)))) }
	switch {
	case !v.listed && withFeature*inGroup <= surprisingAbsence*total:
		return nil
	case len(values) > 0:
		return invalid("%s=%s contradicts %s: choose %s", f.Name, f.Value, groupName, choices(values))
	case universal()[f.Name].role == agrees:
		return nil
	case len(names) == 0:
		return invalid("%s=%s contradicts %s, which takes no features", f.Name, f.Value, groupName)
	}
	return invalid("%s=%s contradicts %s, which has no %s, only %s", f.Name, f.Value, groupName, f.Name, choices(names))
}
