package inflect

import (
	"slices"
	"strings"

	"github.com/stemma-nlp/stemma/inference/analyze"
	"github.com/stemma-nlp/stemma/inference/inflect/tagset"
	"github.com/stemma-nlp/stemma/internal/text"
	"github.com/stemma-nlp/stemma/morph"
)

// detour answers by a rule of the pack. It returns nothing when the rule does
// not suit the lemma. Rules never lead to further rules.
func (w *workspace) detour(lemma string, q *tagset.Query, d tagset.Detour) []morph.Inflection {
	switch d.Operation {
	case "as":
		return w.askAs(lemma, d)
	case "via":
		if other := w.relative(text.Key(lemma), d.Arguments); other != "" {
			return respelled(w.ask(other, d.Request), lemma, "")
		}
	case "name":
		return w.spellName(lemma, q.AnyPart, d)
	case "split":
		return w.split(lemma, q, d)
	}
	return nil
}

func (w *workspace) ask(lemma, features string) []morph.Inflection {
	q, err := w.Query(features)
	if err != nil {
		return nil
	}
	// A refusal here is not about what the caller wrote, so it only ends the detour.
	forms, _ := w.inflect(lemma, q, morph.InflectItem{})
	return forms
}

// askAs takes the forms of another cell, and gives them the features that were asked for.
func (w *workspace) askAs(lemma string, d tagset.Detour) []morph.Inflection {
	// A pronoun is no unknown verb, though it has a person and a number too.
	if w.setLemma(lemma); slices.ContainsFunc(w.cells, func(c analyze.Cell) bool { return w.Tags[c.Tag].UPOS == "PRON" && c.Count >= certainTokens }) {
		return nil
	}
	forms := w.ask(lemma, d.Request)
	for i, f := range forms {
		features, _ := morph.ParseFeatures(f.Feats)
		for _, asked := range d.When {
			features = features.With(asked.Name, asked.Value)
		}
		forms[i].Feats = features.String()
	}
	return forms
}

// respelled makes the forms of another word, in lower case, those of lemma.
func respelled(forms []morph.Inflection, lemma, tail string) []morph.Inflection {
	for i := range forms {
		if forms[i].Form += tail; len(lemma) > 1 {
			forms[i].Form = text.MatchCase(lemma, forms[i].Form)
		}
		forms[i].Lemma = lemma
	}
	return forms
}

// rewrite applies "old>new" to the end of key, or "^old>new" to all of it.
func rewrite(key, change string) (string, bool) {
	old, next, _ := strings.Cut(change, ">")
	stem, ok := strings.CutSuffix("^"+key, old)
	return strings.TrimPrefix(stem, "^") + next, ok
}

// relative returns the first rewriting of key that the dictionary has, or else
// the first that is in use, or else the first.
func (w *workspace) relative(key string, changes []string) (best string) {
	inUse := false
	for _, change := range changes {
		switch other, ok := rewrite(key, change); {
		case !ok:
		case !w.opts.PredictOnly && len(w.Cells(w.head[:0], other)) > 0:
			return other
		case !inUse && (best == "" || w.Scripts.Frequencies.Zipf(other) > 0):
			best, inUse = other, w.Scripts.Frequencies.Zipf(other) > 0
		}
	}
	return best
}

// spellName spells the form of a name whose dictionary entry lacks it. A common
// noun that is used as a name keeps its own forms.
func (w *workspace) spellName(lemma string, anyPart bool, d tagset.Detour) []morph.Inflection {
	w.setLemma(lemma)
	isName := len(w.cells) == 0 || slices.ContainsFunc(w.cells, func(c analyze.Cell) bool { return c.Listed && w.Tags[c.Tag].UPOS == d.UPOS })
	if anyPart {
		isName = isName && w.capitals == text.Title && !slices.ContainsFunc(w.cells, func(c analyze.Cell) bool { return c.Count > 0 && w.Tags[c.Tag].UPOS != d.UPOS })
	}
	q, err := w.Query(d.Request)
	if !isName || err != nil || len(q.Targets) == 0 || slices.ContainsFunc(w.cells, func(c analyze.Cell) bool { return q.Fits[c.Tag].Grade == tagset.Exact && !q.Fits[c.Tag].Twin }) {
		return nil
	}
	for _, change := range d.Arguments {
		if form, ok := rewrite(w.key, change); ok {
			w.options = append(w.options[:0], option{form: form, tag: q.Targets[0].Tag, source: morph.SourceRules, weight: 1})
			return w.ranked(nil, q)
		}
	}
	return nil
}

// split inflects a verb without its particle, and puts the particle after it.
// The particle is what comes before the infix in the form with the rule's tag.
func (w *workspace) split(lemma string, q *tagset.Query, d tagset.Detour) []morph.Inflection {
	const sure = 0.7
	witnesses := w.ask(text.Key(lemma), d.Change)
	if len(witnesses) == 0 || len(d.Arguments) == 0 {
		return nil
	}
	witness, listed := witnesses[0], len(w.cells) > 0 && w.cells[0].Listed
	inUse := w.Scripts.Frequencies.Zipf(witness.Form) > 0
	if witness.Source != morph.SourceDictionary && !inUse && (listed || witness.Probability < sure) {
		return nil
	}
	for at := range witness.Lemma {
		if particle, verb := witness.Lemma[:at], witness.Lemma[at:]; at > 0 && witness.Form == particle+d.Arguments[0]+verb {
			forms, _ := w.inflect(verb, q, morph.InflectItem{})
			if len(w.cells) == 0 && !inUse && witness.Source != morph.SourceDictionary {
				// The model puts the infix into any word; a known verb behind it makes it likely.
				return nil
			}
			return respelled(forms, lemma, " "+particle)
		}
	}
	return nil
}
