package tag

import (
	"math/rand/v2"

	"github.com/stemma-nlp/stemma/internal/kernel"
)

// A timetable orders the words of a batch by step, so that one step of all its
// sentences is one matrix product.
type timetable struct {
	// steps holds the number of sentences that are still running at each step.
	steps []int
	// words holds, for each direction, the word at each place of the order.
	words [2][]int
}

// set takes the lengths of the sentences, longest first.
func (t *timetable) set(lengths []int) {
	t.steps, t.words[0], t.words[1] = t.steps[:0], t.words[0][:0], t.words[1][:0]
	for step := range lengths[0] {
		start, running := 0, 0
		for ; running < len(lengths) && step < lengths[running]; running++ {
			end := start + lengths[running]
			t.words[0], t.words[1] = append(t.words[0], start+step), append(t.words[1], end-1-step)
			start = end
		}
		t.steps = append(t.steps, running)
	}
}

// A gru is one direction of a recurrent layer. Its matrices are in the order of
// the timetable.
type gru struct {
	input, recurrent dense
	direction        int

	x, gates, projected, previous, states matrix
	dx, dStates                           matrix
	// discarded takes the gradient of the state before the first step.
	discarded []float32
}

func newGRU(inputs, state, direction int, rng *rand.Rand) *gru {
	return &gru{input: newDense(inputs, 3*state, rng), recurrent: newDense(state, 3*state, rng), direction: direction, discarded: make([]float32, state)}
}

// forward writes each word's state into its half of the word's row of out.
func (g *gru) forward(out, in *matrix, t *timetable) {
	words, n := t.words[g.direction], len(g.discarded)
	g.x.resize(len(words), in.width)
	for i, word := range words {
		copy(g.x.row(i), in.row(word))
	}
	g.gates.resize(len(words), 3*n)
	g.projected.resize(len(words), 3*n)
	g.previous.reset(len(words), n)
	g.states.resize(len(words), n)
	g.input.forward(g.gates.data, g.x.data)
	at := 0
	for step, running := range t.steps {
		if step > 0 {
			copy(g.previous.rows(at, running), g.states.rows(at-t.steps[step-1], running))
		}
		g.recurrent.forward(g.projected.rows(at, running), g.previous.rows(at, running))
		for range running {
			kernel.GRUStep(g.states.row(at), g.gates.row(at), g.projected.row(at), g.previous.row(at))
			copy(out.row(words[at])[g.direction*n:], g.states.row(at))
			at++
		}
	}
}

// backward adds to the gradients of the weights and of the last forward's input.
func (g *gru) backward(dIn, dOut *matrix, t *timetable) {
	words, n := t.words[g.direction], len(g.discarded)
	g.dStates.resize(len(words), n)
	for i, word := range words {
		copy(g.dStates.row(i), dOut.row(word)[g.direction*n:])
	}
	at := len(words)
	for step := len(t.steps) - 1; step >= 0; step-- {
		running := t.steps[step]
		at -= running
		for i := at; i < at+running; i++ {
			dPrevious := g.discarded
			if step > 0 {
				dPrevious = g.dStates.row(i - t.steps[step-1])
			}
			kernel.GRUStepGrad(dPrevious, g.gates.row(i), g.projected.row(i), g.previous.row(i), g.dStates.row(i))
		}
		if step > 0 {
			g.recurrent.passBack(g.dStates.rows(at-t.steps[step-1], running), g.projected.rows(at, running))
		}
	}
	g.recurrent.learn(g.previous.data, g.projected.data)
	g.input.learn(g.x.data, g.gates.data)
	g.dx.reset(len(words), dIn.width)
	g.input.passBack(g.dx.data, g.gates.data)
	for i, word := range words {
		add(dIn.row(word), g.dx.row(i))
	}
}
