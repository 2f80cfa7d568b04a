package main

import (
	"context"

	"github.com/stemma-nlp/stemma/inference"
	"github.com/stemma-nlp/stemma/morph"
)

// pending refuses the tasks that the engine has no method for yet. The
// engine's own methods, being less deeply embedded, take precedence.
type pending struct {
	*inference.Engine
	fallback
}

type fallback struct{ unsupported }

type unsupported struct{}

func (unsupported) Derive(context.Context, morph.Options, []morph.DeriveItem) ([]morph.Result[morph.Derivation], error) {
	return nil, morph.ErrUnsupported
}

func (unsupported) Analyze(context.Context, morph.Options, []string) ([]morph.Result[morph.Reading], error) {
	return nil, morph.ErrUnsupported
}

func (unsupported) Tag(context.Context, morph.Options, []morph.TagItem) ([]morph.Result[morph.Sentence], error) {
	return nil, morph.ErrUnsupported
}

func (unsupported) Inflect(context.Context, morph.Options, []morph.InflectItem) ([]morph.Result[morph.Inflection], error) {
	return nil, morph.ErrUnsupported
}
