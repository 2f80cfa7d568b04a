package nn

import "github.com/stemma-nlp/stemma/internal/kernel"

// A Matrix is a value for a batch: Rows rows of Width floats, or, for an
// Index, one integer a row.
type Matrix struct {
	Rows, Width int
	Data        []float32
	Index       []int32
}

// Row returns row i of a matrix of floats.
func (m *Matrix) Row(i int) []float32 { return m.Data[i*m.Width : (i+1)*m.Width] }

// Slice returns a view of rows start to end-1.
func (m Matrix) Slice(start, end int) Matrix {
	m.Rows = end - start
	if m.Index != nil {
		m.Index = m.Index[start:end]
	} else {
		m.Data = m.Data[start*m.Width : end*m.Width]
	}
	return m
}

// Forward computes the node in full precision into dst, from the graph's
// values so far. Inputs and Dropout are the caller's to supply.
func (n *Node) Forward(dst *Matrix, values []Matrix) {
	x := &values[n.Args[0]]
	switch n.Op {
	case Gather:
		for row, index := range x.Index {
			copy(dst.Row(row), n.Weights[int(index)*n.Width:])
		}
	case Gemm:
		for row := range dst.Rows {
			copy(dst.Row(row), n.Bias)
		}
		kernel.MatMulAdd(dst.Data, x.Data, n.Weights, x.Rows, x.Width, n.Width)
	case Concat:
		column := 0
		for _, arg := range n.Args {
			part := &values[arg]
			for row := range dst.Rows {
				copy(dst.Data[row*dst.Width+column:], part.Row(row))
			}
			column += part.Width
		}
	case GRUCell:
		recurrent, previous := &values[n.Args[1]], &values[n.Args[2]]
		for row := range dst.Rows {
			kernel.GRUStep(dst.Row(row), x.Row(row), recurrent.Row(row), previous.Row(row))
		}
	case Add:
		kernel.Add(dst.Data, x.Data, values[n.Args[1]].Data)
	case Relu:
		kernel.Relu(dst.Data, x.Data)
	case LogSoftmax:
		kernel.LogSoftmaxRows(dst.Data, x.Data, n.Width)
	case Input, Index, Dropout:
	}
}
