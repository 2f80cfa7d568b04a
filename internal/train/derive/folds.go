package derive

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/stemma-nlp/stemma/inference/derive"
	"github.com/stemma-nlp/stemma/internal/onnx"
	"github.com/stemma-nlp/stemma/internal/pack"
)

const (
	// maxAblationExamples of each fold are plenty for the ablations' few features.
	maxAblationExamples = 600
	// skippingLoss is the accuracy that may be given up by skipping the neural
	// models, and minSure the least confidence at which they are skipped.
	skippingLoss, minSure = 0.001, 0.6
)

// A fold holds examples, and proposers that were trained without their roots.
type fold struct {
	roots map[string]bool
	// given come from the pairs, in random order. madeUp do not.
	given, madeUp []example
	proposers     *derive.Proposers
}

// split deals the examples' roots into folds, and makes up examples that are not among taken.
func (t *trainer) split(examples, taken []example) []fold {
	rng := t.rng(splitStream, 0)
	held := make([]fold, folds)
	for i := range held {
		held[i].roots = map[string]bool{}
	}
	foldOf := map[string]int{}
	for _, i := range rng.Perm(len(examples)) {
		e := examples[i]
		if _, ok := foldOf[e.Root]; !ok {
			foldOf[e.Root] = len(foldOf) % folds
		}
		f := &held[foldOf[e.Root]]
		f.roots[e.Root], f.given = true, append(f.given, e)
		if coined, ok := coin(e, examples[rng.IntN(len(examples))].Root, t.lexicon); ok && rng.Float64() < coinedShare {
			f.madeUp = append(f.madeUp, coined)
		}
	}
	requests := map[derive.Request]bool{}
	for _, e := range taken {
		requests[e.Request] = true
	}
	for i, e := range impossibleExamples(examples, &t.settings, requests, t.lexicon, rng) {
		held[i%folds].madeUp = append(held[i%folds].madeUp, e)
	}
	return held
}

func (f *fold) propose(s *derive.System, examples []example) []*derive.Inquiry {
	inquiries := make([]*derive.Inquiry, len(examples))
	for i, e := range examples {
		inquiries[i] = &derive.Inquiry{Root: e.Root, Relation: e.Relation}
	}
	f.proposers.Propose(s, inquiries)
	return inquiries
}

// ballots returns what a system's ranker learns from this fold.
func (f *fold) ballots(s *derive.System, u *unlister, rng *rand.Rand) (ballots []ballot) {
	examples := slices.Concat(f.given, f.madeUp)
	if !s.Rules {
		examples = slices.DeleteFunc(slices.Clone(f.given), func(e example) bool { return len(e.answers) == 0 })
		examples = examples[:min(len(examples), maxAblationExamples)]
	}
	for i, in := range f.propose(s, examples) {
		e := &examples[i]
		if s.Rows(in) > 0 {
			ballots = append(ballots, newBallot(f.proposers, s, in, e))
		}
		if s.Rules && i < len(f.given) && len(e.answers) > 0 && u.unlist(in, e, rng) {
			ballots = append(ballots, newBallot(f.proposers, s, in, e))
		}
	}
	return ballots
}

// trainRankers returns the file of each system's ranker.
func (t *trainer) trainRankers(ctx context.Context, held []fold) (map[string][]byte, error) {
	systems := slices.DeleteFunc(slices.Concat([]*derive.System{derive.Full, derive.Quick}, derive.Ablations),
		func(s *derive.System) bool { return !s.Reranks() })
	u := newUnlister(&t.settings, t.lexicon)
	encoded := make([][]byte, len(systems))
	err := t.each(ctx, "rankers", len(systems), func(ctx context.Context, i int) error {
		s, rng := systems[i], t.rng(rankerStream, i)
		var ballots []ballot
		for _, f := range held {
			ballots = append(ballots, f.ballots(s, u, rng)...)
		}
		g, err := trainRanker(ctx, s, ballots, held[0].proposers.Width(s), rng)
		encoded[i] = onnx.Encode(g)
		return err
	})
	files := map[string][]byte{}
	for i, s := range systems {
		files[s.RankerFile()] = encoded[i]
	}
	return files, err
}

// chooseSure sets the lowest confidence at which Quick's answers are nearly as
// good as Full's. It returns how many of the folds' requests that spares the neural models.
func (t *trainer) chooseSure(p *pack.Pack, held []fold) (map[string]float64, error) {
	type outcome struct{ confidence, quick, full float32 }
	var outcomes []outcome
	for _, f := range held {
		var ranked [2][]*derive.Inquiry
		for i, s := range []*derive.System{derive.Quick, derive.Full} {
			ranker, err := f.proposers.LoadRanker(p, s)
			if err != nil {
				return nil, err
			}
			ranked[i] = f.propose(s, f.given)
			f.proposers.Rank(ranker, ranked[i])
		}
		for i, e := range f.given {
			outcomes = append(outcomes, outcome{ranked[0][i].Confidence(), e.credit(ranked[0][i]), e.credit(ranked[1][i])})
		}
	}
	slices.SortStableFunc(outcomes, func(a, b outcome) int { return cmp.Compare(b.confidence, a.confidence) })
	total := float64(len(outcomes))
	var lost, skipped float64
	t.settings.Sure = 1
	for _, o := range outcomes {
		if lost+float64(o.full-o.quick) > skippingLoss*total || o.confidence < minSure {
			break
		}
		lost, skipped, t.settings.Sure = lost+float64(o.full-o.quick), skipped+1, o.confidence
	}
	return map[string]float64{"percent of training requests that skip the neural models": math.Round(100 * skipped / total)}, nil
}

// credit is the share of e's answers that a ranked inquiry gives first.
func (e *example) credit(in *derive.Inquiry) float32 {
	switch {
	case !in.Impossible():
		return e.share(in.Candidates[0].Word)
	case len(e.answers) == 0:
		return 1
	}
	return 0
}
