package batch

import (
	"context"
	"errors"
	"iter"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"pgregory.net/rapid"

	_ "github.com/stemma-nlp/stemma/internal/seeded"
)

func identity(n int) int { return n }

func echo(_ context.Context, items []int) ([]int, error) { return items, nil }

// endless yields value for ever, counting.
func endless(value int, read *atomic.Int64) iter.Seq[int] {
	return func(yield func(int) bool) {
		for read.Add(1); yield(value); {
			read.Add(1)
		}
	}
}

func TestBatchesKeepOrderAndLimits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		limit := rapid.IntRange(1, 20)
		limits := Limits{Items: limit.Draw(t, "items"), Bytes: limit.Draw(t, "bytes"), Workers: limit.Draw(t, "workers")}
		items := rapid.SliceOf(rapid.IntRange(0, 50)).Draw(t, "sizes")
		var streamed, split [][]int
		for b, err := range Ordered(t.Context(), limits, slices.Values(items), identity, func(ctx context.Context, b []int) ([]int, error) {
			for range b[0] {
				runtime.Gosched()
			}
			return echo(ctx, b)
		}) {
			if err != nil {
				t.Fatal(err)
			}
			streamed = append(streamed, b)
		}
		for b := range Split(limits, items, identity) {
			split = append(split, b)
		}
		for _, batches := range [][][]int{streamed, split} {
			if !slices.Equal(slices.Concat(batches...), items) {
				t.Fatalf("got %v", batches)
			}
			for _, b := range batches {
				bytes := 0
				for _, n := range b {
					bytes += n
				}
				if len(b) == 0 || len(b) > limits.Items || len(b) > 1 && bytes > limits.Bytes {
					t.Fatalf("batch %v breaks the limits", b)
				}
			}
		}
	})
}

func TestALoneItemDoesNotWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		answered := make(chan int)
		lockstep := func(yield func(int) bool) {
			for i := 0; i < 3 && yield(i); i++ {
				<-answered
			}
		}
		var got []int
		for b := range Ordered(t.Context(), Limits{Items: 100, Bytes: 100, Workers: 2}, lockstep, identity, echo) {
			got = append(got, b...)
			answered <- 0
		}
		if !slices.Equal(got, []int{0, 1, 2}) {
			t.Errorf("got %v", got)
		}
	})
}

func TestASlowCallerBoundsTheReadAhead(t *testing.T) {
	for size, most := range map[int]int64{1: 51, 1000: 4} {
		synctest.Test(t, func(t *testing.T) {
			var read atomic.Int64
			for range Ordered(t.Context(), Limits{Items: 10, Bytes: 100, Workers: 2}, endless(size, &read), identity, echo) {
				synctest.Wait()
				break
			}
			if read.Load() > most {
				t.Errorf("read %d items of %d bytes, want at most %d", read.Load(), size, most)
			}
		})
	}
}

func TestEveryWayToEndLeavesNoGoroutine(t *testing.T) {
	limits := Limits{Items: 4, Bytes: 100, Workers: 3}
	errWork := errors.New("work failed")
	last := func(results iter.Seq2[[]int, error], each func()) (err error) {
		for _, err = range results {
			each()
		}
		return err
	}
	synctest.Test(t, func(t *testing.T) {
		input := endless(1, new(atomic.Int64))
		fail := func(context.Context, []int) ([]int, error) { return nil, errWork }
		if err := last(Ordered(t.Context(), limits, input, identity, fail), func() {}); !errors.Is(err, errWork) {
			t.Errorf("failed work: %v", err)
		}

		ctx, cancel := context.WithCancel(t.Context())
		if err := last(Ordered(ctx, limits, input, identity, echo), cancel); !errors.Is(err, context.Canceled) {
			t.Errorf("cancelled: %v", err)
		}

		draining, drain := context.WithCancel(t.Context())
		limits.Drain = draining.Done()
		if err := last(Ordered(t.Context(), limits, input, identity, echo), drain); err != nil {
			t.Errorf("drained: %v", err)
		}
	})
}

func TestPanicsReachTheCaller(t *testing.T) {
	limits := Limits{Items: 1, Bytes: 1, Workers: 1}
	for want, results := range map[string]iter.Seq2[[]int, error]{
		"items": Ordered(t.Context(), limits, func(func(int) bool) { panic("items") }, identity, echo),
		"work":  Ordered(t.Context(), limits, slices.Values([]int{1}), identity, func(context.Context, []int) ([]int, error) { panic("work") }),
	} {
		if p := Catch(func() { results(func([]int, error) bool { return true }) }); p == nil || p.Value != want {
			t.Errorf("caught %v, want %q", p, want)
		}
	}
}
