package tag

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/stemma-nlp/stemma/internal/kernel"
)

// A parameter is a matrix that is being learned, with its gradient and Adam's
// two moments.
type parameter struct {
	rows, columns              int
	values, grad, mean, square []float32
	// transposed is a copy of values, for a parameter that passes gradients back.
	transposed []float32
}

// newParameter draws each value from a normal distribution with the given spread.
func newParameter(rows, columns int, spread float64, rng *rand.Rand) *parameter {
	n := rows * columns
	p := &parameter{rows: rows, columns: columns, values: make([]float32, n), grad: make([]float32, n), mean: make([]float32, n), square: make([]float32, n)}
	for i := range p.values {
		p.values[i] = float32(spread * rng.NormFloat64())
	}
	return p
}

func (p *parameter) update(step kernel.AdamStep) {
	kernel.Adam(p.values, p.grad, p.mean, p.square, step)
	p.transpose()
}

func (p *parameter) transpose() {
	if p.transposed != nil {
		kernel.Transpose(p.transposed, p.values, p.rows, p.columns)
	}
}

// A table is a parameter of which a batch uses few rows. Only those are updated.
type table struct {
	*parameter
	used   []int32
	isUsed []bool
}

func newTable(rows, columns int, spread float64, rng *rand.Rand) *table {
	return &table{parameter: newParameter(rows, columns, spread, rng), isUsed: make([]bool, rows)}
}

func (t *table) row(id int32) []float32 { return t.values[int(id)*t.columns:][:t.columns] }

// use reports whether this is the first use of a row since the last update.
func (t *table) use(id int32) bool {
	if t.isUsed[id] {
		return false
	}
	t.isUsed[id], t.used = true, append(t.used, id)
	return true
}

func (t *table) gradient(id int32) []float32 {
	t.use(id)
	return t.grad[int(id)*t.columns:][:t.columns]
}

func (t *table) update(step kernel.AdamStep) {
	for _, id := range t.used {
		from, to := int(id)*t.columns, int(id+1)*t.columns
		kernel.Adam(t.values[from:to], t.grad[from:to], t.mean[from:to], t.square[from:to], step)
	}
	t.forgetUses()
}

func (t *table) forgetUses() {
	for _, id := range t.used {
		t.isUsed[id] = false
	}
	t.used = t.used[:0]
}

// A dense layer computes x·weights + bias, for a row of x at a time.
type dense struct{ weights, bias *parameter }

func newDense(inputs, outputs int, rng *rand.Rand) dense {
	d := dense{newParameter(inputs, outputs, 1/math.Sqrt(float64(2*inputs)), rng), newParameter(1, outputs, 0, rng)}
	d.weights.transposed = make([]float32, inputs*outputs)
	d.weights.transpose()
	return d
}

func (d dense) forward(y, x []float32) {
	for row := range slices.Chunk(y, d.bias.columns) {
		copy(row, d.bias.values)
	}
	kernel.MatMulAdd(y, x, d.weights.values, len(y)/d.bias.columns, d.weights.rows, d.weights.columns)
}

// learn adds to the layer's gradient, given its input and its output's gradient.
func (d dense) learn(x, dy []float32) {
	kernel.MatMulTransAdd(d.weights.grad, x, dy, d.weights.rows, len(dy)/d.bias.columns, d.weights.columns)
	for row := range slices.Chunk(dy, d.bias.columns) {
		add(d.bias.grad, row)
	}
}

// passBack adds the gradient of the layer's input to dx.
func (d dense) passBack(dx, dy []float32) {
	kernel.MatMulAdd(dx, dy, d.weights.transposed, len(dy)/d.bias.columns, d.weights.columns, d.weights.rows)
}

func add(dst, x []float32) { kernel.Add(dst, dst, x) }

// A matrix has a row for each word of a batch. Its memory is reused.
type matrix struct {
	data  []float32
	width int
}

// reset makes m a matrix of zeros.
func (m *matrix) reset(rows, width int) {
	m.resize(rows, width)
	clear(m.data)
}

// resize changes m's shape, and leaves its values undefined.
func (m *matrix) resize(rows, width int) {
	m.data, m.width = slices.Grow(m.data[:0], rows*width)[:rows*width], width
}

func (m *matrix) row(i int) []float32 { return m.data[i*m.width:][:m.width] }

func (m *matrix) rows(from, count int) []float32 { return m.data[from*m.width:][:count*m.width] }

// A dropout zeroes random values of a matrix and scales up the rest. Each row's
// mask is a stretch of one random pool, which is far cheaper than a draw a value.
type dropout struct {
	pool   []float32
	starts []int
}

const dropoutPool = 1 << 13

func newDropout(share float64, width int, rng *rand.Rand) *dropout {
	d := &dropout{pool: make([]float32, dropoutPool+width)}
	for i := range d.pool {
		if rng.Float64() >= share {
			d.pool[i] = float32(1 / (1 - share))
		}
	}
	return d
}

// forward draws new masks and applies them.
func (d *dropout) forward(m *matrix, rng *rand.Rand) {
	d.starts = d.starts[:0]
	for range len(m.data) / m.width {
		d.starts = append(d.starts, rng.IntN(dropoutPool))
	}
	d.apply(m)
}

// apply uses the last masks again, on a gradient.
func (d *dropout) apply(m *matrix) {
	for i, start := range d.starts {
		kernel.Mul(m.row(i), m.row(i), d.pool[start:][:m.width])
	}
}
