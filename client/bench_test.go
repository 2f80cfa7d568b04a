package client_test

import (
	"slices"
	"testing"

	"github.com/stemma-nlp/stemma/internal/servertest"
	"github.com/stemma-nlp/stemma/morph"
	"github.com/stemma-nlp/stemma/server"
)

// BenchmarkTransport times client and server around an engine that does next
// to nothing. An operation is 10,000 words.
func BenchmarkTransport(b *testing.B) {
	c := servertest.Start(b, servertest.Engine{}, server.Config{Threads: 1}).Client
	items, opts := slices.Repeat(servertest.Agents("refute", "internationalize"), 5000), morph.Options{Top: 1}
	b.Run("slice", func(b *testing.B) {
		for b.Loop() {
			if _, err := c.Derive(b.Context(), opts, items); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("seq", func(b *testing.B) {
		for b.Loop() {
			for _, err := range c.DeriveSeq(b.Context(), opts, slices.Values(items)) {
				if err != nil {
					b.Fatal(err)
				}
			}
		}
	})
}
