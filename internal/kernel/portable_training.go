package kernel

import "math"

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
