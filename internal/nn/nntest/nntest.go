// Package nntest makes graphs and inputs for tests.
package nntest

import (
	"math/rand/v2"

	"github.com/stemma-nlp/stemma/internal/nn"
)

// The sizes of EveryOp's inputs.
const (
	Symbols = 5
	Width   = 7
)

// EveryOp returns a graph that uses each operation. It takes an Index and
// Width floats.
func EveryOp(rng *rand.Rand) *nn.Graph {
	b := nn.NewBuilder(rng)
	symbol, x := b.Index("symbol"), b.Input("x", Width)
	hidden := b.Dense(x, 18)
	gates := b.Apply(nn.Add, b.Dense(x, 3*18), b.Embed(symbol, Symbols, 3*18))
	mixed := b.Apply(nn.GRUCell, gates, b.Dense(b.Apply(nn.Add, hidden, hidden), 3*18), hidden)
	b.Output("mixed", mixed)
	joined := b.Apply(nn.Dropout, b.Apply(nn.Concat, b.Apply(nn.Relu, hidden), mixed, x))
	b.Output("scores", b.Apply(nn.LogSoftmax, b.Dense(joined, 6)))
	return b.Graph
}

// Run runs a graph like EveryOp's on rows start to end-1 of one fixed batch,
// and returns its last output.
func Run(g *nn.Graph, precision nn.Precision, start, end int) *nn.Matrix {
	r := nn.Compile(g, precision).NewRunner()
	r.Resize(end - start)
	for row := range end - start {
		rng := rand.New(rand.NewPCG(uint64(start+row), 0))
		r.Input(0).Index[row] = rng.Int32N(Symbols)
		for i := range Width {
			r.Input(1).Row(row)[i] = 2*rng.Float32() - 1
		}
	}
	r.Run()
	return r.Output(len(g.Outputs) - 1)
}
