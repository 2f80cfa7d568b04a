package kernel

import "math"

// atLeast differs from max as the vector instruction does: it keeps x when the
// two are equal or either is NaN.
func atLeast(x, bound float32) float32 {
	if x < bound {
		return bound
	}
	return x
}

func atMost(x, bound float32) float32 {
	if x > bound {
		return bound
	}
	return x
}

// flush returns 0 if |x| < bound, and otherwise x.
func flush(x, bound float32) float32 {
	if math.Float32frombits(math.Float32bits(x)&^signBit) < bound {
		return 0
	}
	return x
}

func exp(x float32) float32 {
	x = atMost(atLeast(x, expMin), expMax)
	shifted := float32(x*log2E) + expShift
	n := shifted - expShift
	r := x - float32(n*ln2High) - float32(n*ln2Low)
	series := float32(r*expC5) + expC4
	series = float32(series*r) + expC3
	series = float32(series*r) + expC2
	series = float32(series*r) + 1
	series = float32(series*r) + 1
	return float32(series * math.Float32frombits(math.Float32bits(shifted)<<mantissaBits))
}

func tanh(x float32) float32 {
	s := atMost(float32(x*x), tanhMaxSquare)
	p := float32((s+tanhP2)*s) + tanhP1
	p = float32(p*s) + tanhP0
	q := float32((s+tanhQ3)*s) + tanhQ2
	q = float32(q*s) + tanhQ1
	q = float32(q*s) + tanhQ0
	return atMost(atLeast(p*(x*tanhGain)/q, -1), 1)
}

func sigmoid(x float32) float32 {
	return float32(tanh(x*0.5)*0.5) + 0.5
}

// log returns ln x for x ≥ 1, NaN for NaN and a finite number for 0. math.Log
// would not do: its last bit differs between architectures.
func log(x float32) float32 {
	bits := int32(math.Float32bits(x))
	n := (bits - int32(math.Float32bits(sqrtHalf))) >> mantissaBits
	f := math.Float32frombits(uint32(bits - n<<mantissaBits))
	z := (f - 1) / (f + 1)
	z2 := z * z
	series := float32((float32((float32(z2*logC7)+logC5)*z2)+logC3)*z2) + 2
	keepNaN := float32(x * 0)
	return float32(series*z) + (float32(float32(n)*ln2) + keepNaN)
}
