package derive

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/stemma-nlp/stemma/inference/derive"
	"github.com/stemma-nlp/stemma/inference/lexicon"
	"github.com/stemma-nlp/stemma/internal/kernel"
	"github.com/stemma-nlp/stemma/internal/nn"
	"github.com/stemma-nlp/stemma/internal/train/grad"
	"github.com/stemma-nlp/stemma/internal/vectors"
)

const (
	distHidden, distDropout = 96, 0.2
	distEpochs, distBatch   = 12, 16
	// Each root's answers compete with its nearest neighbours and with random ones.
	nearRivals, randomRivals = 20, 20
	// minDistRoots with vectors are needed for a relation to have a model.
	minDistRoots = 8
)

// A contest is a root's vector, and vectors among which a query must find its answers.
type contest struct {
	root    vectors.Vector
	vectors []vectors.Vector
	// shares belong to the first vectors, which are the answers'.
	shares []float32
}

func newContest(e example, l *lexicon.Lexicon, rng *rand.Rand) (contest, bool) {
	root := l.Find(e.Root)
	if !root.HasVector {
		return contest{}, false
	}
	c := contest{root: l.Vectors.At(root.Vector)}
	taken := []int{root.Vector}
	take := func(row int) { taken, c.vectors = append(taken, row), append(c.vectors, l.Vectors.At(row)) }
	isNew := func(row int) bool { return !slices.Contains(taken, row) }
	for _, a := range e.answers {
		if entry := l.Find(a.Word); entry.HasVector && isNew(entry.Vector) {
			take(entry.Vector)
			c.shares = append(c.shares, a.Probability)
		}
	}
	first, end := derive.Neighbourhood(l, e.Root)
	for _, n := range l.Vectors.Nearest(make([]vectors.Neighbour, nearRivals), c.root, first, end, isNew) {
		take(n.Row)
	}
	for range min(randomRivals, end-first) {
		if row := first + rng.IntN(end-first); isNew(row) {
			take(row)
		}
	}
	return c, len(c.shares) > 0
}

// trainDist returns the DIST model of one relation, or nil. It learns to rank
// the answer first among the root's neighbours, which finds more answers than
// learning to reproduce the answer's vector.
func trainDist(ctx context.Context, examples []example, relation int, l *lexicon.Lexicon, rng *rand.Rand) (*nn.Graph, error) {
	var contests []contest
	for _, e := range examples {
		if e.Relation != relation {
			continue
		}
		if c, ok := newContest(e, l, rng); ok {
			contests = append(contests, c)
		}
	}
	if len(contests) < minDistRoots {
		return nil, nil
	}
	dim := l.Vectors.Dim()
	b := nn.NewBuilder(rng)
	root := b.Input("root", dim)
	shift := b.Dense(b.Apply(nn.Dropout, b.Apply(nn.Relu, b.Dense(b.Apply(nn.Dropout, root), distHidden))), dim)
	// The search starts out as one for the root's own neighbours.
	clear(b.Graph.Nodes[shift].Weights)
	b.Output("query", b.Apply(nn.Add, root, shift))

	tape := grad.NewTape(rng, distDropout, b.Graph)
	var rivals []float32
	return b.Graph, grad.Fit(ctx, tape, contests, grad.Plan{Epochs: distEpochs, BatchSize: distBatch, Rate: 0.006, Decay: 0.1}, func(batch []contest) {
		roots := tape.Constant(len(batch), dim)
		for row, c := range batch {
			c.root.Expand(roots.Row(row), derive.DistInputScale)
		}
		queries := tape.Call(b.Graph, roots)[0]
		for row, c := range batch {
			rivals = slices.Grow(rivals[:0], len(c.vectors)*dim)[:len(c.vectors)*dim]
			c.teach(queries.Row(row), queries.Grad.Row(row), nn.Matrix{Rows: len(c.vectors), Width: dim, Data: rivals})
		}
	})
}

// teach adds to gradient that of the cross-entropy of the contest under query.
func (c *contest) teach(query, gradient []float32, scratch nn.Matrix) {
	scores := make([]float32, len(c.vectors))
	for i, v := range c.vectors {
		v.Expand(scratch.Row(i), 1)
		scores[i] = kernel.Dot(query, scratch.Row(i))
	}
	kernel.LogSoftmaxRows(scores, scores, len(scores))
	kernel.Exp(scores, scores)
	var weight float32
	for _, share := range c.shares {
		weight += share
	}
	kernel.Scale(scores, weight, scores)
	kernel.Sub(scores[:len(c.shares)], scores[:len(c.shares)], c.shares)
	kernel.MatMulAdd(gradient, scores, scratch.Data, 1, len(scores), len(query))
}
