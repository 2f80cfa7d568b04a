// Package batch turns a stream of items into batches, works on several at
// once, and keeps their order. The command, the client and the server all
// stream through it.
package batch

import (
	"context"
	"iter"
	"sync"

	"golang.org/x/sync/semaphore"
)

// Limits bound the work and the memory of one stream.
type Limits struct {
	// Items and Bytes bound a batch. A larger item makes a batch alone.
	Items, Bytes int
	// Workers is how many batches are worked on at once.
	Workers int
	// Drain may be nil. Once it is closed no more items are read, and the
	// stream ends after those that were.
	Drain <-chan struct{}
}

// Ordered calls work on batches of items and yields what it returns, in the
// items' order. A batch is whatever is waiting when a worker comes free, so a
// lone item is answered at once. About 2*Workers*Bytes are read ahead of the
// caller. The first error, of work or of ctx, ends the sequence, and a panic in
// work or items is raised again in the caller.
//
// items runs on a goroutine of its own. If the sequence ends early, work has
// returned, but items only learns of it at its next yield.
func Ordered[I, O any](
	ctx context.Context, limits Limits, items iter.Seq[I], size func(I) int, work func(context.Context, []I) (O, error),
) iter.Seq2[O, error] {
	return func(yield func(O, error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		p := &pipeline[I, O]{
			limits: limits,
			input:  newQueue[I](limits),
			window: semaphore.NewWeighted(int64(limits.window())),
			order:  make(chan *slot[O], limits.window()),
		}
		defer p.running.Wait()
		defer cancel()
		go p.input.fill(items, size)
		p.running.Go(func() { p.dispatch(ctx, work) })
		p.running.Go(func() {
			select {
			case <-ctx.Done():
			case <-limits.Drain:
			}
			p.input.close(nil)
		})
		p.collect(ctx, yield)
	}
}

// window is how many full batches may be between the input and the caller.
// With twice the workers, none idles while the caller is busy.
func (l Limits) window() int { return 2 * l.Workers }

type pipeline[I, O any] struct {
	limits  Limits
	input   *queue[I]
	window  *semaphore.Weighted
	order   chan *slot[O]
	running sync.WaitGroup
}

// A slot is a batch's place in the output.
type slot[O any] struct {
	weight int64
	// done is closed once the fields below are set.
	done     chan struct{}
	output   O
	err      error
	panicked *Panic
}

// dispatch starts work on each batch, until the input or ctx ends.
func (p *pipeline[I, O]) dispatch(ctx context.Context, work func(context.Context, []I) (O, error)) {
	defer close(p.order)
	workers := semaphore.NewWeighted(int64(p.limits.Workers))
	// Room comes first and the batch second, so that items pile up meanwhile.
	for workers.Acquire(ctx, 1) == nil && p.window.Acquire(ctx, 1) == nil {
		items, bytes := p.input.take()
		weight := int64(min(max(bytes/p.limits.Bytes, 1), p.limits.window()))
		if len(items) == 0 || weight > 1 && p.window.Acquire(ctx, weight-1) != nil {
			return
		}
		s := &slot[O]{weight: weight, done: make(chan struct{})}
		p.order <- s
		p.running.Go(func() {
			s.panicked = Catch(func() { s.output, s.err = work(ctx, items) })
			close(s.done)
			workers.Release(1)
		})
	}
}

func (p *pipeline[I, O]) collect(ctx context.Context, yield func(O, error) bool) {
	for s := range p.order {
		<-s.done
		s.panicked.Raise()
		if ctx.Err() != nil {
			break
		}
		if !yield(s.output, s.err) || s.err != nil {
			return
		}
		p.window.Release(s.weight)
	}
	p.input.failure().Raise()
	if err := ctx.Err(); err != nil {
		var none O
		yield(none, err)
	}
}

// Split cuts items into the fewest runs that keep to the limits on a batch,
// and yields each with its size in bytes.
func Split[I any](limits Limits, items []I, size func(I) int) iter.Seq2[[]I, int] {
	return func(yield func([]I, int) bool) {
		start, bytes := 0, 0
		for i, item := range items {
			n := size(item)
			if limits.Overflows(i-start, bytes, 1, n) {
				if !yield(items[start:i:i], bytes) {
					return
				}
				start, bytes = i, 0
			}
			bytes += n
		}
		if start < len(items) {
			yield(items[start:], bytes)
		}
	}
}

// Overflows reports whether a batch of so many items and bytes has no room for
// more. An empty batch always has room.
func (l Limits) Overflows(items, bytes, moreItems, moreBytes int) bool {
	return items > 0 && (items+moreItems > l.Items || bytes+moreBytes > l.Bytes)
}
