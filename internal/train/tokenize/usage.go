package tokenize

import (
	"cmp"
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/stemma-nlp/stemma/inference/tokenize"
)

// The table holds the tableWords commonest words that were seen at least minCount times.
const (
	tableWords = 30_000
	minCount   = 2
)

// usages grades the common words, and lists the abbreviations: the hinted ones
// and those that the counts show.
func (c *wordCounts) usages(hinted map[string]tokenize.Usage) map[string]tokenize.Usage {
	keys := slices.SortedFunc(maps.Keys(c.tallies), func(a, b string) int {
		return cmp.Or(cmp.Compare(c.tallies[b].all, c.tallies[a].all), cmp.Compare(a, b))
	})
	usages := map[string]tokenize.Usage{}
	for rank, key := range keys {
		t := c.tallies[key]
		u := tokenize.Usage{Opens: t.opens(), Closes: t.closes()}
		if utf8.RuneCountInString(key) > 1 {
			u.Abbreviation = t.abbreviation(key)
		}
		if u.Abbreviation != tokenize.NoAbbreviation || rank < tableWords && t.all >= minCount {
			usages[key] = u
		}
	}
	for key, u := range hinted {
		u.Opens, u.Closes = cmp.Or(usages[key].Opens, tokenize.Never), usages[key].Closes
		usages[key] = u
	}
	return usages
}

// grade returns the first level whose bound share is below, or the last.
func grade(share float64, bounds [4]float64) tokenize.Level {
	passed, _ := slices.BinarySearch(bounds[:], share)
	return tokenize.Never + tokenize.Level(passed)
}

func (t *tally) opens() tokenize.Level {
	// A word in small letters would take a capital if it opened a sentence.
	const smallWeight = 0.02
	opening := float64(t.opening) + smallWeight*float64(t.all-t.opening-t.inner)
	return grade(opening/(opening+float64(t.inner)+smallWeight), [4]float64{0.1, 0.45, 0.75, 0.92})
}

func (t *tally) closes() tokenize.Level {
	// The prior keeps a rare word near the share of an average one.
	const priorClosing, priorAll = 0.5, 8
	return grade((float64(t.closing)+priorClosing)/float64(t.all+priorAll), [4]float64{0.006, 0.03, 0.1, 0.25})
}

// abbreviation finds the words that nearly always have a period, and often one
// that ends no sentence, much as Punkt does (Kiss and Strunk, 2006).
func (t *tally) abbreviation(key string) tokenize.Abbreviation {
	const longest = 7
	names, openers := 0, t.final
	for follower, n := range t.followers {
		if follower.opens() >= tokenize.Often {
			openers += n
		} else {
			names += n
		}
	}
	size := utf8.RuneCountInString(key)
	inside := t.abbreviated + t.continued + t.numbered
	alwaysDotted := 10*(t.dotted+t.abbreviated) >= 8*t.all
	switch {
	case alwaysDotted && size <= 4 && names >= 10 && 10*openers <= names:
		return tokenize.Leading
	case alwaysDotted && (t.abbreviated > 0 && size <= longest || inside >= 3 && 3*inside >= t.all):
		return tokenize.Plain
	case size <= longest && inside >= 5 && 2*inside >= t.dotted+t.abbreviated && 20*inside >= t.all:
		return tokenize.Ambiguous
	}
	return tokenize.NoAbbreviation
}
