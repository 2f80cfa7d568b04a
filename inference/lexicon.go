package inference

import (
	"context"

	"github.com/stemma-nlp/stemma/inference/derive"
	"github.com/stemma-nlp/stemma/inference/lexicon"
	"github.com/stemma-nlp/stemma/internal/text"
	"github.com/stemma-nlp/stemma/morph"
)

// Lookup returns what the word lists and the corpus know of each word,
// whatever its letter case: one entry, or none for an unknown word.
func (e *Engine) Lookup(ctx context.Context, opts morph.Options, words []string) ([]morph.Result[morph.LexiconEntry], error) {
	return run(ctx, e, opts, words, lexiconModel, each(func(l *lexicon.Lexicon, word string) ([]morph.LexiconEntry, error) {
		word, err := text.Word(word)
		if entry := l.Find(text.Key(word)); err == nil && entry.Known {
			return []morph.LexiconEntry{l.Describe(entry)}, nil
		}
		return nil, err
	}))
}

// NextLetters tells a decoder how listed words go on from each prefix: one
// continuation, or none when no word starts that way. A prefix may be empty.
func (e *Engine) NextLetters(ctx context.Context, opts morph.Options, prefixes []string) ([]morph.Result[morph.Continuation], error) {
	return run(ctx, e, opts, prefixes, lexiconModel, each(func(l *lexicon.Lexicon, prefix string) ([]morph.Continuation, error) {
		if _, err := text.Word(prefix); err != nil && prefix != "" {
			return nil, err
		}
		if next, ok := l.Continue(text.Key(prefix)); ok {
			return []morph.Continuation{next}, nil
		}
		return nil, nil
	}))
}

// Rerank orders each item's hypotheses by their score and corpus frequency. It
// returns all of them unless opts.Top says otherwise.
func (e *Engine) Rerank(ctx context.Context, opts morph.Options, items []morph.RerankItem) ([]morph.Result[morph.Derivation], error) {
	return run(ctx, e, opts, items, deriveModel, each((*derive.Model).Rerank))
}

// Snapshot returns the trie of a language's listed words.
func (e *Engine) Snapshot(_ context.Context, language string) (morph.LexiconSnapshot, error) {
	l, err := e.language(language)
	if err != nil {
		return morph.LexiconSnapshot{}, err
	}
	words, err := l.lexicon()
	if err != nil {
		return morph.LexiconSnapshot{}, err
	}
	return words.Snapshot(), nil
}

func lexiconModel(l *language) (*lexicon.Lexicon, error) { return l.lexicon() }

// each adapts a model that takes one item at a time to run.
func each[M, I, C any](answer func(M, I) ([]C, error)) func(M, morph.Options, []I, []morph.Result[C]) {
	return func(model M, opts morph.Options, items []I, results []morph.Result[C]) {
		for i, item := range items {
			candidates, err := answer(model, item)
			if opts.Top > 0 {
				candidates = candidates[:min(opts.Top, len(candidates))]
			}
			results[i] = morph.Result[C]{Candidates: candidates, Err: err}
		}
	}
}
