package grad

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stemma-nlp/stemma/internal/nn"
	"github.com/stemma-nlp/stemma/internal/nn/nntest"
)

// loss calls g twice, feeding rows of the first call into the second, and
// returns a weighted sum of the scores. Each call draws the same dropout.
func loss(tape *Tape, g, link *nn.Graph) float64 {
	tape.rng = rand.New(rand.NewPCG(3, 0))
	x := tape.Constant(3, nntest.Width)
	for i := range x.Data {
		x.Data[i] = 2*tape.rng.Float32() - 1
	}
	first := tape.Call(g, Indices([]int32{0, 4, 0}), x)
	linked := tape.Call(link, first[0].Head(2))[0]
	picked := tape.Pick(3, nntest.Width, func(i int) (*Var, int) { return &linked, i % 2 })
	scores := tape.Call(g, Indices([]int32{1, 4, 2}), picked)[1]
	var sum float64
	for i, score := range scores.Data {
		scores.Grad.Data[i] = tape.rng.Float32()
		sum += float64(scores.Grad.Data[i] * score)
	}
	return sum
}

func TestGradientsMatchFiniteDifferences(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	g, b := nntest.EveryOp(rng), nn.NewBuilder(rng)
	b.Output("y", b.Dense(b.Input("x", 18), nntest.Width))
	tape := NewTape(rng, 0.25, g, b.Graph)
	at := loss(tape, g, b.Graph)
	tape.Backward()

	const delta = 2e-3
	var largest float64
	for _, p := range tape.ordered {
		for _, m := range []moving{p.weights, p.bias} {
			for i, w := range m.values {
				m.values[i] = w + delta
				above := loss(tape, g, b.Graph)
				m.values[i] = w - delta
				below := loss(tape, g, b.Graph)
				m.values[i] = w
				// The slopes on the two sides differ where a Relu has its corner.
				got, right, left := float64(m.grad[i]), (above-at)/delta, (at-below)/delta
				largest = max(largest, math.Abs(got))
				if got < min(left, right)-3e-3 || got > max(left, right)+3e-3 {
					t.Fatalf("%s weight %d: gradient %g, finite differences %g and %g", p.node.Op, i, got, left, right)
				}
			}
		}
	}
	if largest < 0.5 {
		t.Errorf("the largest gradient, %g, is too small to prove anything", largest)
	}
}
