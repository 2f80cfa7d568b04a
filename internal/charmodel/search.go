package charmodel

import (
	"cmp"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/stemma-nlp/stemma/internal/nn"
	"github.com/stemma-nlp/stemma/internal/trie"
)

// Limits shape a search. Costs are negated log-probabilities.
type Limits struct {
	// Top is the most outputs to find.
	Top int
	// Beam is the most paths of one length to follow. Zero means twice Top, and at least four.
	Beam int
	// Margin stops the search at outputs that cost this much more than the best.
	Margin float32
	// MaxCost, unless it is zero, stops the search at outputs that cost more.
	MaxCost float32
	// Depth is the most that one action may cost, unless it is the best one.
	Depth float32
	// Words, if not nil, holds the known words. An output outside it costs
	// UnknownPenalty more; with Forbidden, only known words are found.
	Words          *trie.Trie
	UnknownPenalty float32
}

// Forbidden is the UnknownPenalty that keeps a search inside its trie.
const Forbidden = math.MaxFloat32

// maxGrowth is how many more actions than twice its input's length a path may
// have before it can no longer insert.
const maxGrowth = 40

// A hypothesis is a path of actions.
type hypothesis struct {
	// cost includes the penalty of an unknown word.
	cost, logProb float32
	// parent is the place of the hypothesis before this one in searcher.expanded,
	// and of the decoder's state after it in searcher.states.
	parent int32
	action Action
	// read counts the input's letters, offset its bytes, and length the actions.
	read, offset, length int32
	// known reports that the trie has the path's output so far, at prefix. Most
	// hypotheses are never looked at again, so the last action is only applied
	// to these and to the counts of input, which settled records, when one is.
	known, settled bool
	prefix         trie.State
}

// A frontier is the state of one query's search.
type frontier struct {
	// open is a binary heap, cheapest first.
	open []hypothesis
	// next is the hypothesis to expand.
	next hypothesis
	// bound is the cost past which nothing is wanted.
	bound float32
	// followed counts the expanded hypotheses of each length.
	followed []int32
	// script holds the only actions allowed, if it is not nil.
	script []Action
}

// A searcher finds shortest paths through the decoder's actions, as Dijkstra
// does: costs never fall along a path, so outputs are found best first, and a
// sure word takes one step for each of its actions. Limiting the paths of each
// length bounds the work on an unsure one (Meister, Vieira and Cotterell 2020).
type searcher struct {
	model    *Model
	encoding encoding
	decoder  *nn.Runner

	queries   []Query
	limits    Limits
	frontiers []frontier
	active    []int
	tags      []float32
	expanded  []hypothesis
	states    []float32
	spelling  []byte
}

func (s *searcher) search(queries []Query, limits Limits, forced bool, outputs [][]Output) {
	s.start(queries, limits, forced)
	for len(s.active) > 0 {
		scores := s.step()
		first := len(s.expanded) - scores.Rows
		still := s.active[:0]
		for row, q := range s.active {
			s.expand(q, int32(first+row), scores.Row(row))
			if s.advance(q, &outputs[q]) {
				still = append(still, q)
			}
		}
		s.active = still
	}
	s.queries = nil
}

func (s *searcher) start(queries []Query, limits Limits, forced bool) {
	m := s.model
	limits.Beam = cmp.Or(limits.Beam, max(2*limits.Top, 4))
	s.queries, s.limits, s.active = queries, limits, s.active[:0]
	s.encoding.encode(&m.Spec, queries)
	// Place 0 stands before every path, and has the decoder's first state.
	s.expanded = append(s.expanded[:0], hypothesis{})
	s.states = append(s.states[:0], make([]float32, m.DecoderWidth)...)
	s.tags = slices.Grow(s.tags[:0], len(queries)*len(m.Tags))[:len(queries)*len(m.Tags)]
	s.frontiers = slices.Grow(s.frontiers[:0], len(queries))[:len(queries)]
	for q, query := range queries {
		m.SetTags(s.tags[q*len(m.Tags):(q+1)*len(m.Tags)], query.Tags)
		f := &s.frontiers[q]
		*f = frontier{open: f.open[:0], followed: append(f.followed[:0], 1, 0), bound: cmp.Or(limits.MaxCost, Forbidden/2)}
		if limits.Words != nil {
			f.next.known, f.next.prefix = true, limits.Words.Root()
		}
		ok := true
		if forced {
			f.script, ok = m.Script(query.Word, query.Target)
		}
		if ok {
			s.active = append(s.active, q)
		}
	}
}

// step runs the decoder on each active query's next hypothesis, and returns
// the log-probabilities of the actions after it.
func (s *searcher) step() *nn.Matrix {
	r := s.decoder
	r.Resize(len(s.active))
	actions, tags, state := r.Input(decoderAction).Index, r.Input(decoderTags), r.Input(decoderState)
	forward, backward := r.Input(decoderForward), r.Input(decoderBackward)
	for row, q := range s.active {
		h := &s.frontiers[q].next
		letter := s.encoding.starts[q] + int(h.read)
		actions[row] = h.action
		copy(forward.Row(row), s.encoding.forward.Row(letter))
		copy(backward.Row(row), s.encoding.backward.Row(letter))
		copy(tags.Row(row), s.tags[q*tags.Width:])
		copy(state.Row(row), s.states[int(h.parent)*state.Width:])
		s.expanded = append(s.expanded, *h)
	}
	r.Run()
	s.states = append(s.states, r.Output(decoderNextState).Data...)
	return r.Output(decoderScores)
}

// expand opens the hypotheses that follow the one at a place in s.expanded.
func (s *searcher) expand(q int, place int32, scores []float32) {
	f := &s.frontiers[q]
	if f.script != nil {
		a := f.script[f.next.length]
		f.extend(place, a, scores[a])
		return
	}
	word, h := s.queries[q].Word, &f.next
	// An action that is not possible here would use up the best one's exemption.
	if int(h.offset) == len(word) {
		scores[Copy], scores[Delete] = -Forbidden, -Forbidden
	} else {
		scores[End] = -Forbidden
	}
	if int(h.length) > 2*len(word)+maxGrowth {
		scores = scores[:firstInsert]
	}
	floor, opened := -s.limits.Depth, false
	for a, score := range scores {
		if score >= floor {
			f.extend(place, Action(a), score)
			opened = true
		}
	}
	if !opened {
		best := max(slices.Index(scores, slices.Max(scores)), 0)
		f.extend(place, Action(best), scores[best])
	}
}

// extend puts the next hypothesis, followed by an action, on the heap.
func (f *frontier) extend(parent int32, a Action, logProb float32) {
	// A NaN from a damaged model fails this test.
	if cost := f.next.cost - logProb; cost <= f.bound {
		h := f.next
		h.cost, h.logProb, h.parent, h.action, h.length, h.settled = cost, h.logProb+logProb, parent, a, h.length+1, false
		f.push(h)
	}
}

// settle applies a hypothesis's last action. It reports whether that left the
// trie, which raises the cost.
func (s *searcher) settle(h *hypothesis, word string) (penalised bool) {
	rest := word[h.offset:]
	if h.settled = true; h.action == Copy || h.action == Delete {
		_, size := utf8.DecodeRuneInString(rest)
		h.read, h.offset = h.read+1, h.offset+int32(size)
	}
	if !h.known {
		return false
	}
	if h.action == End {
		_, h.known = s.limits.Words.ID(h.prefix)
	}
	var letter [utf8.UTFMax]byte
	for _, b := range s.model.written(letter[:0], h.action, rest) {
		if h.prefix, h.known = s.limits.Words.Step(h.prefix, b); !h.known {
			break
		}
	}
	if !h.known {
		h.cost += s.limits.UnknownPenalty
	}
	return !h.known
}

// advance collects finished hypotheses until the cheapest needs expanding. It
// reports false when the query is done.
func (s *searcher) advance(q int, outputs *[]Output) bool {
	f, input := &s.frontiers[q], s.queries[q].Word
	for len(f.open) > 0 && f.open[0].cost <= f.bound {
		h := f.pop()
		if h.action != End && int(f.followed[h.length]) >= s.limits.Beam {
			continue
		}
		if !h.settled && s.settle(&h, input) {
			if h.cost <= f.bound {
				f.push(h)
			}
			continue
		}
		if h.action != End {
			if f.followed[h.length]++; int(h.length)+1 == len(f.followed) {
				f.followed = append(f.followed, 0)
			}
			f.next = h
			return true
		}
		// Several paths can spell one word, and the first is its best.
		word := s.spell(input, h)
		if len(word) == 0 || slices.ContainsFunc(*outputs, func(o Output) bool { return o.Word == string(word) }) {
			continue
		}
		*outputs = append(*outputs, Output{Word: string(word), LogProb: h.logProb, Known: h.known})
		if len(*outputs) >= s.limits.Top {
			break
		}
		f.bound = min(f.bound, h.cost+s.limits.Margin)
	}
	return false
}

// spell returns what a path writes. It is valid until the next call.
func (s *searcher) spell(word string, h hypothesis) []byte {
	s.spelling = s.spelling[:0]
	for ; h.length > 0; h = s.expanded[h.parent] {
		start := len(s.spelling)
		s.spelling = s.model.written(s.spelling, h.action, word[s.expanded[h.parent].offset:])
		slices.Reverse(s.spelling[start:])
	}
	slices.Reverse(s.spelling)
	return s.spelling
}
