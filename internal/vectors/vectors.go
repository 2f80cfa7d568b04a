// Package vectors stores word vectors as int8 rows, and searches them.
package vectors

import (
	"slices"

	"github.com/stemma-nlp/stemma/internal/flat"
	"github.com/stemma-nlp/stemma/internal/kernel"
)

// A Table holds vectors of unit length. It is safe for concurrent use, and
// its zero value is empty.
type Table struct {
	dim    int
	rows   []int8
	scales []float32
}

// A Vector is Values times Scale.
type Vector struct {
	Values []int8
	Scale  float32
}

// Round sets v to the nearest Vector to values, reusing its memory.
func (v *Vector) Round(values []float32) {
	v.Values = slices.Grow(v.Values[:0], len(values))[:len(values)]
	v.Scale = kernel.QuantizeRow(v.Values, values)
}

// Expand writes v into dst, multiplied by a factor.
func (v Vector) Expand(dst []float32, factor float32) {
	factor *= v.Scale
	for i, value := range v.Values {
		dst[i] = float32(value) * factor
	}
}

// Dot returns the dot product, which for vectors of a Table is their cosine.
func (v Vector) Dot(w Vector) float32 {
	var dot [1]int32
	kernel.DotInt8Rows(dot[:], v.Values, w.Values)
	return float32(dot[0]) * v.Scale * w.Scale
}

// Append adds a vector. All have the length of the first.
func (t *Table) Append(values []float32) {
	var v Vector
	v.Round(values)
	t.dim, t.rows, t.scales = len(values), append(t.rows, v.Values...), append(t.scales, v.Scale)
}

// Write appends t to w.
func (t *Table) Write(w *flat.Writer) {
	flat.Put(w, t.rows)
	flat.Put(w, t.scales)
}

// Read returns a view of the next table in r.
func Read(r *flat.Reader) Table {
	t := Table{rows: flat.Get[int8](r), scales: flat.Get[float32](r)}
	t.dim = len(t.rows) / max(t.Len(), 1)
	if !r.Check(t.dim*t.Len() == len(t.rows) && (t.dim > 0 || t.Len() == 0), "the vectors differ in length") {
		return Table{}
	}
	return t
}

// Len returns the number of vectors.
func (t *Table) Len() int { return len(t.scales) }

// Dim returns the length of each.
func (t *Table) Dim() int { return t.dim }

// At returns vector i, without copying it.
func (t *Table) At(i int) Vector { return Vector{t.rows[i*t.dim : (i+1)*t.dim], t.scales[i]} }

// A Neighbour is a vector and its dot product with a query.
type Neighbour struct {
	Row int
	Dot float32
}

// scanRows are compared with the query in one call of the kernel.
const scanRows = 256

// Nearest fills best, up to its capacity, with the vectors from first to end-1
// that have the largest dot product with query and that accept allows, best
// first. accept is asked only about those that would get in.
func (t *Table) Nearest(best []Neighbour, query Vector, first, end int, accept func(row int) bool) []Neighbour {
	best = best[:0]
	var dots [scanRows]int32
	for ; first < end; first += scanRows {
		count := min(scanRows, end-first)
		kernel.DotInt8Rows(dots[:count], query.Values, t.rows[first*t.dim:(first+count)*t.dim])
		for i, scale := range t.scales[first : first+count] {
			dot := float32(dots[i]) * query.Scale * scale
			if len(best) == cap(best) && dot <= best[len(best)-1].Dot || !accept(first+i) {
				continue
			}
			best = best[:min(len(best)+1, cap(best))]
			at := len(best) - 1
			for ; at > 0 && best[at-1].Dot < dot; at-- {
				best[at] = best[at-1]
			}
			best[at] = Neighbour{first + i, dot}
		}
	}
	return best
}
