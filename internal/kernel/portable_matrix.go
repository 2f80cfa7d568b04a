package kernel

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

func transposeGo(dst, src []float32, rows, cols, dstStride, srcStride int) {
	for i := range rows {
		for j := range cols {
			dst[j*dstStride+i] = src[i*srcStride+j]
		}
	}
}
