package client_test

import (
	"context"
	"fmt"
	"log"
	"log/slog"
	"strings"

	"github.com/stemma-nlp/stemma/client"
	"github.com/stemma-nlp/stemma/inference"
	"github.com/stemma-nlp/stemma/morph"
	"github.com/stemma-nlp/stemma/packs/en"
	"github.com/stemma-nlp/stemma/server"
)

// serve stands in for `stemma serve`, until ctx ends. It returns the address.
func serve(ctx context.Context) string {
	engine, err := inference.New(en.Pack())
	if err != nil {
		log.Fatal(err)
	}
	listener, err := server.Listen("127.0.0.1:0", false)
	if err != nil {
		log.Fatal(err)
	}
	go func() {
		if err := server.Serve(ctx, listener, engine, server.Config{Logger: slog.New(slog.DiscardHandler)}); err != nil {
			log.Fatal(err)
		}
	}()
	return listener.Addr().String()
}

func Example() {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	c, err := client.New(serve(ctx))
	if err != nil {
		log.Fatal(err)
	}
	defer c.Close()

	results, err := c.Derive(ctx, morph.Options{Language: "en"}, []morph.DeriveItem{
		{Word: "refute", Relation: morph.RelationResult},
		{Word: "", Relation: morph.RelationResult},
		{Word: "the", Relation: morph.RelationAgent},
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, result := range results {
		switch {
		case result.Err != nil:
			fmt.Println("refused:", result.Err)
		case len(result.Candidates) == 0:
			fmt.Println("no such word")
		default:
			fmt.Println(result.Candidates[0].Word)
		}
	}
	// Output:
	// refutation
	// refused: the word is empty
	// no such word
}

func ExampleClient_DeriveSeq() {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	c, err := client.New(serve(ctx))
	if err != nil {
		log.Fatal(err)
	}
	defer c.Close()

	// The input could as well be a file of any length, or never end.
	items := func(yield func(morph.DeriveItem) bool) {
		for word := range strings.FieldsSeq("teach act inspect") {
			if !yield(morph.DeriveItem{Word: word, Relation: morph.RelationAgent}) {
				return
			}
		}
	}
	for answer, err := range c.DeriveSeq(ctx, morph.Options{Top: 1}, items) {
		if err != nil {
			log.Fatal(err)
		}
		for _, candidate := range answer.Candidates {
			fmt.Println(answer.Item.Word, candidate.Word)
		}
	}
	// Output:
	// teach teacher
	// act actor
	// inspect inspector
}
