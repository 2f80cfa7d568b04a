// Package charmodel trains the character model.
package charmodel

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/stemma-nlp/stemma/internal/charmodel"
	"github.com/stemma-nlp/stemma/internal/train"
	"github.com/stemma-nlp/stemma/internal/train/grad"
)

// An Example is a word, tags that say what to turn it into, and the result.
type Example = charmodel.Query

// A Config sizes a model and its training.
type Config struct {
	// EncoderWidth and DecoderWidth run fastest as multiples of 16.
	EncoderWidth, DecoderWidth int
	Epochs, BatchSize          int
	Rate, WeightDecay          float64
	// Dropout is the share of hidden units that training zeroes, and
	// LetterDropout the share of letters that it hides.
	Dropout, LetterDropout float32
	Seed                   uint64
	Progress               train.Progress
}

// A lesson is an example as the model sees it.
type lesson struct {
	symbols []int32
	script  []charmodel.Action
	tags    []string
}

// Train fits a model to examples. The same examples and Config give the same model.
func Train(ctx context.Context, examples []Example, c Config) (*charmodel.Weights, error) {
	w := &charmodel.Weights{Spec: newSpec(examples, c)}
	if len(w.Tags) == 0 {
		return nil, errors.New("the character model needs examples with tags")
	}
	lessons := make([]lesson, len(examples))
	for i, e := range examples {
		script, _ := w.Script(e.Word, e.Target)
		lessons[i] = lesson{w.AppendSymbols(nil, e.Word), script, e.Tags}
	}
	rng := rand.New(rand.NewPCG(c.Seed, 0))
	w.Encoder, w.Decoder = w.NewGraphs(rng)
	t := trainer{Weights: w, tape: grad.NewTape(rng, c.Dropout, w.Encoder, w.Decoder), rng: rng, letterDropout: c.LetterDropout}
	return w, grad.Fit(ctx, t.tape, lessons, grad.Plan{
		Epochs: c.Epochs, BatchSize: c.BatchSize, Rate: c.Rate, Decay: c.WeightDecay,
		Done: func(epochs int) { c.Progress.Report("character model", epochs, c.Epochs) },
	}, t.teach)
}

func newSpec(examples []Example, c Config) charmodel.Spec {
	letters, inserts, tags := map[rune]bool{}, map[rune]bool{}, map[string]bool{}
	for _, e := range examples {
		for _, edit := range charmodel.Align(e.Word, e.Target) {
			if edit.Inserts() {
				inserts[edit.Letter] = true
			} else {
				letters[edit.Letter] = true
			}
		}
		for _, tag := range e.Tags {
			tags[tag] = true
		}
	}
	return charmodel.Spec{
		Letters: slices.Sorted(maps.Keys(letters)), Inserts: slices.Sorted(maps.Keys(inserts)), Tags: slices.Sorted(maps.Keys(tags)),
		EncoderWidth: c.EncoderWidth, DecoderWidth: c.DecoderWidth,
	}
}

type trainer struct {
	*charmodel.Weights
	tape          *grad.Tape
	rng           *rand.Rand
	letterDropout float32
}

// longestFirst orders a batch by some length, so that the rows still running
// at any step are the first ones. running[step] counts them.
func longestFirst(batch []lesson, length func(lesson) int) (order, running []int) {
	order = make([]int, len(batch))
	for i, l := range batch {
		order[i] = i
		for step := range length(l) {
			if step == len(running) {
				running = append(running, 0)
			}
			running[step]++
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(length(batch[b]), length(batch[a])) })
	return order, running
}

// encode returns the encoder's states after each step, and each lesson's row in them.
func (t *trainer) encode(batch []lesson) (states [][]grad.Var, rowOf []int) {
	order, running := longestFirst(batch, func(l lesson) int { return len(l.symbols) })
	rowOf = make([]int, len(batch))
	seen := make([][]int32, len(batch))
	for row, i := range order {
		rowOf[i], seen[row] = row, slices.Clone(batch[i].symbols)
		for j := range len(seen[row]) - 1 {
			if t.rng.Float32() < t.letterDropout {
				seen[row][j] = charmodel.Unknown
			}
		}
	}
	zero := t.tape.Constant(len(batch), t.EncoderWidth)
	state := []grad.Var{zero, zero}
	for step, rows := range running {
		forward, backward := make([]int32, rows), make([]int32, rows)
		for row, symbols := range seen[:rows] {
			forward[row], backward[row] = symbols[step], symbols[len(symbols)-1-step]
		}
		state = t.tape.Call(t.Encoder, grad.Indices(forward), grad.Indices(backward), state[0].Head(rows), state[1].Head(rows))
		states = append(states, state)
	}
	return states, rowOf
}

// teach runs the model along each lesson's script, and leaves on the tape the
// gradient of the scripts' negated log-probability.
func (t *trainer) teach(batch []lesson) {
	encoded, rowOf := t.encode(batch)
	order, running := longestFirst(batch, func(l lesson) int { return len(l.script) })
	tags, state := t.tape.Constant(len(batch), len(t.Tags)), t.tape.Constant(len(batch), t.DecoderWidth)
	for row, i := range order {
		t.SetTags(tags.Row(row), batch[i].tags)
	}
	read, previous := make([]int, len(batch)), make([]charmodel.Action, len(batch))
	for step, rows := range running {
		forward := t.tape.Pick(rows, t.EncoderWidth, func(row int) (*grad.Var, int) {
			return &encoded[read[row]][0], rowOf[order[row]]
		})
		backward := t.tape.Pick(rows, t.EncoderWidth, func(row int) (*grad.Var, int) {
			return &encoded[len(batch[order[row]].symbols)-1-read[row]][1], rowOf[order[row]]
		})
		out := t.tape.Call(t.Decoder, grad.Indices(previous[:rows]), forward, backward, tags.Head(rows), state.Head(rows))
		state, previous = out[0], make([]charmodel.Action, rows)
		for row, i := range order[:rows] {
			a := batch[i].script[step]
			out[1].Grad.Row(row)[a], previous[row] = -1, a
			if a == charmodel.Copy || a == charmodel.Delete {
				read[row]++
			}
		}
	}
}
