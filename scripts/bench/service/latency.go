//go:build linux

package main

import (
	"context"
	"fmt"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"

	"github.com/stemma-nlp/stemma/inference"
	"github.com/stemma-nlp/stemma/morph"
	"github.com/stemma-nlp/stemma/packs/en"
)

// latency makes one blocking call a sentence, as Treex does.
func (b *bench) latency() error {
	engine, err := inference.New(en.Pack())
	if err != nil {
		return err
	}
	s, err := b.serve(1)
	if err != nil {
		return err
	}
	defer s.Close()
	conn, err := grpc.NewClient(s.address, grpc.WithTransportCredentials(insecure.NewCredentials()))
	if err != nil {
		return err
	}
	defer conn.Close()
	ctx, health := context.Background(), healthpb.NewHealthClient(conn)
	tag := func(m morph.Morphology) func([]string) error {
		return func(words []string) error {
			return firstError(m.Tag(ctx, morph.Options{}, []morph.TagItem{{Words: words}}))
		}
	}
	heading("One call at a time, %d sentences of en_ewt dev", len(b.sentences))
	for _, c := range []struct {
		name string
		call func(words []string) error
	}{
		{"empty unary RPC (health)", func([]string) error { _, err := health.Check(ctx, &healthpb.HealthCheckRequest{}); return err }},
		{"empty batch on a stream", func([]string) error { return firstError(s.Tag(ctx, morph.Options{}, nil)) }},
		{"Tag in process", tag(engine)},
		{"Tag over gRPC", tag(s)},
	} {
		var microseconds []float64
		for _, words := range b.sentences {
			start := time.Now()
			if err := c.call(words); err != nil {
				return fmt.Errorf("%s: %w", c.name, err)
			}
			microseconds = append(microseconds, time.Since(start).Seconds()*1e6)
		}
		fmt.Printf("%-25s p50 %5.0f µs, p99 %5.0f µs\n", c.name, quantile(microseconds, 0.5), quantile(microseconds, 0.99))
	}
	return nil
}
