package kernel

// ReluGrad sets dx += dy wherever y, the output of Relu, is positive.
func ReluGrad(dx, y, dy []float32) {
	checkLength("y", len(y), len(dx))
	checkLength("dy", len(dy), len(dx))
	active.reluGrad(dx, y, dy)
}

// An AdamStep holds the settings of one update.
type AdamStep struct {
	Rate         float32 // the learning rate, with the caller's bias correction
	Beta1, Beta2 float32 // the share of each moment that is kept
	Epsilon      float32 // must be positive
	GradScale    float32 // multiplies the gradient, to average or clip it
	Decay        float32 // the share of each weight that is removed
}

// Adam updates the weights w and their moments m and v, and zeroes grad:
//
//	g = grad·GradScale
//	m = Beta1·m + (1−Beta1)·g
//	v = Beta2·v + (1−Beta2)·g²
//	w = w − Rate·m/(√v + Epsilon) − Decay·w
//
// A g under 1e-15 in magnitude becomes 0, as does an m, v or w under 1e-30, so
// that idle parameters never decay into slow denormals.
func Adam(w, grad, m, v []float32, p AdamStep) {
	checkLength("grad", len(grad), len(w))
	checkLength("m", len(m), len(w))
	checkLength("v", len(v), len(w))
	active.adam(w, grad, m, v, p)
}
