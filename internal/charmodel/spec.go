// Package charmodel is the character sequence-to-sequence model: a transducer
// with hard monotonic attention (Aharoni and Goldberg 2017; Makarov and
// Clematide 2018). A bidirectional GRU reads the word. A GRU decoder attends
// to one letter at a time, and copies it, deletes it, inserts a letter before
// it, or ends. Copying is one action whatever the letter, so the model learns
// from few examples and keeps the stem of a word that it has never seen.
package charmodel

import (
	"math/rand/v2"
	"slices"
	"unicode/utf8"

	"github.com/stemma-nlp/stemma/internal/nn"
)

// An Action is one step of the decoder. From firstInsert on, actions insert
// the letters of Spec.Inserts.
type Action = int32

// The actions that insert nothing. End also stands before the first action.
const (
	End Action = iota
	Copy
	Delete
	firstInsert
)

// The encoder's symbols. From firstLetter on they are those of Spec.Letters.
const (
	// Boundary follows each word.
	Boundary int32 = iota
	// Unknown stands for a letter that training did not see.
	Unknown
	firstLetter
)

// The inputs and outputs of the two graphs, in order.
const (
	encoderForwardSymbol, encoderBackwardSymbol, encoderForwardState, encoderBackwardState = 0, 1, 2, 3

	decoderAction, decoderForward, decoderBackward, decoderTags, decoderState = 0, 1, 2, 3, 4
	decoderNextState, decoderScores                                           = 0, 1
)

// A Spec is what a model needs beside its weights.
type Spec struct {
	// Letters can be read and Inserts written; Tags say what to turn a word
	// into. Each is sorted.
	Letters []rune   `json:"letters"`
	Inserts []rune   `json:"inserts"`
	Tags    []string `json:"tags"`
	// EncoderWidth is the state of one direction.
	EncoderWidth int `json:"encoder_width"`
	DecoderWidth int `json:"decoder_width"`
}

func (s *Spec) symbols() int { return int(firstLetter) + len(s.Letters) }

// Actions returns the number of actions.
func (s *Spec) Actions() int { return int(firstInsert) + len(s.Inserts) }

// AppendSymbols appends the encoder's symbols for word, Boundary included.
func (s *Spec) AppendSymbols(dst []int32, word string) []int32 {
	for _, r := range word {
		symbol := Unknown
		if i, ok := slices.BinarySearch(s.Letters, r); ok {
			symbol = firstLetter + int32(i)
		}
		dst = append(dst, symbol)
	}
	return append(dst, Boundary)
}

// SetTags writes tags into row, which has one element for each of s.Tags. It
// ignores those that training did not see.
func (s *Spec) SetTags(row []float32, tags []string) {
	clear(row)
	for _, tag := range tags {
		if i, ok := slices.BinarySearch(s.Tags, tag); ok {
			row[i] = 1
		}
	}
}

// Script returns the actions that training teaches for a pair. It reports
// false when the target needs a letter that the model cannot insert.
func (s *Spec) Script(source, target string) ([]Action, bool) {
	var script []Action
	for _, e := range Align(source, target) {
		if e.Action == firstInsert {
			i, ok := slices.BinarySearch(s.Inserts, e.Letter)
			if !ok {
				return nil, false
			}
			e.Action += Action(i)
		}
		script = append(script, e.Action)
	}
	return append(script, End), true
}

// written returns what an action writes when rest is still to be read.
func (s *Spec) written(dst []byte, a Action, rest string) []byte {
	switch {
	case a == Copy:
		_, size := utf8.DecodeRuneInString(rest)
		return append(dst, rest[:size]...)
	case a >= firstInsert:
		return utf8.AppendRune(dst, s.Inserts[a-firstInsert])
	}
	return dst
}

// NewGraphs returns an untrained model: one step of the encoder, in both
// directions, and one step of the decoder.
func (s *Spec) NewGraphs(rng *rand.Rand) (encoder, decoder *nn.Graph) {
	b := nn.NewBuilder(rng)
	forwardSymbol, backwardSymbol := b.Index("forward_symbol"), b.Index("backward_symbol")
	forward, backward := b.Input("forward", s.EncoderWidth), b.Input("backward", s.EncoderWidth)
	b.Output("next_forward", gru(b, b.Embed(forwardSymbol, s.symbols(), 3*s.EncoderWidth), forward))
	b.Output("next_backward", gru(b, b.Embed(backwardSymbol, s.symbols(), 3*s.EncoderWidth), backward))
	encoder = b.Graph

	b = nn.NewBuilder(rng)
	action := b.Index("action")
	forward, backward = b.Input("forward", s.EncoderWidth), b.Input("backward", s.EncoderWidth)
	tags, state := b.Input("tags", len(s.Tags)), b.Input("state", s.DecoderWidth)
	// The letter in view and the tags meet in a layer of their own, since what
	// to do at a letter depends on both at once.
	seen := b.Apply(nn.Concat, b.Apply(nn.Dropout, forward), b.Apply(nn.Dropout, backward), tags)
	view := b.Apply(nn.Relu, b.Dense(seen, s.DecoderWidth))
	gates := b.Apply(nn.Add, b.Dense(view, 3*s.DecoderWidth), b.Embed(action, s.Actions(), 3*s.DecoderWidth))
	next := gru(b, gates, state)
	b.Output("next_state", next)
	evidence := b.Apply(nn.Dropout, b.Apply(nn.Add, next, view))
	b.Output("log_probabilities", b.Apply(nn.LogSoftmax, b.Dense(evidence, s.Actions())))
	return encoder, b.Graph
}

// gru adds one step of a gated recurrent unit. A symbol's part of gates comes
// straight from a table, which saves projecting an embedding at every step.
func gru(b *nn.Builder, gates, state nn.Value) nn.Value {
	return b.Apply(nn.GRUCell, gates, b.Dense(state, b.Graph.Nodes[gates].Width), state)
}
