// Package derive finds the word that stands in a relation to a root: refute
// and RESULT give refutation. docs/derive.md describes the method.
//
// Callers use inference.Engine. What this package exports beside Model is for
// its trainer and its evaluation.
package derive

import (
	"cmp"
	"slices"
	"unicode"

	"github.com/stemma-nlp/stemma/inference/lexicon"
	"github.com/stemma-nlp/stemma/internal/flat"
	"github.com/stemma-nlp/stemma/internal/nn"
	"github.com/stemma-nlp/stemma/internal/pack"
	"github.com/stemma-nlp/stemma/morph"
)

const (
	// DefaultTop is how many candidates an item gets unless its caller says.
	DefaultTop = 5
	// minProbability is the least that a candidate after the first must have.
	minProbability = 0.001
)

// A Model answers requests. It is safe for concurrent use.
type Model struct {
	*Proposers
	quick, full, freq Ranker
	attested          attested
	scripts           []*unicode.RangeTable
	latin             bool
}

// Load opens the derive component of a pack, whose lexicon is l.
func Load(p *pack.Pack, l *lexicon.Lexicon, precision nn.Precision) (*Model, error) {
	proposers, err := LoadProposers(p, l, precision)
	if err != nil {
		return nil, err
	}
	// Letters that belong to no one script, such as the modifier apostrophe, are Common.
	m := &Model{Proposers: proposers, scripts: []*unicode.RangeTable{unicode.Common}, latin: slices.Contains(proposers.Scripts, "Latin")}
	for _, name := range m.Scripts {
		if table := unicode.Scripts[name]; table != nil {
			m.scripts = append(m.scripts, table)
		}
	}
	if m.quick, err = m.LoadRanker(p, Quick); err != nil {
		return nil, err
	}
	if m.full, err = m.LoadRanker(p, Full); err != nil {
		return nil, err
	}
	if m.freq, err = m.LoadRanker(p, Ablation("SEQ+FREQ")); err != nil {
		return nil, err
	}
	return m, p.Read(Component, AttestedFile, func(r *flat.Reader) { m.attested = readAttested(r) })
}

// Predict fills new inquiries with the models' ranked candidates. It returns
// how many needed the neural models.
func (m *Model) Predict(inquiries []*Inquiry) int {
	w := m.worker()
	defer m.workers.Put(w)
	return m.predict(w, inquiries)
}

func (m *Model) predict(w *worker, inquiries []*Inquiry) int {
	w.begin(Quick, inquiries)
	w.rank(m.quick, inquiries)
	var unsure []*Inquiry
	for _, in := range inquiries {
		if in.Confidence() < m.Sure {
			unsure = append(unsure, in)
		}
	}
	if len(unsure) > 0 {
		w.consultNeural(Full, unsure)
		w.rank(m.full, unsure)
	}
	return len(unsure)
}

// Derive fills a result for each item.
func (m *Model) Derive(opts morph.Options, items []morph.DeriveItem, results []morph.Result[morph.Derivation]) {
	w := m.worker()
	defer m.workers.Put(w)
	top := cmp.Or(opts.Top, DefaultTop)
	// One array holds the answers of all items, and the inquiries keep their
	// candidates' memory from call to call.
	answers := make([]morph.Derivation, 0, len(items)*min(top, 2))
	finish := func(i, relation int, spelling string, start int) {
		for j := start; j < len(answers); j++ {
			answers[j].Word = m.Capitals[relation].spell(spelling, answers[j].Word)
		}
		if start < len(answers) {
			results[i].Candidates = slices.Clip(answers[start:])
		}
	}
	type open struct {
		item     int
		spelling string
	}
	opened, inquiries := make([]open, 0, len(items)), make([]*Inquiry, 0, len(items))
	w.inquiries = slices.Grow(w.inquiries[:0], len(items))[:len(items)]
	for i, item := range items {
		r, spelling, err := m.Request(item)
		if err != nil {
			results[i].Err = err
			continue
		}
		if start, found := len(answers), false; !opts.PredictOnly {
			if answers, found = m.attested.answer(answers, r, top); found {
				finish(i, r.Relation, spelling, start)
				continue
			}
		}
		in := &w.inquiries[len(inquiries)]
		*in = Inquiry{Root: r.Root, Relation: r.Relation, Candidates: in.Candidates[:0]}
		opened, inquiries = append(opened, open{i, spelling}), append(inquiries, in)
	}
	m.predict(w, inquiries)
	for i, in := range inquiries {
		if start := len(answers); !in.Impossible() {
			answers = in.appendAnswers(answers, top)
			finish(opened[i].item, in.Relation, opened[i].spelling, start)
		}
	}
}

func (in *Inquiry) appendAnswers(dst []morph.Derivation, top int) []morph.Derivation {
	for rank := range min(top, len(in.Candidates)) {
		c := &in.Candidates[rank]
		if rank > 0 && c.Probability < minProbability {
			break
		}
		dst = append(dst, c.derivation())
	}
	return dst
}

func (c *Candidate) derivation() morph.Derivation {
	d := morph.Derivation{Word: c.Word, Probability: c.Probability, Source: c.Source}
	if !c.Entry.Known {
		d.Source = morph.SourceUnattested
	}
	return d
}
