package kernel

// Add sets dst = a + b.
func Add(dst, a, b []float32) {
	checkLength("a", len(a), len(dst))
	checkLength("b", len(b), len(dst))
	active.add(dst, a, b)
}

// Sub sets dst = a − b.
func Sub(dst, a, b []float32) {
	checkLength("a", len(a), len(dst))
	checkLength("b", len(b), len(dst))
	active.sub(dst, a, b)
}

// Mul sets dst = a·b.
func Mul(dst, a, b []float32) {
	checkLength("a", len(a), len(dst))
	checkLength("b", len(b), len(dst))
	active.mul(dst, a, b)
}

// MulAdd sets dst += a·b.
func MulAdd(dst, a, b []float32) {
	checkLength("a", len(a), len(dst))
	checkLength("b", len(b), len(dst))
	active.mulAdd(dst, a, b)
}

// Axpy sets dst += alpha·x.
func Axpy(dst []float32, alpha float32, x []float32) {
	checkLength("x", len(x), len(dst))
	active.axpy(dst, alpha, x)
}

// Scale sets dst = alpha·x.
func Scale(dst []float32, alpha float32, x []float32) {
	checkLength("x", len(x), len(dst))
	active.scale(dst, alpha, x)
}

// Relu sets dst = max(x, 0).
func Relu(dst, x []float32) {
	checkLength("x", len(x), len(dst))
	active.relu(dst, x)
}

// Exp sets dst = eˣ, with a relative error under 1e-6 for x from −87 to 88.
// It gives 0 for x ≤ −88, −Inf included, and the finite e⁸⁸ for x ≥ 88.
func Exp(dst, x []float32) {
	checkLength("x", len(x), len(dst))
	active.exp(dst, x)
}

// Dot returns the sum of a·b.
func Dot(a, b []float32) float32 {
	checkLength("b", len(b), len(a))
	return active.dot(a, b)
}

// LogSoftmaxRows sets each row of n values in dst to the log-softmax of that
// row of x. An input of −Inf gives −Inf, even if it fills the row.
func LogSoftmaxRows(dst, x []float32, n int) {
	checkLength("x", len(x), len(dst))
	if len(x) == 0 {
		return
	}
	checkShape("x", len(x), len(x)/max(n, 1), n)
	active.logSoftmaxRows(dst, x, n)
}
