package tag

import (
	"slices"
	"strings"

	"github.com/stemma-nlp/stemma/inference/analyze"
	"github.com/stemma-nlp/stemma/inference/tag"
	"github.com/stemma-nlp/stemma/internal/conllu"
	"github.com/stemma-nlp/stemma/internal/linear"
	"github.com/stemma-nlp/stemma/internal/text"
)

// An example is a sentence that is ready to be learned from.
type example struct {
	tag.Lattice
	// analyzer made the lattice.
	analyzer *analyze.Workspace
	// right marks, for each word, the readings that come closest to what is known
	// of it. It marks all of them where nothing is known.
	right []bool
	// wordRows has each word's own row in the table of features, or noRow.
	// The rows of word i's other features are rows[rowStarts[i]:rowStarts[i+1]].
	wordRows, rows, rowStarts []int32
}

const noRow = -1

// A rememberer spares an analyser the forms that it has met before.
type rememberer struct {
	*analyze.Workspace
	readings map[string][]analyze.Reading
}

func remember(a *analyze.Analyzer) *rememberer {
	return &rememberer{a.NewWorkspace(), map[string][]analyze.Reading{}}
}

func (r *rememberer) Analyze(dst []analyze.Reading, form string) []analyze.Reading {
	readings, ok := r.readings[form]
	if !ok {
		readings = r.Workspace.Analyze(nil, form)
		r.readings[form] = readings
	}
	return append(dst, readings...)
}

// A preparer turns sentences into examples.
type preparer struct {
	analyzer *rememberer
	vectors  *tag.Index
	// hasXPOS says that a word without an XPOS is only partly tagged.
	hasXPOS bool
	lemma   []byte
	matches []int
}

func (p *preparer) prepare(words []conllu.Word) *example {
	e := &example{analyzer: p.analyzer.Workspace}
	e.Words = make([]tag.Word, 0, len(words))
	e.Fill((&conllu.Sentence{Words: words}).Forms(), p.analyzer, p.vectors)
	e.Readings, e.right = slices.Clone(e.Readings), make([]bool, 0, len(e.Readings))
	for i := range e.Words {
		p.match(&words[i], e.Words[i].Form, e.Of(&e.Words[i]))
		best := slices.Max(p.matches)
		for _, m := range p.matches {
			e.right = append(e.right, m == best)
		}
	}
	return e
}

// match counts for each reading the known columns that it has right. One that
// has the wrong features still counts for the single features that it shares.
func (p *preparer) match(gold *conllu.Word, form string, readings []analyze.Reading) {
	const column = 16
	p.matches = p.matches[:0]
	lemma, whole := text.NFC(gold.Lemma), gold.XPOS != "" || !p.hasXPOS && gold.UPOS != ""
	var lemmaScores [256]int
	for _, r := range readings {
		if lemmaScores[r.Lemma] == 0 {
			p.lemma = p.analyzer.AppendLemma(p.lemma[:0], form, r)
			if lemmaScores[r.Lemma] = 1; string(p.lemma) == lemma {
				lemmaScores[r.Lemma] += column
			}
		}
		t, score := p.analyzer.Tag(r.Tag), lemmaScores[r.Lemma]
		if t.UPOS == gold.UPOS {
			score += column
		}
		if whole && t.XPOS == gold.XPOS {
			score += column
		}
		if whole && t.Feats == gold.Feats {
			score += column
		} else {
			score += sharedFeatures(t.Feats, gold.Feats)
		}
		p.matches = append(p.matches, score)
	}
}

func sharedFeatures(a, b string) (shared int) {
	for feat := range strings.SplitSeq(a, "|") {
		if feat != "" && strings.Contains(b, feat) {
			shared++
		}
	}
	return shared
}

// appendFeatures appends the features of w besides the whole word.
func appendFeatures(dst []linear.Feature, w *tag.Word) []linear.Feature {
	return append(tag.AppendAffixes(dst, w.Key), w.Capitals, w.Familiarity)
}

// findRows looks the features of e's words up.
func (e *example) findRows(features *tag.Index) {
	e.wordRows, e.rows, e.rowStarts = make([]int32, len(e.Words)), make([]int32, 0, 9*len(e.Words)), make([]int32, len(e.Words)+1)
	var buffer []linear.Feature
	for i := range e.Words {
		row, ok := features.Find(e.Words[i].Feature)
		if e.wordRows[i] = row; !ok {
			e.wordRows[i] = noRow
		}
		buffer = appendFeatures(buffer[:0], &e.Words[i])
		for _, f := range buffer {
			if row, ok := features.Find(f); ok {
				e.rows = append(e.rows, row)
			}
		}
		e.rowStarts[i+1] = int32(len(e.rows))
	}
}
