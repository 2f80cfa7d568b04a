package batch

import (
	"iter"
	"sync"
)

// A queue gathers the next batch. A channel would cost a goroutine switch for
// each item, and could not hand over all that it holds at once.
type queue[I any] struct {
	limits Limits

	mu       sync.Mutex
	changed  sync.Cond
	items    []I
	bytes    int
	closed   bool
	panicked *Panic
}

func newQueue[I any](limits Limits) *queue[I] {
	q := &queue[I]{limits: limits}
	q.changed.L = &q.mu
	return q
}

// fill queues items until they end or the queue is closed.
func (q *queue[I]) fill(items iter.Seq[I], size func(I) int) {
	q.close(Catch(func() {
		for item := range items {
			if !q.put(item, size(item)) {
				return
			}
		}
	}))
}

func (q *queue[I]) put(item I, bytes int) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	for !q.closed && q.limits.Overflows(len(q.items), q.bytes, 1, bytes) {
		q.changed.Wait()
	}
	if q.closed {
		return false
	}
	q.items, q.bytes = append(q.items, item), q.bytes+bytes
	q.changed.Broadcast()
	return true
}

// take waits for an item and returns all that are queued, or none at the end.
func (q *queue[I]) take() (items []I, bytes int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for !q.closed && len(q.items) == 0 {
		q.changed.Wait()
	}
	items, bytes = q.items, q.bytes
	q.items, q.bytes = make([]I, 0, len(items)), 0
	q.changed.Broadcast()
	return items, bytes
}

func (q *queue[I]) close(cause *Panic) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if !q.closed {
		q.closed, q.panicked = true, cause
	}
	q.changed.Broadcast()
}

func (q *queue[I]) failure() *Panic {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.panicked
}
