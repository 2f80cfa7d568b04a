package tag

import (
	"slices"

	"github.com/stemma-nlp/stemma/inference/analyze"
	"github.com/stemma-nlp/stemma/internal/kernel"
	"github.com/stemma-nlp/stemma/internal/linear"
)

// A layer is a Dense with its weights rounded to bytes.
type layer struct {
	weights *kernel.Int8Matrix
	bias    []float32
}

func newLayer(d Dense) layer {
	return layer{kernel.NewInt8Matrix(d.Weights, len(d.Weights)/len(d.Bias), len(d.Bias)), d.Bias}
}

func (l layer) apply(dst []float32, x *kernel.Int8Rows) { kernel.MatMulInt8(dst, x, l.weights, l.bias) }

// A scorer is the network as it serves, bound to one analyser's tags.
type scorer struct {
	*Weights
	inputs, recurrents []layer
	context            layer
	// tagInputs and tagOutputs hold the sum of each tag's factors.
	tagInputs  Rows
	tagOutputs []float32
}

func newScorer(w *Weights, a *analyze.Analyzer, tags int) scorer {
	s := scorer{Weights: w, context: newLayer(w.Network.Context)}
	for _, g := range w.Network.GRUs {
		s.inputs, s.recurrents = append(s.inputs, newLayer(g.Input)), append(s.recurrents, newLayer(g.Recurrent))
	}
	bag := w.Shape.Bag
	inputs, sum := make([]float32, 0, tags*bag), make([]float32, bag+w.Shape.Context)
	s.tagOutputs = make([]float32, 0, tags*w.Shape.Context)
	var b rowList
	for id := range tags {
		b.features = AppendFactors(b.features[:0], a.Tag(uint16(id)))
		b.find(&w.Factors, b.features...)
		clear(sum)
		b.flush(sum, &w.Factors.Rows)
		inputs, s.tagOutputs = append(inputs, sum[:bag]...), append(s.tagOutputs, sum[bag:]...)
	}
	s.tagInputs = NewRows(inputs, bag)
	return s
}

// A rowList collects the rows of a table that are to be summed.
type rowList struct {
	features []linear.Feature
	ids      []int32
	weights  []float32
}

func (b *rowList) add(id int32) { b.ids, b.weights = append(b.ids, id), append(b.weights, 1) }

func (b *rowList) find(t *Table, features ...linear.Feature) {
	for _, f := range features {
		if id, ok := t.Find(f); ok {
			b.add(id)
		}
	}
}

// flush adds the listed rows to dst, and empties the list.
func (b *rowList) flush(dst []float32, rows *Rows) {
	rows.Add(dst, b.ids, b.weights)
	b.ids, b.weights = b.ids[:0], b.weights[:0]
}

// activations are the memory of one pass through the network.
type activations struct {
	rows                                   rowList
	input, states, joined, context, scores []float32
	gates, recurrent                       [2][]float32
	quantized, state                       kernel.Int8Rows
}

func resize(buffer *[]float32, n int) []float32 {
	*buffer = slices.Grow((*buffer)[:0], n)[:n]
	return *buffer
}

// score returns the network's score for each reading of l.
func (s *scorer) score(l *Lattice, a *activations) []float32 {
	shape, words := s.Shape, len(l.Words)
	input := s.embed(l, a)
	states := input
	for i := range shape.Layers {
		a.quantized.Quantize(states, words, shape.LayerInput(i))
		states = s.recur(i, words, a)
	}
	a.joined = a.joined[:0]
	for i := range words {
		a.joined = append(append(a.joined, input[i*shape.Input():][:shape.Input()]...), states[i*2*shape.State:][:2*shape.State]...)
	}
	a.quantized.Quantize(a.joined, words, shape.Joined())
	contexts := resize(&a.context, words*shape.Context)
	s.context.apply(contexts, &a.quantized)
	kernel.Relu(contexts, contexts)

	scores := resize(&a.scores, len(l.Readings))
	for i := range l.Words {
		w, context := &l.Words[i], contexts[i*shape.Context:][:shape.Context]
		if scores[w.Start] = 0; w.End-w.Start == 1 {
			continue
		}
		trust := 1 + kernel.Dot(context, s.Network.Trust)
		for k, r := range l.Of(w) {
			scores[int(w.Start)+k] = kernel.Dot(context, s.tagOutputs[int(r.Tag)*shape.Context:][:shape.Context]) + float32(trust*Prior(r))
		}
	}
	return scores
}

// embed returns the network's input, a row for each word.
func (s *scorer) embed(l *Lattice, a *activations) []float32 {
	width, b := s.Shape.Input(), &a.rows
	input := resize(&a.input, len(l.Words)*width)
	clear(input)
	for i := range l.Words {
		w, bag, vector := &l.Words[i], input[i*width:][:s.Shape.Bag], input[i*width:][s.Shape.Bag:width]
		if b.find(&s.Features, w.Feature); len(b.ids) == 0 {
			b.features = AppendAffixes(b.features[:0], w.Key)
			b.find(&s.Features, b.features...)
		}
		b.find(&s.Features, w.Capitals, w.Familiarity)
		b.flush(bag, &s.Features.Rows)
		b.ids, b.weights = l.AppendBag(b.ids, b.weights, w)
		b.flush(bag, &s.tagInputs)
		if w.Vector != noVector {
			b.add(w.Vector)
			b.flush(vector, &s.Vectors.Rows)
		}
	}
	return input
}

// recur runs a recurrent layer over a.quantized, and returns each word's two
// states side by side. The directions take turns, so that the processor works
// on one while the other waits for its last step.
func (s *scorer) recur(layer, words int, a *activations) []float32 {
	n := s.Shape.State
	for d := range 2 {
		s.inputs[2*layer+d].apply(resize(&a.gates[d], words*3*n), &a.quantized)
		copy(resize(&a.recurrent[d], 3*n), s.recurrents[2*layer+d].bias)
	}
	// A row of zeros at either end is the state before the first step.
	states := resize(&a.states, (words+2)*2*n)
	clear(states[:2*n])
	clear(states[(words+1)*2*n:])
	state := func(word, d int) []float32 { return states[(2*(word+1)+d)*n:][:n] }
	for step := range words {
		at := [2]int{step, words - 1 - step}
		for d, word := range at {
			kernel.GRUStep(state(word, d), a.gates[d][word*3*n:][:3*n], a.recurrent[d], state(word-1+2*d, d))
		}
		if step == words-1 {
			break
		}
		for d, word := range at {
			a.state.Quantize(state(word, d), 1, n)
			s.recurrents[2*layer+d].apply(a.recurrent[d], &a.state)
		}
	}
	return states[2*n : (words+1)*2*n]
}
