package linear

import (
	"cmp"
	"iter"
	"math"
	"math/rand/v2"
)

// Config sets up a Trainer. A zero field takes its default.
type Config struct {
	// Bits gives the model 2^Bits weights of one byte; the default is 18.
	// Training needs eight times as much memory.
	Bits int
	// Rate is AdaGrad's step size; the default is 0.2.
	Rate float32
	// Damping is added to each weight's sum of squared gradients, so that a
	// small first gradient makes a small step; the default is 0.1.
	Damping float32
	// L2 pulls a weight towards zero whenever it is updated; the default is none.
	L2 float32
}

// negligibleGradient spares the update of a candidate that is already right,
// which is most of them: it saves time and keeps the table sparse.
const negligibleGradient = 1e-3

// A Trainer fits a Model by AdaGrad, one example at a time:
//
//	t := linear.NewTrainer(linear.Config{})
//	for _, i := range linear.Shuffled(len(examples), epochs, seed) {
//		describe(&choice, examples[i])
//		t.Learn(&choice, examples[i].right)
//	}
//	model := t.Model()
//
// It is not safe for concurrent use.
type Trainer struct {
	config  Config
	cells   []cell
	scratch []float32
}

type cell struct{ weight, squares float32 }

// NewTrainer returns a trainer whose weights are all zero.
func NewTrainer(config Config) *Trainer {
	config.Rate = cmp.Or(config.Rate, 0.2)
	config.Damping = cmp.Or(config.Damping, 0.1)
	return &Trainer{config: config, cells: make([]cell, 1<<cmp.Or(config.Bits, 18))}
}

// Shuffled yields each epoch's number with each index below n, in an order
// that is new for each epoch and fixed by seed.
func Shuffled(n, epochs int, seed uint64) iter.Seq2[int, int] {
	return func(yield func(epoch, index int) bool) {
		random := rand.New(rand.NewPCG(seed, 0))
		for epoch := range epochs {
			for _, i := range random.Perm(n) {
				if !yield(epoch, i) {
					return
				}
			}
		}
	}
}

// Learn takes one step towards the right candidates of c, of which any one
// will do. It returns the probability that they had before the step.
func (t *Trainer) Learn(c *Choice, right ...int) float32 { return t.LearnWeighted(c, 1, right...) }

// LearnWeighted is Learn for an example that counts weight times.
func (t *Trainer) LearnWeighted(c *Choice, weight float32, right ...int) float32 {
	if len(right) == 0 {
		return 0
	}
	t.scratch = t.Scores(t.scratch[:0], c)
	for _, i := range right {
		t.scratch = append(t.scratch, t.scratch[i])
	}
	gradients, targets := t.scratch[:c.Len()], t.scratch[c.Len():]
	Softmax(gradients)
	Softmax(targets)
	var probability float32
	for k, i := range right {
		probability += gradients[i]
		gradients[i] -= targets[k]
	}
	for i, g := range gradients {
		shared, class, own := c.features(i)
		t.step(shared, class, g*weight)
		t.step(own, 0, g*weight)
	}
	return probability
}

// LearnBinary takes one step on a yes-or-no example. It returns the
// probability that yes had before the step.
func (t *Trainer) LearnBinary(features []Feature, yes bool) float32 {
	probability := Sigmoid(t.sum(features, 0))
	gradient := probability
	if yes {
		gradient--
	}
	t.step(features, 0, gradient)
	return probability
}

// Scores is Model.Scores with the weights as they stand.
func (t *Trainer) Scores(scores []float32, c *Choice) []float32 {
	for i := range c.candidates {
		shared, class, own := c.features(i)
		scores = append(scores, t.sum(shared, class)+t.sum(own, 0))
	}
	return scores
}

func (t *Trainer) sum(features []Feature, class uint32) (total float32) {
	mask := uint32(len(t.cells) - 1)
	for _, f := range features {
		total += t.cells[(f.slot()+class)&mask].weight
	}
	return total
}

func (t *Trainer) step(features []Feature, class uint32, gradient float32) {
	if -negligibleGradient < gradient && gradient < negligibleGradient {
		return
	}
	mask := uint32(len(t.cells) - 1)
	for _, f := range features {
		c := &t.cells[(f.slot()+class)&mask]
		g := gradient + float32(t.config.L2*c.weight)
		c.squares += float32(g * g)
		c.weight -= t.config.Rate * g / float32(math.Sqrt(float64(c.squares+t.config.Damping)))
	}
}

// Model returns the weights as they stand, rounded to bytes.
func (t *Trainer) Model() Model {
	weights := make([]int8, len(t.cells))
	for i, c := range t.cells {
		weights[i] = int8(max(math.MinInt8, min(math.MaxInt8, math.Round(float64(c.weight/weightUnit)))))
	}
	return Model{weights}
}
