package kernel

import "math"

func matMulAddGo(c, a, b []float32, m, k, n, rowStep, depthStep int) {
	for i := range m {
		out := c[i*n:][:n]
		left := a[i*rowStep:]
		p := 0
		// Four steps at a time spare three loads and stores of each output.
		for ; p+4 <= k; p += 4 {
			a0, a1, a2, a3 := left[p*depthStep], left[(p+1)*depthStep], left[(p+2)*depthStep], left[(p+3)*depthStep]
			b0, b1, b2, b3 := b[p*n:][:n], b[(p+1)*n:][:n], b[(p+2)*n:][:n], b[(p+3)*n:][:n]
			for j, sum := range out {
				out[j] = sum + float32(a0*b0[j]) + float32(a1*b1[j]) + float32(a2*b2[j]) + float32(a3*b3[j])
			}
		}
		for ; p < k; p++ {
			axpyGo(out, left[p*depthStep], b[p*n:][:n])
		}
	}
}

func transposeGo(dst, src []float32, rows, cols int) {
	for i := range rows {
		for j, v := range src[i*cols:][:cols] {
			dst[j*rows+i] = v
		}
	}
}

func quantizeRowGo(dst []int8, src []float32) float32 {
	// Magnitudes order as their bits do, with NaN above all.
	var peakBits uint32
	for _, v := range src {
		peakBits = max(peakBits, math.Float32bits(v)&^signBit)
	}
	peak := flush(math.Float32frombits(peakBits), negligible)
	if peak > 0 && peak <= math.MaxFloat32 {
		inverse := int8Max / peak
		for i, v := range src {
			dst[i] = int8(math.Float32bits(float32(v*inverse) + roundShift))
		}
	} else {
		clear(dst)
	}
	return peak / int8Max
}

func matMulInt8Go(c []float32, a *Int8Rows, w *Int8Matrix, bias []float32) {
	for i := range a.m {
		for j := range w.n {
			v := float32(float32(dotInt8(a.values[i*a.k:][:a.k], w.values[j*w.k:])) * (a.scales[i] * w.scales[j]))
			if bias != nil {
				v += bias[j]
			}
			c[i*w.n+j] = v
		}
	}
}

func dotInt8RowsGo(dst []int32, query, rows []int8) {
	for i := range dst {
		dst[i] = dotInt8(query, rows[i*len(query):])
	}
}

func dotInt8(a, b []int8) (sum int32) {
	b = b[:len(a)]
	for i, v := range a {
		sum += int32(v) * int32(b[i])
	}
	return sum
}
