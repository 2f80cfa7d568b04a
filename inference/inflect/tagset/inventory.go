package tagset

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/stemma-nlp/stemma/internal/linear"
)

// maxQueries bounds the memory of compiled queries.
const maxQueries = 4096

// An Inventory is the tags of one dictionary. It is safe for concurrent use.
type Inventory struct {
	Grammar *Grammar
	// Tags are numbered as in the dictionary.
	Tags []Tag
	// Rules must be set before the first Query.
	Rules []Rule
	// values lists the values of each feature, and parts the parts of speech.
	values map[string][]string
	parts  map[string]*part
	// outlines counts the forms whose tags name the same features.
	outlines map[linear.Feature]int
	// listed is set when a lexicon of whole paradigms fed the dictionary, so that
	// features which never meet in it cannot meet.
	listed bool

	queries    sync.Map
	queryCount atomic.Int32
}

// A part is what is known of one part of speech.
type part struct {
	// forms sums the uses of its cells, and fullest is the greatest of them.
	forms   int
	fullest CellUse
}

// NewInventory indexes tags, which g made.
func NewInventory(g *Grammar, tags []Tag) *Inventory {
	v := &Inventory{Grammar: g, Tags: tags, values: map[string][]string{}, parts: map[string]*part{}, outlines: map[linear.Feature]int{}}
	seen := make(map[linear.Feature]bool, len(tags))
	for i := range tags {
		t := &tags[i]
		for _, f := range t.Features {
			for value := range strings.SplitSeq(f.Value, ",") {
				if values := v.values[f.Name]; !slices.Contains(values, value) {
					v.values[f.Name] = append(values, value)
				}
			}
		}
		p := v.parts[t.UPOS]
		if p == nil {
			p = new(part)
			v.parts[t.UPOS] = p
		}
		if !seen[t.Cell.Key] {
			seen[t.Cell.Key] = true
			p.forms += t.Use.Lemmas
			p.fullest = CellUse{max(p.fullest.Lemmas, t.Use.Lemmas), max(p.fullest.Listed, t.Use.Listed)}
			v.outlines[t.outline] += t.Use.Lemmas
			v.listed = v.listed || t.Use.Listed > 0
		}
	}
	return v
}

// Listed reports whether a lexicon of whole paradigms fed the dictionary.
func (v *Inventory) Listed() bool { return v.listed }

// usualOutline reports whether tags commonly name just the features that t names.
func (v *Inventory) usualOutline(t *Tag) bool {
	p := v.parts[t.UPOS]
	return p != nil && 100*v.outlines[t.outline] > p.forms
}

// Common reports whether t's cell belongs in the table of any lemma.
func (v *Inventory) Common(t *Tag) bool {
	return !t.Marked && 25*t.Use.Lemmas >= v.parts[t.UPOS].fullest.Lemmas
}

// Expected reports whether the lexicon lists t's cell for most lemmas, or lists
// auxiliaries and t is one, so that a listed lemma which lacks it has no such form.
func (v *Inventory) Expected(t *Tag) bool {
	p := v.parts[t.UPOS]
	return p != nil && (2*t.Use.Listed > p.fullest.Listed || t.UPOS == "AUX" && p.fullest.Listed > 0)
}

// Exceptional reports whether t's cell is one that a few lemmas have and a large
// lexicon gives to no others, as the simple future is in Czech.
func (v *Inventory) Exceptional(t *Tag) bool {
	p := v.parts[t.UPOS]
	return p != nil && p.fullest.Listed > 500 && t.Use.Lemmas > 0 && t.Use.Lemmas < 10 && !t.Marked
}

// Query compiles the features of a request. Its error is a *morph.ItemError.
// Compiling scans the tags, so the queries in use are kept.
func (v *Inventory) Query(features string) (*Query, error) {
	if kept, ok := v.queries.Load(features); ok {
		if q, ok := kept.(*Query); ok {
			return q, nil
		}
	}
	r, err := v.parse(features)
	if err != nil {
		return nil, err
	}
	q, err := v.compile(r)
	if err != nil {
		return nil, err
	}
	if v.queryCount.Add(1) > maxQueries {
		v.queries.Clear()
		v.queryCount.Store(0)
	}
	v.queries.Store(strings.Clone(features), q)
	return q, nil
}
