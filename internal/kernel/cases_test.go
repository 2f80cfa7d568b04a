package kernel

import (
	"math"
	"slices"
)

// A shape sizes a case. Those on plain vectors use n alone.
type shape struct{ m, k, n int }

// A kernelCase calls a kernel on random data. It returns all that the kernel
// wrote, and what plain float64 arithmetic says it should be.
type kernelCase struct {
	name      string
	tolerance float64 // relative to 1+|want|
	run       func(tr *trial, s shape) (got []float32, want []float64)
}

var cases = []kernelCase{
	elementwise("Add", Add, func(_, a, b float64) float64 { return a + b }),
	elementwise("Sub", Sub, func(_, a, b float64) float64 { return a - b }),
	elementwise("Mul", Mul, func(_, a, b float64) float64 { return a * b }),
	elementwise("MulAdd", MulAdd, func(dst, a, b float64) float64 { return dst + a*b }),
	elementwise("Axpy", func(dst, x, _ []float32) { Axpy(dst, 0.3, x) }, func(dst, x, _ float64) float64 { return dst + 0.3*x }),
	elementwise("Scale", func(dst, x, _ []float32) { Scale(dst, 0.3, x) }, func(_, x, _ float64) float64 { return 0.3 * x }),
	unary("Exp", Exp, math.Exp),
	unary("Relu", Relu, func(x float64) float64 { return max(x, 0) }),
	elementwise("ReluGrad", ReluGrad, func(dx, y, dy float64) float64 {
		if y > 0 {
			return dx + dy
		}
		return dx
	}),
	{"Dot", 1e-4, dotCase},
	{"LogSoftmaxRows", 1e-6, logSoftmaxCase},
	{"Adam", 1e-5, adamCase},
	{"GRUStep", 1e-5, gruCase},
	{"GRUStepGrad", 1e-4, gruGradCase},
	{"MatMulAdd", 1e-4, func(tr *trial, s shape) ([]float32, []float64) { return matMulCase(tr, s, MatMulAdd, s.k, 1) }},
	{"MatMulTransAdd", 1e-4, func(tr *trial, s shape) ([]float32, []float64) { return matMulCase(tr, s, MatMulTransAdd, 1, s.m) }},
	{"Transpose", 0, transposeCase},
	{"QuantizeRow", 1e-7, quantizeCase},
	{"MatMulInt8", 1e-6, matMulInt8Case},
	{"DotInt8Rows", 0, dotInt8Case},
	{"SumInt8Rows", 1e-3, sumInt8Case},
}

func exactSigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

func widen(values []float32) []float64 {
	out := make([]float64, len(values))
	for i, v := range values {
		out[i] = float64(v)
	}
	return out
}

func elementwise(name string, kernel func(dst, a, b []float32), exact func(dst, a, b float64) float64) kernelCase {
	return kernelCase{name, 2e-6, func(tr *trial, s shape) ([]float32, []float64) {
		a, b := tr.floats(s.n), tr.floats(s.n)
		dst := [][]float32{tr.floats(s.n), a, b}[tr.IntN(3)]
		want := make([]float64, s.n)
		for i := range want {
			want[i] = exact(float64(dst[i]), float64(a[i]), float64(b[i]))
		}
		kernel(dst, a, b)
		return dst, want
	}}
}

func unary(name string, kernel func(dst, x []float32), exact func(float64) float64) kernelCase {
	return elementwise(name, func(dst, x, _ []float32) { kernel(dst, x) }, func(_, x, _ float64) float64 { return exact(x) })
}

func dotCase(tr *trial, s shape) ([]float32, []float64) {
	a, b := tr.floats(s.n), tr.floats(s.n)
	var want float64
	for i := range a {
		want += float64(a[i]) * float64(b[i])
	}
	return []float32{Dot(a, b)}, []float64{want}
}

func logSoftmaxCase(tr *trial, s shape) ([]float32, []float64) {
	x := tr.floats(s.m * s.n)
	dst := [][]float32{tr.floats(len(x)), x}[tr.IntN(2)]
	want := widen(x)
	for row := range slices.Chunk(want, max(s.n, 1)) {
		var sum float64
		for _, v := range row {
			sum += math.Exp(v)
		}
		for j := range row {
			row[j] -= math.Log(sum)
		}
	}
	LogSoftmaxRows(dst, x, s.n)
	return dst, want
}

func adamCase(tr *trial, s shape) ([]float32, []float64) {
	w, grad, m, v := tr.floats(s.n), tr.floats(s.n), tr.floats(s.n), tr.floats(s.n)
	mulGo(v, v, v)
	wantW, wantM, wantV := widen(w), widen(m), widen(v)
	for i, g := range widen(grad) {
		g *= 0.25
		wantM[i] = 0.9*wantM[i] + 0.1*g
		wantV[i] = 0.99*wantV[i] + 0.01*g*g
		wantW[i] -= 0.05*wantM[i]/(math.Sqrt(wantV[i])+0.001) + 0.02*wantW[i]
	}
	Adam(w, grad, m, v, AdamStep{Rate: 0.05, Beta1: 0.9, Beta2: 0.99, Epsilon: 0.001, GradScale: 0.25, Decay: 0.02})
	return slices.Concat(w, m, v, grad), slices.Concat(wantW, wantM, wantV, make([]float64, s.n))
}

// exactGRU takes one unit's three gates, three recurrent values and previous
// state, and returns its new state and activated gates.
func exactGRU(in [7]float64) (h float64, gates [3]float64) {
	z, r := exactSigmoid(in[0]+in[3]), exactSigmoid(in[1]+in[4])
	c := math.Tanh(in[2] + r*in[5])
	return (1-z)*c + z*in[6], [3]float64{z, r, c}
}

// gruUnits regroups the arguments of GRUStep for exactGRU.
func gruUnits(gates, recurrent, previous []float32) [][7]float64 {
	units := make([][7]float64, len(previous))
	for i, v := range slices.Concat(gates, recurrent, previous) {
		units[i%len(units)][i/len(units)] = float64(v)
	}
	return units
}

func gruCase(tr *trial, s shape) ([]float32, []float64) {
	gates, recurrent, previous := tr.floats(3*s.n), tr.floats(3*s.n), tr.floats(s.n)
	h := [][]float32{tr.floats(s.n), previous}[tr.IntN(2)]
	want := make([]float64, 4*s.n)
	for i, unit := range gruUnits(gates, recurrent, previous) {
		state, g := exactGRU(unit)
		want[i], want[s.n+i], want[2*s.n+i], want[3*s.n+i] = g[0], g[1], g[2], state
	}
	GRUStep(h, gates, recurrent, previous)
	return slices.Concat(gates, h), want
}

// gruGradCase takes its reference from finite differences.
func gruGradCase(tr *trial, s shape) ([]float32, []float64) {
	gates, recurrent, previous := tr.floats(3*s.n), tr.floats(3*s.n), tr.floats(s.n)
	dh, dPrevious := tr.floats(s.n), tr.floats(s.n)
	want := append(make([]float64, 6*s.n), widen(dPrevious)...)
	const step = 1e-6
	for i, unit := range gruUnits(gates, recurrent, previous) {
		base, _ := exactGRU(unit)
		for j := range unit {
			moved := unit
			moved[j] += step
			state, _ := exactGRU(moved)
			want[j*s.n+i] += float64(dh[i]) * (state - base) / step
		}
	}
	GRUStep(tr.floats(s.n), gates, recurrent, previous)
	GRUStepGrad(dPrevious, gates, recurrent, previous, dh)
	return slices.Concat(gates, recurrent, dPrevious), want
}

func matMulCase(tr *trial, s shape, kernel func(c, a, b []float32, m, k, n int), rowStep, depthStep int) ([]float32, []float64) {
	c, a, b := tr.floats(s.m*s.n), tr.floats(s.m*s.k), tr.floats(s.k*s.n)
	want := widen(c)
	for i := range s.m {
		for p := range s.k {
			for j := range s.n {
				want[i*s.n+j] += float64(a[i*rowStep+p*depthStep]) * float64(b[p*s.n+j])
			}
		}
	}
	kernel(c, a, b, s.m, s.k, s.n)
	return c, want
}

func transposeCase(tr *trial, s shape) ([]float32, []float64) {
	dst, src := tr.floats(s.k*s.n), tr.floats(s.k*s.n)
	want := make([]float64, len(src))
	for i, v := range src {
		want[i%s.n*s.k+i/s.n] = float64(v)
	}
	Transpose(dst, src, s.k, s.n)
	return dst, want
}

func quantizeCase(tr *trial, s shape) ([]float32, []float64) {
	dst, src := tr.int8s(s.n), tr.floats(s.n)
	var peak float32
	for _, v := range src {
		peak = max(peak, v, -v)
	}
	want := make([]float64, s.n)
	for i, v := range src {
		want[i] = math.RoundToEven(float64(v * (127 / max(peak, negligible))))
	}
	scale := QuantizeRow(dst, src)
	return append(toFloats(dst), scale), append(want, float64(peak)/127)
}

func matMulInt8Case(tr *trial, s shape) ([]float32, []float64) {
	c, a, w := tr.floats(s.m*s.n), tr.floats(s.m*s.k), tr.floats(s.k*s.n)
	bias := [][]float32{nil, tr.floats(s.n)}[tr.IntN(2)]

	want := make([]float64, len(c))
	rows, rowScales := make([]int8, len(a)), make([]float32, s.m)
	for i := range s.m {
		rowScales[i] = quantizeRowGo(rows[i*s.k:][:s.k], a[i*s.k:][:s.k])
	}
	column, quantized := make([]float32, s.k), make([]int8, s.k)
	for j := range s.n {
		for p := range column {
			column[p] = w[p*s.n+j]
		}
		columnScale := quantizeRowGo(quantized, column)
		for i := range s.m {
			want[i*s.n+j] = exactDot(quantized, rows[i*s.k:]) * float64(rowScales[i]) * float64(columnScale)
			if bias != nil {
				want[i*s.n+j] += float64(bias[j])
			}
		}
	}

	var left Int8Rows
	left.Quantize(tr.floats(3*200), 3, 200) // what an earlier use leaves behind must not matter
	left.Quantize(a, s.m, s.k)
	MatMulInt8(c, &left, NewInt8Matrix(w, s.k, s.n), bias)
	return c, want
}

func exactDot(a, b []int8) (sum float64) {
	for i, v := range a {
		sum += float64(v) * float64(b[i])
	}
	return sum
}

func dotInt8Case(tr *trial, s shape) ([]float32, []float64) {
	dst, query, rows := allocate(tr, s.m, tr.Int32), tr.int8s(s.n), tr.int8s(s.m*s.n)
	want := make([]float64, s.m)
	for i := range want {
		want[i] = exactDot(query, rows[i*s.n:])
	}
	DotInt8Rows(dst, query, rows)
	return toFloats(dst), want
}

func sumInt8Case(tr *trial, s shape) ([]float32, []float64) {
	dst, table, weights := tr.floats(s.n), tr.int8s((s.k+1)*s.n), tr.floats(s.m)
	ids := allocate(tr, s.m, func() int32 { return tr.Int32N(int32(s.k + 1)) })
	want := widen(dst)
	for i, id := range ids {
		for j := range want {
			want[j] += float64(weights[i]) * float64(table[int(id)*s.n+j])
		}
	}
	SumInt8Rows(dst, table, ids, weights)
	return dst, want
}
