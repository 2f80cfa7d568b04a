//go:build linux

package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/stemma-nlp/stemma/inference"
	"github.com/stemma-nlp/stemma/morph"
	"github.com/stemma-nlp/stemma/packs/en"
)

const (
	batchItems = 256
	rounds     = 5
)

// modelsOnly are the options of Derive's own benchmark, and of a pipe.
var modelsOnly = morph.Options{Top: 1, PredictOnly: true}

// A route is one way to answer a round of items.
type route struct {
	name   string
	answer func([]morph.DeriveItem) error
	// pids are the processes that do its work.
	pids []int
	// wall and cpu are the words a second of each round.
	wall, cpu []float64
}

func (r *route) time(items []morph.DeriveItem) error {
	cpu := func() (total time.Duration) {
		for _, pid := range r.pids {
			total += cpuTime(pid)
		}
		return total
	}
	start, cpuStart := time.Now(), cpu()
	err := r.answer(items)
	r.wall = append(r.wall, float64(len(items))/time.Since(start).Seconds())
	r.cpu = append(r.cpu, float64(len(items))/(cpu()-cpuStart).Seconds())
	return err
}

func (b *bench) throughput(words int) error {
	engine, err := inference.New(en.Pack())
	if err != nil {
		return err
	}
	var routes []*route
	for threads := 1; threads <= 2; threads++ {
		s, err := b.serve(threads)
		if err != nil {
			return err
		}
		defer s.Close()
		routes = append(routes, &route{
			name: fmt.Sprintf("in process, threads %d", threads), pids: []int{os.Getpid()},
			answer: func(items []morph.DeriveItem) error { return inProcess(engine, threads, items) },
		}, &route{
			name: fmt.Sprintf("gRPC, threads %d", threads), pids: []int{os.Getpid(), s.cmd.Process.Pid},
			answer: func(items []morph.DeriveItem) error { return derive(s, items) },
		})
	}
	items := b.cycle(words)
	// The routes take turns, so that a disturbance meets them all. The first
	// round only warms up.
	for range 1 + rounds {
		for _, r := range routes {
			if err := r.time(items); err != nil {
				return err
			}
		}
	}
	heading("Derive, batches of %d, median of %d rounds of %d words; CPU time counts client and server", batchItems, rounds, words)
	median := func(rates []float64) float64 { return quantile(rates[1:], 0.5) }
	base := routes[0]
	for _, r := range routes {
		fmt.Printf("%-22s %8.0f words/s (%.2fx) %8.0f words/CPU-s (%.2fx)\n",
			r.name, median(r.wall), median(r.wall)/median(base.wall), median(r.cpu), median(r.cpu)/median(base.cpu))
	}
	fmt.Printf("ratio %.2f\n", median(routes[1].wall)/median(base.wall))
	return nil
}

func inProcess(engine *inference.Engine, threads int, items []morph.DeriveItem) error {
	batches := make(chan []morph.DeriveItem, len(items)/batchItems+1)
	for batch := range slices.Chunk(items, batchItems) {
		batches <- batch
	}
	close(batches)
	var workers errgroup.Group
	for range threads {
		workers.Go(func() error {
			for batch := range batches {
				if err := derive(engine, batch); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return workers.Wait()
}

// derive fails on a refusal, which would be quick for the wrong reason. The
// client cuts items into batches of batchItems.
func derive(m morph.Morphology, items []morph.DeriveItem) error {
	return firstError(m.Derive(context.Background(), modelsOnly, items))
}

func firstError[C any](results []morph.Result[C], err error) error {
	if i := slices.IndexFunc(results, func(r morph.Result[C]) bool { return r.Err != nil }); i >= 0 {
		return results[i].Err
	}
	return err
}
