package kernel

// GRUStep advances one GRU state, as ONNX does with linear_before_reset.
// gates holds the projection of the input and recurrent that of previous, the
// last state. Each includes its bias and has three parts as long as h, in the
// order update, reset, candidate:
//
//	z = sigmoid(gates₀ + recurrent₀)
//	r = sigmoid(gates₁ + recurrent₁)
//	c = tanh(gates₂ + r·recurrent₂)
//	h = c + z·(previous − c)
//
// It leaves z, r and c in gates, for GRUStepGrad. h may be previous.
func GRUStep(h, gates, recurrent, previous []float32) {
	checkGRU(len(h), gates, recurrent, previous)
	active.gruStep(h, gates, recurrent, previous)
}

// GRUStepGrad takes gates, recurrent and previous as GRUStep left them, and
// dh, the gradient of its h. It overwrites gates and recurrent with the
// gradients of the two projections, and sets dPrevious += dh·z. The gradient
// that reaches previous through its projection is the caller's to add.
func GRUStepGrad(dPrevious, gates, recurrent, previous, dh []float32) {
	checkGRU(len(dPrevious), gates, recurrent, previous)
	checkLength("dh", len(dh), len(dPrevious))
	active.gruStepGrad(dPrevious, gates, recurrent, previous, dh)
}

func checkGRU(n int, gates, recurrent, previous []float32) {
	checkLength("gates", len(gates), 3*n)
	checkLength("recurrent", len(recurrent), 3*n)
	checkLength("previous", len(previous), n)
}
