package server

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stemma-nlp/stemma/internal/batch"
	"github.com/stemma-nlp/stemma/internal/wire"
	"github.com/stemma-nlp/stemma/morph"
)

func TestWorkersMergeWhatIsQueued(t *testing.T) {
	var calls []string
	analyze := func(_ context.Context, _ morph.Options, words []string) ([]morph.Result[morph.Reading], error) {
		calls = append(calls, strings.Join(words, " "))
		if slices.Contains(words, "boom") {
			panic("boom")
		}
		results := make([]morph.Result[morph.Reading], len(words))
		for i, word := range words {
			results[i].Candidates = []morph.Reading{{Lemma: word}}
		}
		return results, nil
	}
	// The one worker starts only when everything is queued.
	p := &pool{queue: make(chan *job, 10), stopped: make(chan struct{})}
	ask := func(ctx context.Context, language string, words ...string) *reply[morph.Reading] {
		return submit(ctx, p, wire.Analyze, analyze, request[string]{Header: wire.Header{Options: morph.Options{Language: language}}, items: words})
	}
	ctx, cancel := context.WithCancel(t.Context())
	ab, cancelled, c := ask(t.Context(), "en", "a", "b"), ask(ctx, "en", "dropped"), ask(t.Context(), "en", "c")
	culprit, d := ask(t.Context(), "cs", "boom"), ask(t.Context(), "cs", "d")
	cancel()
	p.workers.Go(p.work)
	defer p.stop()

	for want, r := range map[string]*reply[morph.Reading]{"b": ab, "c": c, "d": d} {
		if r.wait(); r.err != nil || r.results[len(r.results)-1].Candidates[0].Lemma != want {
			t.Errorf("got %v, %v; want %s last", r.results, r.err, want)
		}
	}
	if cancelled.wait(); !errors.Is(cancelled.err, context.Canceled) {
		t.Errorf("the cancelled request ended with %v", cancelled.err)
	}
	if batch.Catch(culprit.wait) == nil {
		t.Error("the panic did not reach its own request")
	}
	if want := []string{"a b c", "boom d", "boom", "d"}; !reflect.DeepEqual(calls, want) {
		t.Errorf("the engine was called with %q, want %q", calls, want)
	}
}
