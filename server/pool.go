package server

import (
	"context"
	"slices"
	"sync"

	"github.com/stemma-nlp/stemma/internal/batch"
	"github.com/stemma-nlp/stemma/morph"
)

// jobLimits keep a worker's turn to a few milliseconds, so that a large batch
// spreads over all workers and a short call never waits long behind it.
var jobLimits = batch.Limits{Items: 256, Bytes: 12 << 10}

// A pool is the workers that all streams share. Its queue holds a job a worker,
// and the streams that find it full take turns, first come first served.
type pool struct {
	threads int
	queue   chan *job
	stopped chan struct{}
	workers sync.WaitGroup
}

// A job is a run of one request's items, within jobLimits unless it is one item.
type job struct {
	ctx          context.Context
	kind         jobKind
	items, bytes int
	work         work
	// done is closed once the work's results, err or panicked are set.
	done     chan struct{}
	err      error
	panicked *batch.Panic
}

// Jobs of one kind can share a call of the engine.
type jobKind struct {
	method  string
	options morph.Options
}

// work hides a job's types from the pool.
type work interface {
	// answer fills in the results of group, whose jobs are all of its own kind.
	answer(ctx context.Context, group []*job) error
}

func startPool(threads int) *pool {
	p := &pool{threads: threads, queue: make(chan *job, threads), stopped: make(chan struct{})}
	for range threads {
		p.workers.Go(p.work)
	}
	return p
}

// stop ends the workers. No stream may be left.
func (p *pool) stop() {
	close(p.stopped)
	p.workers.Wait()
}

func (p *pool) submit(j *job) error {
	select {
	case p.queue <- j:
		return nil
	case <-j.ctx.Done():
		return j.ctx.Err()
	}
}

// wait returns the job's error, and raises its panic. If the job's context ends
// first, a worker may still be writing its results.
func (j *job) wait() error {
	select {
	case <-j.done:
		j.panicked.Raise()
		return j.err
	case <-j.ctx.Done():
		return j.ctx.Err()
	}
}

func (p *pool) work() {
	for {
		select {
		case <-p.stopped:
			return
		case next := <-p.queue:
			for next != nil {
				var group []*job
				group, next = p.merge(next)
				runGroup(group)
			}
		}
	}
}

// merge joins to first the jobs that are already queued, and never waits for
// more. It returns as next a job that it took and that did not fit.
func (p *pool) merge(first *job) (group []*job, next *job) {
	group = []*job{first}
	// A group that is half full is left so, as the next job is unlikely to fit
	// and would wait here while another worker came free.
	for items, bytes := first.items, first.bytes; !jobLimits.Overflows(items, bytes, items, bytes); {
		select {
		case next = <-p.queue:
		default:
			return group, nil
		}
		if next.kind != first.kind || jobLimits.Overflows(items, bytes, next.items, next.bytes) {
			return group, next
		}
		if next.ctx.Err() == nil {
			group, items, bytes = append(group, next), items+next.items, bytes+next.bytes
		}
	}
	return group, nil
}

func runGroup(group []*job) {
	first := group[0]
	if len(group) > 1 {
		// One stream's cancellation must not fail the others.
		var err error
		if batch.Catch(func() { err = first.work.answer(context.Background(), group) }) == nil && err == nil {
			for _, j := range group {
				close(j.done)
			}
			return
		}
	}
	// After a failure each job runs alone, so that only the culprit fails.
	for i, j := range group {
		if j.err = j.ctx.Err(); j.err == nil {
			j.panicked = batch.Catch(func() { j.err = j.work.answer(j.ctx, group[i:i+1]) })
		}
		close(j.done)
	}
}

// A call is one of the engine's batch methods.
type call[I, C any] func(context.Context, morph.Options, []I) ([]morph.Result[C], error)

// typedWork is the work of a call on items, whose answers go into results.
type typedWork[I, C any] struct {
	call    call[I, C]
	items   []I
	results []morph.Result[C]
}

func (w *typedWork[I, C]) answer(ctx context.Context, group []*job) error {

	items := slices.Clip(w.items)
	for _, j := range group[1:] {
		items = append(items, j.work.(*typedWork[I, C]).items...)
	}
	results, err := w.call(ctx, group[0].kind.options, items)
	if err != nil {
		return err
	}
	for _, j := range group {
		results = results[copy(j.work.(*typedWork[I, C]).results, results):]
	}
	return nil
}
