package phrase

import (
	"cmp"
	"slices"
)

const (
	// beamWidth bounds the partial parses of one template.
	beamWidth = 32
	// weightOtherPart is for a template of another part of speech than the request's.
	weightOtherPart = 0.05
	// leastShare is the weight of the last parse worth spelling, beside the best's.
	leastShare = 0.01
)

// A parse is a template's choice of a reading for each token so far.
type parse struct {
	template *template
	weight   float64
	// features are those that the words agree in, as the phrase was given.
	features bundle
	choices  []choice
	// next is the first slot that the next token can fill.
	next int
	// filled is set when that slot has a token already.
	filled bool
}

type choice struct {
	slot    *slot
	reading *reading
}

// parses returns the likely parses of tokens that agree with the request's
// hints, best first.
func (j *job) parses(tokens []token) []parse {
	return j.parsesAs(tokens, func(string) bool { return true })
}

// parsesAs is parses with the templates of some parts of speech only.
func (j *job) parsesAs(tokens []token, accept func(upos string) bool) (parses []parse) {
	for i := range j.templates {
		t := &j.templates[i]
		if !j.Allows(t.upos) || !accept(t.upos) || !j.isFor(t) {
			continue
		}
		start := parse{template: t, weight: t.weight, features: (t.features & j.wanted).with(t.changes, anything)}
		if j.UPOS != "" && j.UPOS != t.upos {
			start.weight *= weightOtherPart
		}
		beam := []parse{start}
		for k := range tokens {
			beam = j.advance(beam, &tokens[k])
		}
		parses = append(parses, slices.DeleteFunc(beam, parse.incomplete)...)
	}
	sortParses(parses)
	if weak := slices.IndexFunc(parses, func(p parse) bool { return p.weight < parses[0].weight*leastShare }); weak >= 0 {
		parses = parses[:weak]
	}
	return parses[:min(len(parses), beamWidth)]
}

// isFor reports whether the request has the values that t asks of the features
// that it changes, as a template may that is only for the vocative.
func (j *job) isFor(t *template) bool { return j.wanted&t.changes&^t.features == 0 }

func sortParses(parses []parse) {
	slices.SortStableFunc(parses, func(a, b parse) int { return cmp.Compare(b.weight, a.weight) })
}

func (p parse) canSkip(slot int) bool {
	return p.template.slots[slot].optional || slot == p.next && p.filled
}

func (p parse) incomplete() bool {
	for i := p.next; i < len(p.template.slots); i++ {
		if !p.canSkip(i) {
			return true
		}
	}
	return false
}

// advance extends each parse by a token, in every way that agrees.
func (j *job) advance(beam []parse, t *token) (next []parse) {
	for _, p := range beam {
		for i := p.next; i < len(p.template.slots); i++ {
			s := &p.template.slots[i]
			for k := range t.readings {
				r := &t.readings[k]
				if !slices.Contains(s.classes, r.class) {
					continue
				}
				longer := p
				if !s.apart {
					longer.features &= r.features
				}
				if longer.weight *= r.weight; longer.weight == 0 || !j.features.possible(longer.features) {
					continue
				}
				longer.choices = append(slices.Clip(p.choices), choice{s, r})
				if longer.next, longer.filled = i, s.repeated; !s.repeated {
					longer.next++
				}
				next = append(next, longer)
			}
			if !p.canSkip(i) {
				break
			}
		}
	}
	sortParses(next)
	return next[:min(len(next), beamWidth)]
}

// hasTail reports whether p keeps some words without reading them.
func (p parse) hasTail() bool {
	return slices.ContainsFunc(p.choices, func(c choice) bool { return c.reading.class.name == classAny })
}
