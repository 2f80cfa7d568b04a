package kernel

import "slices"

// Int8Rows is the left side of MatMulInt8: activations, quantized row by row.
// The zero value is ready for Quantize.
type Int8Rows struct {
	m, k   int
	stride int    // k, rounded up to whole chunks
	values []int8 // m rows of stride values, padded with zeros
	scales []float32

	// The vector kernels multiply a recoded copy of the values, two rows of
	// prepared for each of them. That shifts each sum by amounts that depend on
	// its row or its column alone, which offsets holds. See gen/int8_matrix.go.
	prepared []int8
	offsets  []int32
}

// Quantize replaces r with the rows of A[m×k], each quantized as QuantizeRow
// would. It reuses r's memory.
func (r *Int8Rows) Quantize(a []float32, m, k int) {
	checkShape("a", len(a), m, k)
	r.m, r.k, r.stride = m, k, roundUp(max(k, 1), int8Chunk)
	resize(&r.values, m*r.stride)
	resize(&r.scales, m)
	resize(&r.prepared, 2*m*r.stride)
	resize(&r.offsets, m)
	if k < r.stride {
		clear(r.values)
	}
	for i := range m {
		r.scales[i] = active.quantizeRow(r.values[i*r.stride:][:k], a[i*k:][:k])
	}
	active.prepareInt8(r)
}

// An Int8Matrix is the right side of MatMulInt8: weights, quantized column by
// column. It never changes, so goroutines may share it.
type Int8Matrix struct {
	k, n   int
	groups int // the number of runs of groupDepth weights in a column; at least 1

	// values is indexed [panel][group][column][weight], where a panel is
	// stripeWidth columns. Zeros pad the last group and the last panel.
	values []int8
	// These have an entry for each column.
	scales, zeroBias []float32
	offsets          []int32
}

// NewInt8Matrix quantizes each column of W[k×n] as QuantizeRow would.
func NewInt8Matrix(w []float32, k, n int) *Int8Matrix {
	transposed := make([]float32, len(w))
	Transpose(transposed, w, k, n)
	var columns Int8Rows
	columns.Quantize(transposed, n, k)

	depth := roundUp(max(k, 1), groupDepth)
	values := make([]int8, depth*roundUp(n, stripeWidth))
	for j := range n {
		column := columns.values[j*columns.stride:]
		packed := values[(j-j%stripeWidth)*depth+j%stripeWidth*groupDepth:]
		for p := 0; p < depth; p += groupDepth {
			*(*[groupDepth]int8)(packed[p*stripeWidth:]) = [groupDepth]int8(column[p:])
		}
	}
	return &Int8Matrix{
		k: k, n: n, groups: depth / groupDepth, values: values,
		scales: columns.scales, zeroBias: make([]float32, n), offsets: columns.offsets,
	}
}

// MatMulInt8 overwrites C[m×n] with A·W + bias. Each output is
// float32(dot)·(rowScale·columnScale) + bias, where dot is the integer product,
// which is exact for any k up to 133,000. bias has n values, or is nil for
// zeros; it must not overlap c.
func MatMulInt8(c []float32, a *Int8Rows, w *Int8Matrix, bias []float32) {
	if bias == nil {
		bias = w.zeroBias
	}
	checkLength("a row of a", a.k, w.k)
	checkLength("bias", len(bias), w.n)
	checkShape("c", len(c), a.m, w.n)
	for first := 0; first < a.m; {
		rows := nextBlock(a.m-first, active.int8BlockRows)
		active.matMulInt8(c[first*w.n:], a, w, bias, first, rows)
		first += rows
	}
}

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }

// resize sets the length of *s, whose contents are then arbitrary.
func resize[T any](s *[]T, n int) {
	if cap(*s) < n {
		*s = slices.Grow((*s)[:0], n)
	}
	*s = (*s)[:n]
}
