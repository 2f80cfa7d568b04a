package kernel

import (
	"fmt"
	"math/bits"
)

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
