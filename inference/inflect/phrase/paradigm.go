package phrase

import (
	"slices"
	"strings"
)

// The endings that are not spelled as they stand.
const (
	endingSame    = "=" // the word as it was given
	endingNone    = "-" // the bare stem
	endingDropped = "_" // no word at all, like the plural of "a"
)

// A paradigm is a table of endings.
type paradigm struct{ rows []row }

type row struct {
	features bundle
	// cells has for each column its endings, best first.
	cells [][]string
}

// cited returns the ending that the row has in a phrase as it is given.
func (r row) cited() string {
	if ending := r.cells[0][0]; ending != endingNone {
		return ending
	}
	return ""
}

// A join respells the place where a stem meets an ending: k and ě give ce.
type join struct{ stemEnd, endingStart, result string }

// endings returns the variants in p's cell for target. The first row that
// target implies is used, or else the first that it allows.
func (g *Grammar) endings(p *paradigm, target bundle) []string {
	column := slices.IndexFunc(g.columns, func(c bundle) bool { return g.features.possible(c & target) })
	at := slices.IndexFunc(p.rows, func(r row) bool { return target&^r.features == 0 })
	if at < 0 {
		at = slices.IndexFunc(p.rows, func(r row) bool { return g.features.possible(r.features & target) })
	}
	if column < 0 || at < 0 {
		return nil
	}
	return p.rows[at].cells[column]
}

// attach spells the stem of a word with an ending.
func (g *Grammar) attach(word, stem, ending string) string {
	switch ending {
	case endingSame:
		return word
	case endingNone:
		return stem
	case endingDropped:
		return ""
	}
	for _, j := range g.joins {
		if strings.HasPrefix(ending, j.endingStart) && strings.HasSuffix(stem, j.stemEnd) {
			return stem[:len(stem)-len(j.stemEnd)] + j.result + ending[len(j.endingStart):]
		}
	}
	return stem + ending
}
