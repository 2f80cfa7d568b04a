package nn_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/stemma-nlp/stemma/internal/nn"
	"github.com/stemma-nlp/stemma/internal/nn/nntest"
	_ "github.com/stemma-nlp/stemma/internal/seeded"
)

func TestRowIgnoresItsBatch(t *testing.T) {
	g := nntest.EveryOp(rand.New(rand.NewPCG(1, 0)))
	rapid.Check(t, func(t *rapid.T) {
		precision := rapid.SampledFrom([]nn.Precision{nn.Int8, nn.Float32}).Draw(t, "precision")
		rows := rapid.IntRange(1, 50).Draw(t, "rows")
		row := rapid.IntRange(0, rows-1).Draw(t, "row")
		together, alone := nntest.Run(g, precision, 0, rows).Row(row), nntest.Run(g, precision, row, row+1).Data
		if !slices.Equal(together, alone) {
			t.Fatalf("in a batch %v, alone %v", together, alone)
		}
	})
}

func TestInt8IsCloseToFloat32(t *testing.T) {
	g := nntest.EveryOp(rand.New(rand.NewPCG(2, 0)))
	exact, rounded := nntest.Run(g, nn.Float32, 0, 40).Data, nntest.Run(g, nn.Int8, 0, 40).Data
	if slices.Equal(exact, rounded) {
		t.Fatal("int8 was not used")
	}
	for i := range exact {
		if math.Abs(float64(exact[i]-rounded[i])) > 0.05 {
			t.Errorf("element %d: float32 %g, int8 %g", i, exact[i], rounded[i])
		}
	}
}

func TestAppendRefusesShapesThatDoNotFit(t *testing.T) {
	b := nn.NewBuilder(nil)
	index, narrow, wide := b.Index("i"), b.Input("a", 2), b.Input("b", 3)
	for name, n := range map[string]nn.Node{
		"unequal widths":    {Op: nn.Add, Args: []nn.Value{narrow, wide}},
		"floats as index":   {Op: nn.Gather, Args: []nn.Value{narrow}, Width: 1, Weights: []float32{1}},
		"index as floats":   {Op: nn.Relu, Args: []nn.Value{index}},
		"too few weights":   {Op: nn.Gemm, Args: []nn.Value{wide}, Width: 1, Weights: []float32{1}, Bias: []float32{0}},
		"unknown operation": {Op: "Conv", Args: []nn.Value{wide}},
		"too wide":          {Op: nn.Input, Width: nn.MaxWidth + 1},
	} {
		if _, err := b.Graph.Append(n); err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
}
