// Package grad trains the graphs of package nn by back-propagation.
package grad

import (
	"math/rand/v2"
	"slices"

	"github.com/stemma-nlp/stemma/internal/kernel"
	"github.com/stemma-nlp/stemma/internal/nn"
)

// A Var is a value and the gradient of the loss with respect to it.
type Var struct {
	nn.Matrix
	// Grad has the matrix's shape, or no data when nothing needs it.
	Grad nn.Matrix
}

// Head returns a view of the first rows. A batch of sequences that is sorted
// longest first shrinks this way as they end.
func (v Var) Head(rows int) Var {
	v.Matrix = v.Slice(0, rows)
	if v.Grad.Data != nil {
		v.Grad = v.Grad.Slice(0, rows)
	}
	return v
}

// A Tape records the calls of one training step. The caller writes the
// gradient of its loss into the outputs' Grad, then calls Backward and Step.
type Tape struct {
	dropout float32
	rng     *rand.Rand
	params  map[*nn.Node]*param
	ordered []*param
	steps   int

	undo  []func()
	arena []float32
}

// NewTape returns a tape that trains graphs in place, their Dropout nodes
// zeroing the given share of elements.
func NewTape(rng *rand.Rand, dropout float32, graphs ...*nn.Graph) *Tape {
	t := &Tape{dropout: dropout, rng: rng, params: map[*nn.Node]*param{}}
	for _, g := range graphs {
		for i := range g.Nodes {
			if n := &g.Nodes[i]; n.Weights != nil {
				t.params[n] = newParam(n)
				t.ordered = append(t.ordered, t.params[n])
			}
		}
	}
	return t
}

// zeros returns a matrix that lives until Backward.
func (t *Tape) zeros(rows, width int) nn.Matrix {
	size := rows * width
	if cap(t.arena)-len(t.arena) < size {
		t.arena = make([]float32, 0, 2*cap(t.arena)+size)
	}
	data := t.arena[len(t.arena) : len(t.arena)+size]
	t.arena = t.arena[:len(t.arena)+size]
	clear(data)
	return nn.Matrix{Rows: rows, Width: width, Data: data}
}

func (t *Tape) variable(rows, width int) Var { return Var{t.zeros(rows, width), t.zeros(rows, width)} }

// Constant returns an input of zeros for the caller to fill.
func (t *Tape) Constant(rows, width int) Var { return Var{Matrix: t.zeros(rows, width)} }

// Indices returns an input of integers.
func Indices(values []int32) Var {
	return Var{Matrix: nn.Matrix{Rows: len(values), Width: 1, Index: values}}
}

// Pick stacks rows of other variables: from(i) names the source of row i.
func (t *Tape) Pick(rows, width int, from func(i int) (v *Var, row int)) Var {
	out := t.variable(rows, width)
	sources := make([][]float32, rows)
	for i := range rows {
		v, row := from(i)
		copy(out.Row(i), v.Row(row))
		sources[i] = v.Grad.Row(row)
	}
	t.undo = append(t.undo, func() {
		for i, source := range sources {
			kernel.Add(source, source, out.Grad.Row(i))
		}
	})
	return out
}

// Call runs g on inputs and returns its outputs.
func (t *Tape) Call(g *nn.Graph, inputs ...Var) []Var {
	rows := inputs[0].Rows
	values, grads := make([]nn.Matrix, len(g.Nodes)), make([]nn.Matrix, len(g.Nodes))
	masks := make([][]float32, len(g.Nodes))
	for i, v := range g.Inputs {
		values[v], grads[v] = inputs[i].Matrix, inputs[i].Grad
	}
	for i := range g.Nodes {
		n := &g.Nodes[i]
		if len(n.Args) == 0 {
			continue
		}
		values[i], grads[i] = t.zeros(rows, n.Width), t.zeros(rows, n.Width)
		if n.Op == nn.Dropout {
			masks[i] = t.mask(rows, n.Width)
			kernel.Mul(values[i].Data, values[n.Args[0]].Data, masks[i])
		}
		n.Forward(&values[i], values)
	}
	t.undo = append(t.undo, func() {
		for i := len(g.Nodes) - 1; i >= 0; i-- {
			if n := &g.Nodes[i]; len(n.Args) > 0 {
				t.backward(n, Var{values[i], grads[i]}, masks[i], values, grads)
			}
		}
	})
	outputs := make([]Var, len(g.Outputs))
	for i, v := range g.Outputs {
		outputs[i] = Var{values[v], grads[v]}
	}
	return outputs
}

// mask draws which elements survive dropout, scaled to keep their mean.
func (t *Tape) mask(rows, width int) []float32 {
	mask := t.zeros(rows, width).Data
	threshold := uint64(t.dropout * 256)
	scale := [2]float32{256 / float32(256-threshold), 0}
	var bits uint64
	for i := range mask {
		if i%8 == 0 {
			bits = t.rng.Uint64()
		}
		mask[i] = scale[(bits&0xFF-threshold)>>63]
		bits >>= 8
	}
	return mask
}

// Backward adds the gradients of all that was recorded to the weights', and
// clears the tape. Its variables are invalid afterwards.
func (t *Tape) Backward() {
	for _, p := range t.ordered {
		p.transpose()
	}
	for _, undo := range slices.Backward(t.undo) {
		undo()
	}
	t.undo, t.arena = t.undo[:0], t.arena[:0]
}
