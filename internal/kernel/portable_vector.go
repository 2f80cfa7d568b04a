package kernel

import "math"

func addGo(dst, a, b []float32) {
	for i := range dst {
		dst[i] = a[i] + b[i]
	}
}

func subGo(dst, a, b []float32) {
	for i := range dst {
		dst[i] = a[i] - b[i]
	}
}

func mulGo(dst, a, b []float32) {
	for i := range dst {
		dst[i] = a[i] * b[i]
	}
}

func mulAddGo(dst, a, b []float32) {
	for i := range dst {
		dst[i] += float32(a[i] * b[i])
	}
}

func axpyGo(dst []float32, alpha float32, x []float32) {
	for i := range dst {
		dst[i] += float32(alpha * x[i])
	}
}

func scaleGo(dst []float32, alpha float32, x []float32) {
	for i := range dst {
		dst[i] = alpha * x[i]
	}
}

func reluGo(dst, x []float32) {
	for i := range dst {
		dst[i] = atLeast(x[i], 0)
	}
}

func expGo(dst, x []float32) {
	for i := range dst {
		dst[i] = expUpTo(x[i], expMax)
	}
}

func sigmoidGo(dst, x []float32) {
	for i := range dst {
		dst[i] = 1 / (1 + expUpTo(-x[i], sigmoidMax))
	}
}

func tanhGo(dst, x []float32) {
	for i := range dst {
		power, excess := expParts(atMost(atLeast(x[i]+x[i], -tanhMax), tanhMax))
		// e²ˣ − 1, in a form that stays accurate near 0.
		e := float32(power*excess) + (power - 1)
		dst[i] = e / (e + 2)
	}
}

func sigmoidGradGo(dx, y, dy []float32) {
	for i := range dx {
		dx[i] += float32(dy[i] * y[i] * (1 - y[i]))
	}
}

func tanhGradGo(dx, y, dy []float32) {
	for i := range dx {
		dx[i] += float32(dy[i] * (1 - float32(y[i]*y[i])))
	}
}

func reluGradGo(dx, y, dy []float32) {
	for i := range dx {
		var passed float32
		if y[i] > 0 {
			passed = dy[i]
		}
		dx[i] += passed
	}
}

func adamGo(w, grad, m, v []float32, p AdamStep) {
	for i := range w {
		g := flush(grad[i]*p.GradScale, negligibleGradient)
		grad[i] = 0
		m[i] = flush(float32(p.Beta1*m[i])+float32((1-p.Beta1)*g), negligible)
		v[i] = flush(float32(p.Beta2*v[i])+float32((1-p.Beta2)*(g*g)), negligible)
		step := p.Rate * m[i] / (float32(math.Sqrt(float64(v[i]))) + p.Epsilon)
		w[i] = flush(w[i]-step-float32(p.Decay*w[i]), negligible)
	}
}

func dotGo(a, b []float32) float32 {
	var sums partialSums
	for i := range a {
		sums[i%sumLanes] += float32(a[i] * b[i])
	}
	return sums.total()
}

func logSoftmaxRowsGo(dst, x []float32, n int) {
	for ; len(x) > 0; dst, x = dst[n:], x[n:] {
		peak := float32(-math.MaxFloat32)
		for _, v := range x[:n] {
			peak = atLeast(peak, v)
		}
		var sums partialSums
		for i, v := range x[:n] {
			sums[i%sumLanes] += expUpTo(v-peak, expMax)
		}
		logSum := log(sums.total())
		for i, v := range x[:n] {
			dst[i] = v - peak - logSum
		}
	}
}

// partialSums fixes the order of a reduction: term i goes to lane i%sumLanes.
type partialSums [sumLanes]float32

// total folds the upper half of the lanes onto the lower until one is left.
func (s *partialSums) total() float32 {
	for half := sumLanes / 2; half > 0; half /= 2 {
		for i := range half {
			s[i] += s[i+half]
		}
	}
	return s[0]
}
