package kernel

// MatMulAdd sets C[m×n] += A[m×k]·B[k×n]. The products are added to each
// output one by one, in the order of k. c must not overlap a or b.
func MatMulAdd(c, a, b []float32, m, k, n int) {
	matMulAdd(c, a, b, m, k, n, k, 1)
}

// MatMulTransAdd is MatMulAdd for an A that is stored transposed, as k×m.
func MatMulTransAdd(c, a, b []float32, m, k, n int) {
	matMulAdd(c, a, b, m, k, n, 1, m)
}

func matMulAdd(c, a, b []float32, m, k, n, rowStep, depthStep int) {
	checkShape("c", len(c), m, n)
	checkShape("a", len(a), m, k)
	checkShape("b", len(b), k, n)
	if len(c) == 0 || k == 0 {
		return
	}
	for first := 0; first < m; {
		rows := nextBlock(m-first, blockRows)
		active.matMulAdd(c[first*n:], a[first*rowStep:], b, rows, k, n, rowStep, depthStep)
		first += rows
	}
}

// nextBlock says how many of the rows that are left to take next. It splits
// the last two blocks evenly, because a thin block waits for memory.
func nextBlock(left, most int) int {
	if left > most {
		return min((left+1)/2, most)
	}
	return left
}

// Transpose sets dst[cols×rows] to the transpose of src[rows×cols], which it
// must not overlap.
func Transpose(dst, src []float32, rows, cols int) {
	checkShape("dst", len(dst), cols, rows)
	checkShape("src", len(src), rows, cols)
	if len(src) == 0 {
		return
	}
	wholeRows, wholeCols := rows-rows%transposeBlock, cols-cols%transposeBlock
	active.transpose(dst, src, wholeRows, wholeCols, rows, cols)
	transposeGo(dst[wholeCols*rows:], src[wholeCols:], wholeRows, cols-wholeCols, rows, cols)
	transposeGo(dst[wholeRows:], src[wholeRows*cols:], rows-wholeRows, cols, rows, cols)
}
