package charmodel

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/stemma-nlp/stemma/internal/nn"
	_ "github.com/stemma-nlp/stemma/internal/seeded"
	"github.com/stemma-nlp/stemma/internal/trie"
)

// untrained has flat probabilities, the hardest case for a best-first search.
func untrained() *Model {
	w := Weights{Spec: Spec{Letters: []rune("abž"), Inserts: []rune("až"), Tags: []string{"X", "Y"}, EncoderWidth: 8, DecoderWidth: 8}}
	w.Encoder, w.Decoder = w.NewGraphs(rand.New(rand.NewPCG(1, 0)))
	return w.Compile(nn.Int8)
}

var words = rapid.StringOfN(rapid.RuneFrom([]rune("abcž")), 1, 5, -1)

func TestAlignSpellsTheTarget(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		source, target := words.Draw(t, "source"), words.Draw(t, "target")
		var read, written strings.Builder
		for _, e := range Align(source, target) {
			if !e.Inserts() {
				read.WriteRune(e.Letter)
			}
			if e.Action != Delete {
				written.WriteRune(e.Letter)
			}
		}
		if read.String() != source || written.String() != target {
			t.Fatalf("the edits turn %q into %q", read.String(), written.String())
		}
	})
}

func TestSearchIgnoresItsBatch(t *testing.T) {
	m := untrained()
	rapid.Check(t, func(t *rapid.T) {
		var queries []Query
		for _, word := range rapid.SliceOfN(words, 1, 4).Draw(t, "words") {
			queries = append(queries, Query{Word: word, Tags: []string{m.Tags[len(word)%2]}})
		}
		limits := Limits{Top: 2, Margin: 5, Depth: 5}
		for i, together := range m.Search(queries, limits) {
			if alone := m.Search(queries[i:i+1], limits)[0]; !reflect.DeepEqual(together, alone) {
				t.Fatalf("%v: in a batch %v, alone %v", queries[i], together, alone)
			}
		}
	})
}

func TestSearchFindsTheShortestPaths(t *testing.T) {
	m := untrained()
	known, targets := trie.Build([]string{"a", "aa", "až", "ž", "ža", "bb"})
	outputs := m.Search([]Query{{Word: "a"}}, Limits{Top: 10, Margin: 100, Depth: 100, Words: &known, UnknownPenalty: Forbidden})[0]
	if len(outputs) != len(targets)-1 {
		t.Fatalf("got %v, want every known word but bb, which cannot be spelled", outputs)
	}
	for i, o := range outputs {
		// Score follows one path, and the search must find one at least as good.
		taught := m.Score([]Query{{Word: "a", Target: o.Word}})[0]
		if !o.Known || !slices.Contains(targets, o.Word) || o.LogProb < taught || i > 0 && o.LogProb > outputs[i-1].LogProb {
			t.Errorf("output %d of %v is unknown, out of order or worse than %g", i, outputs, taught)
		}
	}
	if got := m.Score([]Query{{Word: "a", Target: "bb"}})[0]; got != Floor {
		t.Errorf("an output that cannot be spelled scores %g", got)
	}
}
