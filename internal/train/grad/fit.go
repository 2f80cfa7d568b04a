package grad

import (
	"context"
	"slices"
)

// A Plan is AdamW over shuffled batches, with a rate that warms up and then
// falls to zero.
type Plan struct {
	Epochs, BatchSize int
	// Rate is the peak learning rate, and Decay the weight decay as a multiple of it.
	Rate, Decay float64
	// Done, if set, is called after each epoch with the number finished.
	Done func(epochs int)
}

// Fit trains the tape's graphs on items, which it shuffles in place. teach runs
// the graphs on a batch, and writes the gradient of the batch's summed loss
// into their outputs.
func Fit[T any](ctx context.Context, t *Tape, items []T, p Plan, teach func(batch []T)) error {
	steps := p.Epochs * ((len(items) + p.BatchSize - 1) / p.BatchSize)
	for epoch := range p.Epochs {
		t.rng.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
		for batch := range slices.Chunk(items, p.BatchSize) {
			if err := ctx.Err(); err != nil {
				return err
			}
			teach(batch)
			t.Backward()
			t.Step(Schedule{Rate: p.Rate, Decay: p.Decay, Steps: steps}, len(batch))
		}
		if p.Done != nil {
			p.Done(epoch + 1)
		}
	}
	return nil
}
