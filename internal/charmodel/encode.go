package charmodel

import (
	"slices"

	"github.com/stemma-nlp/stemma/internal/nn"
)

// An encoding is the encoder's view of a group of words: a row for each
// letter and for each word's Boundary.
type encoding struct {
	runner  *nn.Runner
	symbols []int32
	// starts holds each word's first row, and then the number of rows.
	starts            []int
	forward, backward nn.Matrix
	// reading lists the words that the encoder has not finished.
	reading []int
}

func (e *encoding) encode(spec *Spec, queries []Query) {
	e.symbols, e.starts, e.reading = e.symbols[:0], append(e.starts[:0], 0), e.reading[:0]
	for i, q := range queries {
		e.symbols = spec.AppendSymbols(e.symbols, q.Word)
		e.starts, e.reading = append(e.starts, len(e.symbols)), append(e.reading, i)
	}
	for _, m := range []*nn.Matrix{&e.forward, &e.backward} {
		size := len(e.symbols) * spec.EncoderWidth
		*m = nn.Matrix{Rows: len(e.symbols), Width: spec.EncoderWidth, Data: slices.Grow(m.Data[:0], size)[:size]}
	}
	for step := 0; len(e.reading) > 0; step++ {
		e.step(step)
		e.reading = slices.DeleteFunc(e.reading, func(i int) bool { return e.starts[i]+step+1 == e.starts[i+1] })
	}
}

// step reads one more symbol from each end of the unfinished words.
func (e *encoding) step(step int) {
	r := e.runner
	r.Resize(len(e.reading))
	forwardSymbols, backwardSymbols := r.Input(encoderForwardSymbol).Index, r.Input(encoderBackwardSymbol).Index
	forward, backward := r.Input(encoderForwardState), r.Input(encoderBackwardState)
	if step == 0 {
		clear(forward.Data)
		clear(backward.Data)
	}
	for row, i := range e.reading {
		left, right := e.starts[i]+step, e.starts[i+1]-1-step
		forwardSymbols[row], backwardSymbols[row] = e.symbols[left], e.symbols[right]
		if step > 0 {
			copy(forward.Row(row), e.forward.Row(left-1))
			copy(backward.Row(row), e.backward.Row(right+1))
		}
	}
	r.Run()
	forward, backward = r.Output(0), r.Output(1)
	for row, i := range e.reading {
		copy(e.forward.Row(e.starts[i]+step), forward.Row(row))
		copy(e.backward.Row(e.starts[i+1]-1-step), backward.Row(row))
	}
}
