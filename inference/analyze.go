package inference

import (
	"context"
	"sync"

	"github.com/stemma-nlp/stemma/inference/analyze"
	"github.com/stemma-nlp/stemma/internal/text"
	"github.com/stemma-nlp/stemma/morph"
)

// Analyze finds the readings of word forms, out of context. A word that is not
// refused has at least one. By default it gets all that the lexicon lists, and
// the guesses that have a chance of 1% or more. PredictOnly leaves the guessers
// alone to answer.
func (e *Engine) Analyze(ctx context.Context, opts morph.Options, words []string) ([]morph.Result[morph.Reading], error) {
	return run(ctx, e, opts, words, func(l *language) (*analyze.Analyzer, error) { return l.analyzer() }, answerAnalyze)
}

// analyzeBuffers are what a chunk of words needs besides its answers.
type analyzeBuffers struct {
	workspace analyze.Workspace
	readings  []analyze.Reading
	// ends has for each word the end of its readings.
	ends []int
	// lemmaText spells the lemmas, and lemmaSpans places each reading's in it.
	lemmaText  []byte
	lemmaSpans [][2]int
}

var analyzePool = sync.Pool{New: func() any { return new(analyzeBuffers) }}

func answerAnalyze(a *analyze.Analyzer, opts morph.Options, words []string, results []morph.Result[morph.Reading]) {
	if opts.PredictOnly {
		a = a.GuessersOnly()
	}
	b, _ := analyzePool.Get().(*analyzeBuffers)
	defer analyzePool.Put(b)
	b.workspace.Analyzer = a
	b.readings, b.ends, b.lemmaText, b.lemmaSpans = b.readings[:0], b.ends[:0], b.lemmaText[:0], b.lemmaSpans[:0]
	for i, word := range words {
		if word, results[i].Err = text.Word(word); results[i].Err == nil {
			b.add(word, opts.Top)
		}
		b.ends = append(b.ends, len(b.readings))
	}

	// The chunk's answers share two allocations.
	lemmas, readings := string(b.lemmaText), make([]morph.Reading, len(b.readings))
	for i, r := range b.readings {
		readings[i] = a.Public(r, lemmas[b.lemmaSpans[i][0]:b.lemmaSpans[i][1]])
	}
	start := 0
	for i, end := range b.ends {
		if end > start {
			results[i].Candidates = readings[start:end:end]
		}
		start = end
	}
}

// add appends the readings of word, and spells each of their lemmas once.
func (b *analyzeBuffers) add(word string, top int) {
	start := len(b.readings)
	b.readings = b.workspace.Analyze(b.readings, word)
	readings := analyze.Prune(b.readings[start:], analyze.Threshold)
	if top > 0 {
		readings = readings[:min(top, len(readings))]
	}
	b.readings = b.readings[:start+len(readings)]
	for i, r := range readings {
		first := 0
		for readings[first].Lemma != r.Lemma {
			first++
		}
		if first < i {
			b.lemmaSpans = append(b.lemmaSpans, b.lemmaSpans[start+first])
			continue
		}
		from := len(b.lemmaText)
		b.lemmaText = b.workspace.AppendLemma(b.lemmaText, word, r)
		b.lemmaSpans = append(b.lemmaSpans, [2]int{from, len(b.lemmaText)})
	}
}
