package kernel

import (
	"fmt"
	"testing"
)

// measure times work on each implementation, and reports billions of units a second.
func measure(b *testing.B, name string, units int, metric string, setUp func() (work func())) {
	for _, im := range available {
		b.Run(name+"/"+im.name, func(b *testing.B) {
			with(im, func() {
				work := setUp()
				for b.Loop() {
					work()
				}
			})
			b.ReportMetric(float64(units)*float64(b.N)/float64(b.Elapsed().Nanoseconds()), metric)
		})
	}
}

func BenchmarkMatrix(b *testing.B) {
	tr := newTrial(1, false)
	for _, s := range []shape{{1, 64, 192}, {1, 128, 384}, {16, 128, 384}, {64, 128, 384}} {
		a, w, c := tr.floats(s.m*s.k), tr.floats(s.k*s.n), tr.floats(s.m*s.n)
		size, operations := fmt.Sprintf("/%dx%dx%d", s.m, s.k, s.n), 2*s.m*s.k*s.n
		measure(b, "MatMulAdd"+size, operations, "GFLOP/s", func() func() {
			return func() { MatMulAdd(c, a, w, s.m, s.k, s.n) }
		})
		measure(b, "MatMulInt8"+size, operations, "GOP/s", func() func() {
			packed, rows := NewInt8Matrix(w, s.k, s.n), new(Int8Rows)
			return func() {
				rows.Quantize(a, s.m, s.k)
				MatMulInt8(c, rows, packed, nil)
			}
		})
	}
}

func BenchmarkVector(b *testing.B) {
	const n, rows = 128, 384
	tr := newTrial(1, false)
	dst, x, y, z := tr.floats(n), tr.floats(n), tr.floats(n), make([]float32, n)
	gates, recurrent, matrix, transposed := tr.floats(3*n), tr.floats(3*n), tr.floats(n*rows), tr.floats(n*rows)
	query, table, dots, ids := tr.int8s(n), tr.int8s(n*rows), make([]int32, rows), make([]int32, 20)
	for _, c := range []struct {
		name   string
		values int
		work   func()
	}{
		{"Add", n, func() { Add(dst, x, y) }},
		{"Dot", n, func() { Dot(x, y) }},
		{"Exp", n, func() { Exp(dst, x) }},
		{"LogSoftmaxRows", n, func() { LogSoftmaxRows(dst, x, 64) }},
		{"GRUStep", n, func() { GRUStep(dst, gates, recurrent, x) }},
		{"Adam", n, func() { Adam(dst, y, x, z, AdamStep{Rate: 1e-3, Beta1: 0.9, Beta2: 0.99, Epsilon: 1e-8, GradScale: 1}) }},
		{"QuantizeRow", n, func() { QuantizeRow(query, dst) }},
		{"DotInt8Rows", n * rows, func() { DotInt8Rows(dots, query, table) }},
		{"SumInt8Rows", n * len(ids), func() { SumInt8Rows(dst, table, ids, x[:len(ids)]) }},
		{"Transpose", n * rows, func() { Transpose(transposed, matrix, n, rows) }},
		{"NewInt8Matrix", n * rows, func() { NewInt8Matrix(matrix, n, rows) }},
	} {
		measure(b, c.name, c.values, "Gvalues/s", func() func() { return c.work })
	}
}
