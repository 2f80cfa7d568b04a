package inference

import (
	"context"

	"github.com/stemma-nlp/stemma/inference/analyze"
	"github.com/stemma-nlp/stemma/inference/inflect"
	"github.com/stemma-nlp/stemma/morph"
)

// Inflect returns the forms of lemmas that have the given features, best first.
// A cell that the lemma lacks gives no candidates.
func (e *Engine) Inflect(ctx context.Context, opts morph.Options, items []morph.InflectItem) ([]morph.Result[morph.Inflection], error) {
	return run(ctx, e, opts, items, func(l *language) (*phraser, error) { return l.phraser() },
		func(in *phraser, opts morph.Options, items []morph.InflectItem, results []morph.Result[morph.Inflection]) {
			for i, item := range items {
				results[i].Candidates, results[i].Err = in.Inflect(item, opts)
			}
		})
}

func (l *language) loadInflector() (_ *inflect.Inflector, err error) {
	var analyzer *analyze.Analyzer
	if l.pack.Has(analyze.Component) {
		if analyzer, err = l.analyzer(); err != nil {
			return nil, err
		}
	}
	return inflect.Load(l.pack, analyzer)
}
