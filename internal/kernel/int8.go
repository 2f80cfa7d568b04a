package kernel

import "slices"

// QuantizeRow sets dst to src/scale, rounded to the nearest even integer, where
// scale = max|src|/127. The values lie in −127..127. A row with nothing as large
// as 1e-30 gives zeros and the scale 0. A row with an Inf or a NaN gives zeros
// and a scale that is not finite.
func QuantizeRow(dst []int8, src []float32) (scale float32) {
	checkLength("src", len(src), len(dst))
	return active.quantizeRow(dst, src)
}

// DotInt8Rows sets dst[i] to the dot product of query and row i of rows, which
// holds len(dst) rows of len(query) values. No value may be −128.
func DotInt8Rows(dst []int32, query, rows []int8) {
	checkShape("rows", len(rows), len(dst), len(query))
	active.dotInt8Rows(dst, query, rows)
}

// An Int8Matrix is the right side of MatMulInt8: weights, quantized column by
// column. It never changes, so goroutines may share it.
type Int8Matrix struct {
	k, n   int
	values []int8
	scales []float32
}

// NewInt8Matrix quantizes each column of W[k×n] as QuantizeRow would.
func NewInt8Matrix(w []float32, k, n int) *Int8Matrix {
	columns := make([]float32, len(w))
	Transpose(columns, w, k, n)
	var q Int8Rows
	q.Quantize(columns, n, k)
	return &Int8Matrix{k: k, n: n, values: q.values, scales: q.scales}
}

// Int8Rows is the left side of MatMulInt8: activations, quantized row by row.
// The zero value is ready for Quantize.
type Int8Rows struct {
	m, k   int
	values []int8
	scales []float32
}

// Quantize replaces r with the rows of A[m×k], each quantized as QuantizeRow
// would. It reuses r's memory.
func (r *Int8Rows) Quantize(a []float32, m, k int) {
	checkShape("a", len(a), m, k)
	r.m, r.k = m, k
	r.values = slices.Grow(r.values[:0], m*k)[:m*k]
	r.scales = slices.Grow(r.scales[:0], m)[:m]
	for i := range m {
		r.scales[i] = active.quantizeRow(r.values[i*k:][:k], a[i*k:][:k])
	}
}

// MatMulInt8 overwrites C[m×n] with A·W + bias. Each output is
// float32(dot)·(rowScale·columnScale) + bias, where dot is the exact integer
// product. bias has n values, or is nil.
func MatMulInt8(c []float32, a *Int8Rows, w *Int8Matrix, bias []float32) {
	checkLength("a row of a", a.k, w.k)
	checkShape("c", len(c), a.m, w.n)
	if bias != nil {
		checkLength("bias", len(bias), w.n)
	}
	active.matMulInt8(c, a, w, bias)
}
