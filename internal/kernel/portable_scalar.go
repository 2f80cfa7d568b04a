package kernel

import "math"

const (
	signBit      = 1 << 31
	mantissaBits = 23
)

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

// expParts splits eˣ into power·(1+excess), for x from expMin to sigmoidMax.
func expParts(x float32) (power, excess float32) {
	shifted := float32(x*log2E) + expShift
	n := shifted - expShift
	r := x - float32(n*ln2High) - float32(n*ln2Low)
	low := float32(r*expC3) + expC2
	high := float32(r*expC5) + expC4
	r2 := r * r
	excess = float32((float32(high*r2)+low)*r2) + r
	return math.Float32frombits(math.Float32bits(shifted) << mantissaBits), excess
}

func expUpTo(x, limit float32) float32 {
	power, excess := expParts(atMost(atLeast(x, expMin), limit))
	return float32(power * (excess + 1))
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
