package inflect

import (
	"slices"

	"github.com/stemma-nlp/stemma/inference/analyze"
	"github.com/stemma-nlp/stemma/inference/inflect/flect"
	"github.com/stemma-nlp/stemma/internal/linear"
)

const (
	// weightListed is shared by the forms that a lexicon lists for a cell. A
	// token of a corpus weighs 1.
	weightListed = 1.5
	// weightPerToken adds to it for each token of a cell that has variants, so
	// that one idiom (zu Hause) does not outweigh the usual form.
	weightPerToken = 0.7
)

// HasVariants reports whether a lexicon lists several forms for the tag and
// lemma of like.
func HasVariants(cells []analyze.Cell, like analyze.Cell) bool {
	listed := 0
	for _, c := range cells {
		if c.Listed && c.Tag == like.Tag && c.Casing == like.Casing {
			listed++
		}
	}
	return listed > 1
}

// Doubtful reports whether a corpus's entry is the bare lemma where a lexicon
// prefers an ending. Treebanks often give an uninflected word its phrase's case.
func Doubtful(cells []analyze.Cell, entry analyze.Cell) bool {
	if entry.Listed || entry.Script != "" {
		return false
	}
	first := slices.IndexFunc(cells, func(c analyze.Cell) bool { return c.Tag == entry.Tag && c.Casing == entry.Casing })
	return first >= 0 && cells[first].Script != "" && HasVariants(cells, entry)
}

// DescribeVariants fills choice with the variants that HasVariants found among
// all the cells of a lemma. It returns the place of like's form, or -1.
func (in *Inflector) DescribeVariants(choice *linear.Choice, key string, cells []analyze.Cell, like analyze.Cell) (place int) {
	tag, place := &in.Tags[like.Tag], -1
	forms, attested := make([]string, 0, 4), make([]string, 0, 8)
	for _, c := range cells {
		switch other := &in.Tags[c.Tag]; {
		case c.Casing != like.Casing:
		case c.Listed && c.Tag == like.Tag:
			if c.Script == like.Script {
				place = len(forms)
			}
			form, _ := c.Script.Apply(key)
			forms = append(forms, form)
		case !c.Listed && other.UPOS == tag.UPOS && other.Cell.Key != tag.Cell.Key && other.Features.Get("Number") == tag.Features.Get("Number"):
			form, _ := c.Script.Apply(key)
			attested = append(attested, form)
		}
	}
	flect.DescribeVariants(choice, &tag.Cell, forms, attested)
	return place
}

// listedWeight weighs an entry of the lexicon that is among w.fitting.
func (w *workspace) listedWeight(entry analyze.Cell) float32 {
	if !HasVariants(w.fitting, entry) {
		return weightListed
	}
	tokens := 0
	for _, c := range w.fitting {
		if c.Tag == entry.Tag {
			tokens += c.Count
		}
	}
	if tokens == 0 && entry.Script == "" && w.Tags[entry.Tag].UPOS == "VERB" && slices.ContainsFunc(w.fitting, w.isCommonForm) {
		// Only a few common verbs go without an ending, and a corpus knows those.
		return weightListed * leastProbability
	}
	place := w.DescribeVariants(&w.choice, w.key, w.cells, entry)
	w.scores = w.Variants.Scores(w.scores[:0], &w.choice)
	linear.Softmax(w.scores)
	return float32((weightListed + float32(weightPerToken*float32(tokens))) * w.scores[place])
}

// isCommonForm reports whether an entry differs from its lemma and is not much rarer.
func (w *workspace) isCommonForm(c analyze.Cell) bool {
	form, _ := c.Script.Apply(w.key)
	return c.Script != "" && w.Scripts.Frequencies.Zipf(form) >= max(1, w.Scripts.Frequencies.Zipf(w.key)-maxZipfGap)
}
