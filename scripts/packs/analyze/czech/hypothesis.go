package czech

import (
	"slices"
	"strings"
)

// A hypothesis is a word inflected by one paradigm.
type hypothesis struct {
	lemma    string
	paradigm *paradigm
	forms    []form
	// passives are the stems of its passive participles, attested or not.
	passives []string
}

// A form fills one cell.
type form struct {
	text string
	tags []string
	// place numbers the cell within its paradigm.
	place   int
	variant byte
	zipf    float32
}

// A grower makes and judges hypotheses.
type grower struct {
	*grammar
	*evidence
	// byEnding has the regular paradigms that fit the last letters of a word.
	byEnding map[string][]match
}

// A match is a paradigm and the number of bytes that it cuts off a lemma.
type match struct {
	paradigm *paradigm
	cut      int
}

func matches(paradigms []*paradigm, word string) (found []match) {
	for _, p := range paradigms {
		if m := p.pattern.FindStringSubmatch(word); len(m) > 1 {
			found = append(found, match{p, len(m[1])})
		} else if m != nil {
			found = append(found, match{p, 0})
		}
	}
	return found
}

// hypotheses returns the ways to inflect word. Of one UPOS, the irregular
// paradigm that is best attested is the only one.
func (g *grower) hypotheses(word string) (all []hypothesis) {
	indexOf := func(hypotheses []hypothesis, upos string) int {
		return slices.IndexFunc(hypotheses, func(h hypothesis) bool { return h.paradigm.upos == upos })
	}
	for _, m := range matches(g.irregularFor(word), word) {
		h, ok := g.hypothesis(word, word[:len(word)-m.cut], m.paradigm)
		switch i := indexOf(all, m.paradigm.upos); {
		case !ok:
		case i < 0:
			all = append(all, h)
		case len(h.attested()) > len(all[i].attested()):
			all[i] = h
		}
	}
	_, end := lastLetters(word, 5)
	regular, ok := g.byEnding[end]
	if !ok {
		regular = matches(g.paradigms, end)
		g.byEnding[end] = regular
	}
	irregular := len(all)
	for _, m := range regular {
		if indexOf(all[:irregular], m.paradigm.upos) >= 0 {
			continue
		}
		if h, ok := g.hypothesis(word, word[:len(word)-m.cut], m.paradigm); ok {
			all = append(all, h)
		}
	}
	return all
}

// irregularFor spares most words the costly patterns of irregular verbs.
func (g *grower) irregularFor(word string) []*paradigm {
	if strings.HasSuffix(word, "t") || strings.HasSuffix(word, "ci") {
		return g.irregular
	}
	return g.irregular[:slices.IndexFunc(g.irregular, func(p *paradigm) bool { return p.upos == "VERB" })]
}

// hypothesis reports false if the word lacks what the paradigm changes.
func (g *grower) hypothesis(lemma, base string, p *paradigm) (hypothesis, bool) {
	h := hypothesis{lemma: lemma, paradigm: p}
	seen, place := g.lexemes[lexemeKey{lemma, p.upos}], 0
	for _, part := range p.parts {
		stem, ok := g.inflect(lemma, base, part.stem)
		if rest, whole := strings.CutPrefix(part.stem.letters, "^"); whole {
			stem = rest
		}
		if !ok && !part.optional {
			return h, false
		}
		start := len(h.forms)
		for _, c := range part.cells {
			if place++; ok {
				h.forms = g.fill(h.forms, lemma, stem, c, place, seen)
			}
		}
		forms := h.forms[start:]
		if ok && strings.HasPrefix(part.cells[0].tags[0], "Vs") {
			h.passives = append(h.passives, stem)
		}
		for i := range forms {
			if part.stem.variant != '-' && part.stem.variant != 0 {
				forms[i].variant = part.stem.variant
			}
		}
		if part.optional && !slices.ContainsFunc(forms, func(f form) bool { return f.zipf > 0 || g.formCounts[f.text] > 0 }) {
			h.forms = h.forms[:start]
		}
	}
	return h, true
}

const (
	// An ending marked ? must be within rareGap of the lemma on the Zipf scale.
	rareGap = 2.5
	// It comes first if it is within preferGap of the one that would.
	preferGap = 0.4
	// colloquial is the variant that never comes first.
	colloquial = '6'
)

// fill appends the forms of one cell.
func (g *grower) fill(forms []form, lemma, stem string, c cell, place int, seen *observation) []form {
	start := len(forms)
	var fallback []form
	for _, e := range c.endings {
		text, ok := g.inflect(lemma, stem, e)
		if !ok || slices.ContainsFunc(forms[start:], func(f form) bool { return f.text == text }) {
			continue
		}
		f := form{text: text, tags: c.tags, place: place, variant: e.variant, zipf: g.zipf[text]}
		inTreebank := seen != nil && seen.forms[text] != nil
		if e.needs != 0 && !inTreebank && (e.needs == '!' || f.zipf == 0 || f.zipf < g.zipf[lemma]-rareGap) {
			if fallback == nil && e.needs == '?' && len(c.endings) > 1 {
				fallback = []form{f}
			}
			continue
		}
		forms = append(forms, f)
		if last := len(forms) - 1; last > start && e.needs == '?' && e.variant != colloquial && f.zipf >= forms[start].zipf-gapFor(c) {
			forms[start].text, forms[last].text = forms[last].text, forms[start].text
			forms[start].zipf, forms[last].zipf = forms[last].zipf, forms[start].zipf
		}
	}
	if len(forms) == start {
		return append(forms, fallback...)
	}
	return forms
}

// gapFor favours an ending that fills one cell over a rival that also fills
// others, unless both must prove themselves.
func gapFor(c cell) float32 {
	if c.endings[0].needs == 0 {
		return preferGap
	}
	return 0
}

// explains counts the observed forms and tags that h has, and all of them.
func (h *hypothesis) explains(o *observation) (explained, all int) {
	for text, patterns := range o.forms {
		for _, pattern := range patterns {
			all++
			if slices.ContainsFunc(h.forms, func(f form) bool {
				return f.text == text && slices.ContainsFunc(f.tags, func(tag string) bool { return fits(tag, pattern) })
			}) {
				explained++
			}
		}
	}
	return explained, all
}

// bestFits returns the indices of the hypotheses of one UPOS that explain the
// most of o, if that is at least half.
func bestFits(hypotheses []hypothesis, upos string, o *observation) (best []int) {
	most := 0
	for i := range hypotheses {
		if hypotheses[i].paradigm.upos != upos {
			continue
		}
		explained, all := hypotheses[i].explains(o)
		if 2*explained < all || explained < most {
			continue
		}
		if explained > most {
			most, best = explained, nil
		}
		best = append(best, i)
	}
	return best
}
