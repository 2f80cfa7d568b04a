package tag

import (
	"math/bits"

	"github.com/stemma-nlp/stemma/internal/flat"
	"github.com/stemma-nlp/stemma/internal/kernel"
	"github.com/stemma-nlp/stemma/internal/linear"
)

// An Index numbers a fixed set of features without storing them. It mistakes
// an outsider for a member about once in 2³⁰/Len look-ups.
type Index struct {
	// A slot is 0, or a feature's low bits above its number plus one.
	slots []uint32
	// numberMask covers the bits of a slot that hold the number.
	numberMask uint32
	count      int
}

// maxProbes bounds a look-up in a damaged index that has no empty slot.
const maxProbes = 1 << 10

// NewIndex numbers features in their order.
func NewIndex(features []linear.Feature) Index {
	x := indexOf(make([]uint32, len(features)*3/2+1), len(features))
	for i, f := range features {
		at := x.home(f)
		for x.slots[at] != 0 {
			at = (at + 1) % len(x.slots)
		}
		x.slots[at] = uint32(f)&^x.numberMask | uint32(i+1)
	}
	return x
}

func indexOf(slots []uint32, count int) Index {
	return Index{slots: slots, numberMask: 1<<bits.Len(uint(count)) - 1, count: count}
}

func (x *Index) home(f linear.Feature) int { return int(uint64(f) >> 32 * uint64(len(x.slots)) >> 32) }

// Len returns the number of features.
func (x *Index) Len() int { return x.count }

// Find returns the number of f, which is below Len.
func (x *Index) Find(f linear.Feature) (int32, bool) {
	at := x.home(f)
	for range min(len(x.slots), maxProbes) {
		slot := x.slots[at]
		if slot == 0 {
			break
		}
		if number := slot&x.numberMask - 1; (slot^uint32(f))&^x.numberMask == 0 && number < uint32(x.count) {
			return int32(number), true
		}
		if at++; at == len(x.slots) {
			at = 0
		}
	}
	return 0, false
}

// Rows are the rows of a matrix, a byte for each value and a scale for each row.
type Rows struct {
	values []int8
	scales []float32
}

// NewRows rounds a matrix whose rows have the given width.
func NewRows(matrix []float32, width int) Rows {
	r := Rows{make([]int8, len(matrix)), make([]float32, len(matrix)/width)}
	for i := range r.scales {
		r.scales[i] = kernel.QuantizeRow(r.values[i*width:][:width], matrix[i*width:][:width])
	}
	return r
}

// Add adds weights[i] times row ids[i] to dst, for each i. It overwrites weights.
func (r *Rows) Add(dst []float32, ids []int32, weights []float32) {
	for i, id := range ids {
		weights[i] *= r.scales[id]
	}
	kernel.SumInt8Rows(dst, r.values, ids, weights)
}

// A Table has a row for each feature of its index.
type Table struct {
	Index
	Rows
}

func readTable(r *flat.Reader, width int) Table {
	slots, rows := flat.Get[uint32](r), Rows{flat.Get[int8](r), flat.Get[float32](r)}
	r.Check(len(rows.values) == len(rows.scales)*width, "its rows have the wrong width")
	return Table{indexOf(slots, len(rows.scales)), rows}
}

func (t *Table) write(w *flat.Writer) {
	flat.Put(w, t.slots)
	flat.Put(w, t.values)
	flat.Put(w, t.scales)
}
