package kernel

import "fmt"

// QuantizeRow sets dst to src/scale, rounded to the nearest even integer, where
// scale = max|src|/127. The values lie in −127..127. A row with nothing as large
// as 1e-30 gives zeros and the scale 0. A row with an Inf or a NaN gives zeros
// and a scale that is not finite.
func QuantizeRow(dst []int8, src []float32) (scale float32) {
	checkLength("src", len(src), len(dst))
	return active.quantizeRow(dst, src)
}

// DotInt8Rows sets dst[i] to the dot product of query and row i of rows, which
// holds len(dst) rows of len(query) values. It is fastest when len(query) is a
// multiple of 32. A value of −128 makes its row's result unspecified.
func DotInt8Rows(dst []int32, query, rows []int8) {
	checkShape("rows", len(rows), len(dst), len(query))
	clear(dst)
	if len(rows) == 0 {
		return
	}
	whole := len(query) - len(query)%int8Chunk
	if whole > 0 {
		active.dotInt8Rows(dst, query[:whole], rows, len(query))
	}
	if whole < len(query) {
		dotInt8RowsGo(dst, query[whole:], rows[whole:], len(query))
	}
}

// SumInt8Rows adds weights[i] times row ids[i] of table to dst, for each i in
// order. A row has len(dst) values, best a multiple of 16. An id outside the
// table panics.
func SumInt8Rows(dst []float32, table []int8, ids []int32, weights []float32) {
	checkLength("weights", len(weights), len(ids))
	n := len(dst)
	if n == 0 || len(ids) == 0 {
		return
	}
	rows := len(table) / n
	for _, id := range ids {
		if id < 0 || int(id) >= rows {
			panic(fmt.Sprintf("kernel: row %d is outside a table of %d", id, rows))
		}
	}
	whole := n - n%stripeWidth
	active.sumInt8Rows(dst[:whole], table, ids, weights, n)
	if whole < n {
		sumInt8RowsGo(dst[whole:], table[whole:], ids, weights, n)
	}
}
