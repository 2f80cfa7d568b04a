// Package eval holds what the evaluations in its sub-packages share.
package eval

import "math"

// Calibration measures how well probabilities match outcomes, in ten bins of
// equal width. The zero value is ready to use.
type Calibration struct {
	// excess sums, for each bin, the probabilities less the right answers.
	excess [10]float64
	count  int
}

// Add records one answer.
func (c *Calibration) Add(probability float32, right bool) {
	bin := min(int(probability*float32(len(c.excess))), len(c.excess)-1)
	c.excess[bin] += float64(probability)
	if right {
		c.excess[bin]--
	}
	c.count++
}

// Expected returns the expected calibration error: the mean gap between a bin's
// probability and its accuracy, weighted by its size.
func (c *Calibration) Expected() float64 {
	var sum float64
	for _, excess := range c.excess {
		sum += math.Abs(excess)
	}
	return sum / float64(max(c.count, 1))
}
