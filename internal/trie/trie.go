// Package trie is a set of words as a minimal automaton in one flat array. It
// numbers the words in byte order, so arrays beside it hold their data and the
// words under a prefix are one range of numbers.
//
// A node is a run of uint32: the arc count times two, plus one if a word ends
// here; the number of words at and below the node; the arcs' bytes, four to an
// element; and for each arc its target's offset and the number of the node's
// words that come before it. Targets precede their node, and the last element
// of the array is the root's offset.
//
// No method panics or loops on a damaged array, so loading needs no pass over it.
package trie

import (
	"iter"
	"math/bits"

	"github.com/stemma-nlp/stemma/internal/flat"
)

const headerLen = 2

// A Trie is immutable and safe for concurrent use. The zero value is empty.
type Trie struct{ nodes []uint32 }

// A State is a prefix of one or more words.
type State struct {
	node uint32
	// first is the number of the first word with this prefix.
	first uint32
}

// Read returns a view of the next trie in r.
func Read(r *flat.Reader) Trie { return Trie{flat.Get[uint32](r)} }

// Write appends t to w.
func (t Trie) Write(w *flat.Writer) { flat.Put(w, t.nodes) }

// Root returns the empty prefix.
func (t Trie) Root() State {
	if len(t.nodes) == 0 {
		return State{}
	}
	return State{node: t.nodes[len(t.nodes)-1]}
}

// Len returns the number of words.
func (t Trie) Len() int {
	_, end := t.Range(t.Root())
	return end
}

// arcs returns the packed bytes of a node's arcs, and their pairs of target
// and words before.
func (t Trie) arcs(node uint32) (labels, targets []uint32) {
	start := uint64(node) + headerLen
	if start > uint64(len(t.nodes)) {
		return nil, nil
	}
	count := uint64(t.nodes[node] >> 1)
	middle := start + (count+3)/4
	if middle+2*count > uint64(len(t.nodes)) {
		return nil, nil
	}
	return t.nodes[start:middle], t.nodes[middle : middle+2*count]
}

// Step extends s by one byte. It reports false when no word starts that way.
func (t Trie) Step(s State, b byte) (State, bool) {
	nodes, labels := t.nodes, uint64(s.node)+headerLen
	if labels >= uint64(len(nodes)) {
		return State{}, false
	}
	count, pattern := uint64(nodes[s.node]>>1), uint64(b)*0x0101010101010101
	targets := labels + (count+3)/4
	if targets+2*count > uint64(len(nodes)) {
		return State{}, false
	}
	// Eight labels at a time, which is all that most nodes have. What follows the
	// last label may match too, but then lies past count.
	for first := uint64(0); first < count; first += 8 {
		at := labels + first/4
		// The lowest zero byte of x is the arc that matches.
		x := (uint64(nodes[at]) | uint64(nodes[at+1])<<32) ^ pattern
		if zeros := (x - 0x0101010101010101) &^ x & 0x8080808080808080; zeros != 0 {
			arc := first + uint64(bits.TrailingZeros64(zeros)/8)
			if arc >= count {
				break
			}
			return State{nodes[targets+2*arc], s.first + nodes[targets+2*arc+1]}, true
		}
	}
	return State{}, false
}

// Walk extends s by the bytes of suffix.
func (t Trie) Walk(s State, suffix string) (State, bool) {
	for i := range len(suffix) {
		var ok bool
		if s, ok = t.Step(s, suffix[i]); !ok {
			return State{}, false
		}
	}
	return s, true
}

// Next yields each byte that extends s, in order, with the state it leads to.
func (t Trie) Next(s State) iter.Seq2[byte, State] {
	return func(yield func(byte, State) bool) {
		labels, targets := t.arcs(s.node)
		for i := range len(targets) / 2 {
			next := State{targets[2*i], s.first + targets[2*i+1]}
			if next.node >= s.node || !yield(byte(labels[i/4]>>(8*(i%4))), next) {
				return
			}
		}
	}
}

// ID returns the number of the word that s spells, if it spells a whole word.
// Only a damaged trie gives a number of Len or more.
func (t Trie) ID(s State) (int, bool) {
	return int(s.first), uint64(s.node) < uint64(len(t.nodes)) && t.nodes[s.node]&1 != 0
}

// Range returns the numbers of the words that start with s: first to end-1.
func (t Trie) Range(s State) (first, end int) {
	if uint64(s.node)+1 >= uint64(len(t.nodes)) {
		return 0, 0
	}
	return int(s.first), int(s.first) + int(t.nodes[s.node+1])
}

// Find returns the number of word.
func (t Trie) Find(word string) (int, bool) { return t.FindFrom(Path{t.Root()}, 0, word) }

// A Path holds the states of a word's prefixes, by their lengths, for as long as
// some word of the trie starts with them.
type Path []State

// Trace returns the path of word, in the memory of buffer.
func (t Trie) Trace(buffer Path, word string) Path {
	s, path := t.Root(), append(buffer[:0], t.Root())
	for i := range len(word) {
		var ok bool
		if s, ok = t.Step(s, word[i]); !ok {
			break
		}
		path = append(path, s)
	}
	return path
}

// FindFrom returns the number of the word that is the first n bytes of a traced
// word and then suffix.
func (t Trie) FindFrom(path Path, n int, suffix string) (int, bool) {
	if n >= len(path) {
		return 0, false
	}
	s, ok := t.Walk(path[n], suffix)
	if !ok {
		return 0, false
	}
	return t.ID(s)
}

// AppendWord appends word number id to dst. The id must be below Len.
func (t Trie) AppendWord(dst []byte, id int) []byte {
	for s := t.Root(); ; {
		if at, ok := t.ID(s); ok && at == id {
			return dst
		}
		from, label := s, byte(0)
		for b, next := range t.Next(from) {
			if int(next.first) > id {
				break
			}
			s, label = next, b
		}
		if s == from {
			return dst
		}
		dst = append(dst, label)
	}
}

// Word returns word number id.
func (t Trie) Word(id int) string { return string(t.AppendWord(make([]byte, 0, 32), id)) }
