package kernel

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
)

func TestActivationsOverTheirWholeRange(t *testing.T) {
	var x []float32
	for v := -87.0; v <= 88; v += 0.003 {
		x = append(x, float32(v))
	}
	y := make([]float32, len(x))
	eachImplementation(t, func(t *testing.T) {
		for _, f := range []struct {
			name     string
			kernel   func(dst, x []float32)
			exact    func(float64) float64
			relative bool
		}{{"Exp", Exp, math.Exp, true}, {"tanh", eachOf(tanh), math.Tanh, true}, {"sigmoid", eachOf(sigmoid), exactSigmoid, false}} {
			f.kernel(y, x)
			for i, v := range x {
				want, tolerance := f.exact(float64(v)), 1e-6
				if f.relative {
					tolerance *= math.Abs(want)
				}
				if !(math.Abs(float64(y[i])-want) <= tolerance) {
					t.Fatalf("%s(%g) = %g, want %g", f.name, v, y[i], want)
				}
			}
		}
	})
}

func TestLimits(t *testing.T) {
	nan, huge := float32(math.NaN()), float32(math.MaxFloat32)
	far := []float32{-inf, -huge, -88, 0, 88, huge, inf, nan}
	logSoftmax := func(dst, x []float32) { LogSoftmaxRows(dst, x, 2) }
	eachImplementation(t, func(t *testing.T) {
		for _, c := range []struct {
			name    string
			kernel  func(dst, x []float32)
			x, want []float32
		}{
			{"Exp", Exp, far, []float32{0, 0, 0, 1, exp(88), exp(88), exp(88), nan}},
			{"tanh", eachOf(tanh), far, []float32{-1, -1, -1, 0, 1, 1, 1, nan}},
			{"sigmoid", eachOf(sigmoid), far, []float32{0, 0, 0, 0.5, 1, 1, 1, nan}},
			{"Relu", Relu, far, []float32{0, 0, 0, 0, 88, huge, inf, nan}},
			{"LogSoftmaxRows", logSoftmax, []float32{-inf, 5, -inf, -inf, 1e4, 0, nan, 1}, []float32{-inf, 0, -inf, -inf, 0, -1e4, nan, nan}},
		} {
			got := make([]float32, len(c.x))
			c.kernel(got, c.x)
			if !slices.Equal(bitsOf(got), bitsOf(c.want)) {
				t.Errorf("%s(%v) = %v, want %v", c.name, c.x, got, c.want)
			}
		}
	})
}

func TestQuantizeRow(t *testing.T) {
	eachImplementation(t, func(t *testing.T) {
		for _, c := range []struct {
			src   []float32
			want  []int8
			scale float32
		}{
			{[]float32{-254, 1, 3, 5, -3, 254}, []int8{-127, 0, 2, 2, -2, 127}, 2},
			{[]float32{0, 0}, []int8{0, 0}, 0},
			{[]float32{1e-42, -1e-31}, []int8{0, 0}, 0},
			{[]float32{1, -inf}, []int8{0, 0}, inf},
		} {
			got := slices.Repeat([]int8{9}, len(c.src))
			if scale := QuantizeRow(got, c.src); scale != c.scale || !slices.Equal(got, c.want) {
				t.Errorf("QuantizeRow(%v) = %v × %g, want %v × %g", c.src, got, scale, c.want, c.scale)
			}
		}
	})
}

func TestInt8SumsDoNotSaturate(t *testing.T) {
	const k, n = 133_000, 2
	eachImplementation(t, func(t *testing.T) {
		w := NewInt8Matrix(slices.Repeat([]float32{127, -127}, k), k, n)
		for sign, m := range map[float32]int{1: 1, -1: 2} {
			var a Int8Rows
			a.Quantize(slices.Repeat([]float32{127 * sign}, m*k), m, k)
			got := make([]float32, m*n)
			MatMulInt8(got, &a, w, nil)
			if want := slices.Repeat([]float32{sign * (k * 127 * 127), -sign * (k * 127 * 127)}, m); !slices.Equal(got, want) {
				t.Errorf("%d rows give %v, want %v", m, got, want)
			}
		}
	})
}

func TestARowDoesNotDependOnItsBatch(t *testing.T) {
	const m, k, n = 13, 37, 83
	tr := newTrial(1, false)
	a, b := tr.floats(m*k), tr.floats(k*n)
	eachImplementation(t, func(t *testing.T) {
		for name, kernel := range map[string]func(c, a []float32, m int){
			"MatMulAdd": func(c, a []float32, m int) { MatMulAdd(c, a, b, m, k, n) },
			"MatMulInt8": func(c, a []float32, m int) {
				var rows Int8Rows
				rows.Quantize(a, m, k)
				MatMulInt8(c, &rows, NewInt8Matrix(b, k, n), nil)
			},
		} {
			together, alone := make([]float32, m*n), make([]float32, m*n)
			kernel(together, a, m)
			for i := range m {
				kernel(alone[i*n:][:n], a[i*k:][:k], 1)
			}
			if !slices.Equal(together, alone) {
				t.Errorf("%s gives other results row by row than in a batch", name)
			}
		}
	})
}

func TestIdleAdamNeverGoesDenormal(t *testing.T) {
	eachImplementation(t, func(t *testing.T) {
		w, grad, m, v := []float32{1}, []float32{1}, []float32{0}, []float32{0}
		for step := range 2000 {
			Adam(w, grad, m, v, AdamStep{Rate: 0.001, Beta1: 0.9, Beta2: 0.95, Epsilon: 1e-8, GradScale: 1, Decay: 0.1})
			for _, x := range widen(slices.Concat(w, m, v)) {
				if x != 0 && math.Abs(x) < 0x1p-126 {
					t.Fatalf("step %d leaves w, m, v = %v, %v, %v", step, w, m, v)
				}
			}
		}
	})
}

func TestMisusePanics(t *testing.T) {
	f := func(n int) []float32 { return make([]float32, n) }
	var rows Int8Rows
	rows.Quantize(f(6), 2, 3)
	for want, call := range map[string]func(){
		"b has length 3, want 4":          func() { Add(f(4), f(4), f(3)) },
		"x has length 5, want 4":          func() { Exp(f(4), f(5)) },
		"v has length 0, want 4":          func() { Adam(f(4), f(4), f(4), nil, AdamStep{}) },
		"x has length 5, want 2×2":        func() { LogSoftmaxRows(f(5), f(5), 2) },
		"x has length 5, want 5×0":        func() { LogSoftmaxRows(f(5), f(5), 0) },
		"b has length 11, want 3×4":       func() { MatMulAdd(f(8), f(6), f(11), 2, 3, 4) },
		"c has length 1, want -1×-1":      func() { MatMulTransAdd(f(1), f(1), f(1), -1, -1, -1) },
		"dst has length 0, want 4×":       func() { Transpose(nil, nil, math.MaxInt/2+1, 4) },
		"a row of a has length 3, want 4": func() { MatMulInt8(f(2), &rows, NewInt8Matrix(f(4), 4, 1), nil) },
		"bias has length 2, want 1":       func() { MatMulInt8(f(2), &rows, NewInt8Matrix(f(3), 3, 1), f(2)) },
		"rows has length 32, want 2×32":   func() { DotInt8Rows(make([]int32, 2), make([]int8, 32), make([]int8, 32)) },
		"row 2 is outside a table of 2":   func() { SumInt8Rows(f(16), make([]int8, 40), []int32{2}, f(1)) },
		"row -1 is outside a table of 2":  func() { SumInt8Rows(f(16), make([]int8, 32), []int32{-1}, f(1)) },
		"recurrent has length 4, want 12": func() { GRUStep(f(4), f(12), f(4), f(4)) },
	} {
		t.Run(want, func(t *testing.T) {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("panicked with %s", got)
				}
			}()
			call()
		})
	}
}

func TestChoose(t *testing.T) {
	from := []*implementation{{name: "portable"}, {name: "avx2"}}
	for limit, want := range map[string]string{"": "avx2", "portable": "portable", "avx2": "avx2", "avx512": "avx2"} {
		if got := choose(from, limit).name; got != want {
			t.Errorf("choose(%q) = %s, want %s", limit, got, want)
		}
	}
}

// eachOf tests a function that only GRUStep exposes.
func eachOf(f func(float32) float32) func(dst, x []float32) {
	return func(dst, x []float32) {
		for i := range x {
			dst[i] = f(x[i])
		}
	}
}
