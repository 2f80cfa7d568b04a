package inference

import (
	"context"
	"slices"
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
	return run(ctx, e, opts, words, pickAnalyzer, answerAnalyze)
}

func answerAnalyze(a *analyze.Analyzer, opts morph.Options, words []string, results []morph.Result[morph.Reading]) {
	b := analyzeChunk(a, opts, words)
	defer analyzePool.Put(b)
	// The chunk's answers share one allocation.
	all := make([]morph.Reading, 0, len(b.readings))
	for i := range words {
		start := len(all)
		if all = b.appendReadings(all, i); len(all) > start {
			results[i].Candidates = slices.Clip(all[start:])
		}
		results[i].Err = b.words[i].err
	}
}

// AnalyzeEach is Analyze for a caller that uses each result at once, as one
// that prints it does. It hands visit the results in order, and is faster as it
// reuses the memory of Candidates, which are valid only until visit returns.
func (e *Engine) AnalyzeEach(ctx context.Context, opts morph.Options, words []string, visit func(i int, result *morph.Result[morph.Reading])) error {
	next := 0
	refusals, err := run(ctx, e, opts, words, pickAnalyzer, func(a *analyze.Analyzer, opts morph.Options, words []string, _ []morph.Result[morph.Reading]) {
		b := analyzeChunk(a, opts, words)
		defer analyzePool.Put(b)
		for i := range words {
			b.result = morph.Result[morph.Reading]{Candidates: b.appendReadings(b.result.Candidates[:0], i), Err: b.words[i].err}
			visit(next, &b.result)
			next++
		}
	})
	// Words are left only if the pack refused them all.
	for ; next < len(refusals); next++ {
		visit(next, &refusals[next])
	}
	return err
}

func pickAnalyzer(l *language) (*analyze.Analyzer, error) { return l.analyzer() }

// analyzeBuffers hold the readings of a chunk of words.
type analyzeBuffers struct {
	workspace analyze.Workspace
	words     []analyzedWord
	readings  []analyze.Reading
	// lemmaText spells the lemmas, and lemmaSpans places each reading's in it.
	lemmaText  []byte
	lemmaSpans [][2]int
	// lemmas is a copy of lemmaText that answers may keep.
	lemmas string
	result morph.Result[morph.Reading]
}

type analyzedWord struct {
	// start and end place its readings.
	start, end int
	err        error
}

var analyzePool = sync.Pool{New: func() any { return new(analyzeBuffers) }}

// analyzeChunk returns buffers from analyzePool that hold the readings of words.
func analyzeChunk(a *analyze.Analyzer, opts morph.Options, words []string) *analyzeBuffers {
	if opts.PredictOnly {
		a = a.GuessersOnly()
	}
	b, _ := analyzePool.Get().(*analyzeBuffers)
	b.workspace.Analyzer = a
	b.words, b.readings, b.lemmaText, b.lemmaSpans = b.words[:0], b.readings[:0], b.lemmaText[:0], b.lemmaSpans[:0]
	b.workspace.Prefetch(words)
	for _, word := range words {
		start := len(b.readings)
		word, err := text.Word(word)
		if err == nil {
			b.add(word, opts.Top)
		}
		b.words = append(b.words, analyzedWord{start, len(b.readings), err})
	}
	b.lemmas = string(b.lemmaText)
	return b
}

// appendReadings appends the readings of one word of the chunk.
func (b *analyzeBuffers) appendReadings(dst []morph.Reading, word int) []morph.Reading {
	for i := b.words[word].start; i < b.words[word].end; i++ {
		dst = append(dst, b.workspace.Public(b.readings[i], b.lemmas[b.lemmaSpans[i][0]:b.lemmaSpans[i][1]]))
	}
	return dst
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
