package kernel

import (
	"fmt"
	"math/bits"
	"os"
	"slices"
)

// An implementation is one complete set of kernels. The exported functions
// check every length first, so the kernels check none.
type implementation struct {
	name string

	add, sub, mul, mulAdd           func(dst, a, b []float32)
	sigmoidGrad, tanhGrad, reluGrad func(dx, y, dy []float32)
	axpy, scale                     func(dst []float32, alpha float32, x []float32)
	sigmoid, tanh, relu, exp        func(dst, x []float32)
	dot                             func(a, b []float32) float32
	logSoftmaxRows                  func(dst, x []float32, n int)
	adam                            func(w, grad, m, v []float32, p AdamStep)

	// matMulAdd finds A's element (i, p) at a[i*rowStep+p*depthStep]. No size is zero.
	matMulAdd func(c, a, b []float32, m, k, n, rowStep, depthStep int)
	transpose func(dst, src []float32, rows, cols int)

	quantizeRow func(dst []int8, src []float32) float32
	matMulInt8  func(c []float32, a *Int8Rows, w *Int8Matrix, bias []float32)
	dotInt8Rows func(dst []int32, query, rows []int8)
}

// available lists what this CPU can run, slowest first.
var available = []*implementation{&portable}

var active = choose(available, os.Getenv("STEMMA_KERNEL"))

// choose returns the implementation named limit, or else the fastest.
func choose(from []*implementation, limit string) *implementation {
	if i := slices.IndexFunc(from, func(im *implementation) bool { return im.name == limit }); i >= 0 {
		return from[i]
	}
	return from[len(from)-1]
}

// Name reports the kernels in use: "portable", "avx2" or "avx512".
func Name() string { return active.name }

// A lengthError is the value of a panic over a slice of the wrong length. It
// is formatted late, which lets the checks be inlined.
type lengthError struct {
	what      string
	got, want int
}

func (e lengthError) Error() string {
	return fmt.Sprintf("kernel: %s has length %d, want %d", e.what, e.got, e.want)
}

func checkLength(what string, got, want int) {
	if got != want {
		panic(lengthError{what, got, want})
	}
}

// A shapeError is the value of a panic over a slice that does not hold its matrix.
type shapeError struct {
	what            string
	got, rows, cols int
}

func (e shapeError) Error() string {
	return fmt.Sprintf("kernel: %s has length %d, want %d×%d", e.what, e.got, e.rows, e.cols)
}

func checkShape(what string, got, rows, cols int) {
	overflow, size := bits.Mul(uint(rows), uint(cols))
	if rows|cols < 0 || overflow != 0 || size != uint(got) {
		panic(shapeError{what, got, rows, cols})
	}
}
