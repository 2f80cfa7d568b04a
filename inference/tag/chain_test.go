package tag

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/stemma-nlp/stemma/internal/linear"
	_ "github.com/stemma-nlp/stemma/internal/seeded"
)

// marginalsOfPaths adds up every path through c.
func marginalsOfPaths(c *Chain) []float64 {
	sums := make([]float64, len(c.Potentials))
	var total float64
	var walk func(word, left, firstEdge int, used []int)
	walk = func(word, left, firstEdge int, used []int) {
		if word == len(c.Starts)-1 {
			weight := 1.0
			for _, k := range used {
				weight *= float64(c.Potentials[k])
			}
			for _, k := range used {
				sums[k] += weight
			}
			total += weight
			return
		}
		nodes := len(c.Of(word))
		for right := range nodes {
			next, edges := append(slices.Clone(used), int(c.Starts[word])+right), 0
			if word > 0 && len(c.Of(word-1))*nodes > 1 {
				next, edges = append(next, firstEdge+left*nodes+right), len(c.Of(word-1))*nodes
			}
			walk(word+1, right, firstEdge+edges, next)
		}
	}
	walk(0, 0, len(c.Nodes), nil)
	for k := range sums {
		sums[k] /= total
	}
	return sums
}

func TestMarginalsAgreeWithAllPaths(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c, edges := Chain{Starts: []int32{0}}, 0
		sizes := rapid.SliceOfN(rapid.IntRange(1, 3), 1, 5).Draw(t, "nodes of each word")
		for i, size := range sizes {
			c.Nodes = append(c.Nodes, make([]Node, size)...)
			c.Starts = append(c.Starts, int32(len(c.Nodes)))
			if i > 0 && size*sizes[i-1] > 1 {
				edges += size * sizes[i-1]
			}
		}
		c.Potentials = rapid.SliceOfN(rapid.Float32Range(0.001, 50), len(c.Nodes)+edges, len(c.Nodes)+edges).Draw(t, "potentials")
		got := c.Marginals(nil)
		for k, want := range marginalsOfPaths(&c) {
			if math.Abs(float64(got[k])-want) > 1e-4 {
				t.Fatalf("marginal %d is %v, want %v", k, got[k], want)
			}
		}
	})
}

func TestPruneKeepsTheBestWithinTheBeam(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		scores := rapid.SliceOfN(rapid.Float32Range(-10, 10), 1, 20).Draw(t, "scores")
		var c Chain
		c.Prune(&Lattice{Words: []Word{{End: int32(len(scores))}}}, scores, nil)
		want := slices.Sorted(slices.Values(scores))
		slices.Reverse(want)
		want = slices.DeleteFunc(want[:min(len(want), maxNodes)], func(s float32) bool { return s < slices.Max(scores)-beam })
		var got []float32
		for _, n := range c.Of(0) {
			got = append(got, scores[n.Reading])
		}
		if !slices.Equal(got, want) {
			t.Fatalf("kept %v, want %v", got, want)
		}
	})
}

func TestIndexFindsItsFeaturesOnly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.SliceOfNDistinct(rapid.String(), 1, 60, rapid.ID).Draw(t, "words")
		var features []linear.Feature
		for _, w := range words[1:] {
			features = append(features, WordFeature(w))
		}
		index := NewIndex(features)
		for i, w := range words {
			if got, ok := index.Find(WordFeature(w)); ok != (i > 0) || ok && int(got) != i-1 {
				t.Fatalf("Find(%q) = %d, %t for word %d", w, got, ok, i)
			}
		}
	})
}

func TestAgreementTellsEachFeatureApart(t *testing.T) {
	// Each of four features is shared, differs, or is missing on one side.
	pairs := [][2]uint64{{0b011, 0b110}, {0b001, 1 << 14}, {0b001, 0}}
	seen := map[uint32]bool{}
	for combination := range 81 {
		var a, b traits
		for lane, rest := 0, combination; lane < len(agreeing); lane, rest = lane+1, rest/3 {
			a.values |= pairs[rest%3][0] << (lane * laneBits)
			b.values |= pairs[rest%3][1] << (lane * laneBits)
		}
		seen[agreementOf(&a, &b)] = true
	}
	if len(seen) != 81 {
		t.Errorf("81 kinds of agreement have %d patterns", len(seen))
	}
}
