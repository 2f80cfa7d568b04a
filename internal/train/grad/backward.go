package grad

import (
	"github.com/stemma-nlp/stemma/internal/kernel"
	"github.com/stemma-nlp/stemma/internal/nn"
)

// backward passes the gradient of out, the result of n, to n's weights and arguments.
func (t *Tape) backward(n *nn.Node, out Var, mask []float32, values, grads []nn.Matrix) {
	y, dy := out.Data, out.Grad.Data
	if p := t.params[n]; p != nil {
		p.accumulate(values[n.Args[0]], out.Grad)
	}
	if n.Op == nn.GRUCell {
		t.gruGrad(n, out, values, grads)
		return
	}
	column := 0
	for _, arg := range n.Args {
		width, dx := values[arg].Width, grads[arg].Data
		column += width
		if dx == nil {
			continue
		}
		switch n.Op {
		case nn.Gemm:
			kernel.MatMulAdd(dx, dy, t.params[n].transposed, out.Rows, n.Width, width)
		case nn.Concat:
			for row := range out.Rows {
				part := grads[arg].Row(row)
				kernel.Add(part, part, out.Grad.Row(row)[column-width:column])
			}
		case nn.Add:
			kernel.Add(dx, dx, dy)
		case nn.Dropout:
			kernel.MulAdd(dx, dy, mask)
		case nn.Relu:
			kernel.ReluGrad(dx, y, dy)
		case nn.LogSoftmax:
			t.logSoftmaxGrad(grads[arg], out)
		case nn.Input, nn.Index, nn.Gather, nn.GRUCell:
		}
	}
}

func (t *Tape) gruGrad(n *nn.Node, out Var, values, grads []nn.Matrix) {
	gates, recurrent, previous, dPrevious := values[n.Args[0]], values[n.Args[1]], values[n.Args[2]], grads[n.Args[2]]
	if dPrevious.Data == nil {
		dPrevious = t.zeros(out.Rows, out.Width)
	}
	for row := range out.Rows {
		kernel.GRUStepGrad(dPrevious.Row(row), gates.Row(row), recurrent.Row(row), previous.Row(row), out.Grad.Row(row))
	}
	// The kernel left the projections' gradients in place of their values.
	for _, arg := range n.Args[:2] {
		kernel.Add(grads[arg].Data, grads[arg].Data, values[arg].Data)
	}
}

// logSoftmaxGrad adds dy − softmax·Σdy to dx, row by row.
func (t *Tape) logSoftmaxGrad(dx nn.Matrix, out Var) {
	softmax := t.zeros(out.Rows, out.Width)
	kernel.Exp(softmax.Data, out.Data)
	kernel.Add(dx.Data, dx.Data, out.Grad.Data)
	for row := range out.Rows {
		var sum float32
		for _, d := range out.Grad.Row(row) {
			sum += d
		}
		kernel.Axpy(dx.Row(row), -sum, softmax.Row(row))
	}
}
