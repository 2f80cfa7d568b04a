package grad

import (
	"math"

	"github.com/stemma-nlp/stemma/internal/kernel"
	"github.com/stemma-nlp/stemma/internal/nn"
)

const (
	beta1, beta2 = 0.9, 0.99
	epsilon      = 1e-8
	// maxNorm clips the gradient, which a recurrent model now and then blows up.
	maxNorm = 2
	// warmUp is the share of training over which the rate rises from zero.
	warmUp = 0.04
)

// A moving array is being trained: its values, gradient and Adam's two moments.
type moving struct{ values, grad, mean, square []float32 }

func newMoving(values []float32) moving {
	n := len(values)
	return moving{values, make([]float32, n), make([]float32, n), make([]float32, n)}
}

// A param is the trainable part of a node.
type param struct {
	node          *nn.Node
	weights, bias moving
	transposed    []float32
}

func newParam(n *nn.Node) *param {
	p := &param{node: n, weights: newMoving(n.Weights), bias: newMoving(n.Bias)}
	if n.Op == nn.Gemm {
		p.transposed = make([]float32, len(n.Weights))
	}
	return p
}

func (p *param) transpose() {
	if n := p.node; n.Op == nn.Gemm {
		kernel.Transpose(p.transposed, n.Weights, len(n.Weights)/n.Width, n.Width)
	}
}

// accumulate adds to the gradient, from the node's argument and its result's gradient.
func (p *param) accumulate(x, dy nn.Matrix) {
	if p.node.Op == nn.Gather {
		for row, index := range x.Index {
			g := p.weights.grad[int(index)*dy.Width:][:dy.Width]
			kernel.Add(g, g, dy.Row(row))
		}
		return
	}
	kernel.MatMulTransAdd(p.weights.grad, x.Data, dy.Data, x.Width, x.Rows, dy.Width)
	for row := range dy.Rows {
		kernel.Add(p.bias.grad, p.bias.grad, dy.Row(row))
	}
}

// A Schedule is AdamW with a rate that warms up and then falls to zero.
type Schedule struct {
	// Rate is the peak learning rate.
	Rate float64
	// Decay is the weight decay, as a multiple of the rate.
	Decay float64
	// Steps is how many steps training takes.
	Steps int
}

// Update returns the settings of one step, counted from 1. The gradient is the
// sum over a batch of the given size, and squares is its squared length.
func (s Schedule) Update(step int, squares float64, batchSize int) kernel.AdamStep {
	done := float64(step) / float64(s.Steps+1)
	rate := s.Rate * min(done/warmUp, (1-done)/(1-warmUp))
	return kernel.AdamStep{
		Rate:  float32(rate * math.Sqrt(1-math.Pow(beta2, float64(step))) / (1 - math.Pow(beta1, float64(step)))),
		Beta1: beta1, Beta2: beta2, Epsilon: epsilon,
		GradScale: float32(1 / max(float64(batchSize), math.Sqrt(squares)/maxNorm)),
		Decay:     float32(rate * s.Decay),
	}
}

// Step moves the weights against their gradient, which is the sum over a
// batch of the given size, and zeroes it.
func (t *Tape) Step(s Schedule, batchSize int) {
	t.steps++
	var squares float64
	for _, p := range t.ordered {
		squares += float64(kernel.Dot(p.weights.grad, p.weights.grad))
	}
	step := s.Update(t.steps, squares, batchSize)
	undecayed := step
	undecayed.Decay = 0
	for _, p := range t.ordered {
		kernel.Adam(p.weights.values, p.weights.grad, p.weights.mean, p.weights.square, step)
		kernel.Adam(p.bias.values, p.bias.grad, p.bias.mean, p.bias.square, undecayed)
	}
}
