package vectors

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/stemma-nlp/stemma/internal/flat"
	_ "github.com/stemma-nlp/stemma/internal/seeded"
)

func TestNearestAgreesWithSorting(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	var built Table
	for range 700 {
		values := make([]float32, 40)
		for i := range values {
			values[i] = float32(rng.NormFloat64())
		}
		built.Append(values)
	}
	var w flat.Writer
	built.Write(&w)
	table := Read(flat.NewReader(w.Bytes()))

	rapid.Check(t, func(t *rapid.T) {
		first, end := rapid.IntRange(0, 700).Draw(t, "first"), rapid.IntRange(0, 700).Draw(t, "end")
		count, query := rapid.IntRange(1, 6).Draw(t, "count"), table.At(rapid.IntRange(0, 699).Draw(t, "query"))
		even := func(row int) bool { return row%2 == 0 }
		var want []Neighbour
		for row := first; row < end; row++ {
			if even(row) {
				want = append(want, Neighbour{row, query.Dot(table.At(row))})
			}
		}
		slices.SortStableFunc(want, func(a, b Neighbour) int { return cmp.Compare(b.Dot, a.Dot) })
		want = want[:min(count, len(want))]
		if got := table.Nearest(make([]Neighbour, count), query, first, end, even); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}
