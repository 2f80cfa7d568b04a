//go:build unix

// This program prints how many tokens a pack's tokeniser cuts in a CPU-second:
//
//	go run ./scripts/bench/tokenize PACK < TEXT
package main

import (
	"fmt"
	"io"
	"log"
	"os"

	"github.com/stemma-nlp/stemma/inference"
	"github.com/stemma-nlp/stemma/inference/tokenize"
	"github.com/stemma-nlp/stemma/scripts/bench/cpu"
)

// Each run cuts the text this many times, so that it pays for its garbage.
const passes, runs = 20, 3

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: tokenize PACK < TEXT")
	}
	if err := measure(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func measure(packPath string) error {
	p, err := inference.OpenPack(packPath)
	if err != nil {
		return err
	}
	model, err := tokenize.Load(p)
	if err != nil {
		return err
	}
	input, err := io.ReadAll(os.Stdin)
	if err != nil {
		return err
	}
	text, tokens := string(input), 0
	for _, s := range model.Split(text) {
		tokens += len(s.Tokens)
	}
	fmt.Printf("%.0f\n", cpu.Rate(passes*tokens, runs, func() {
		for range passes {
			model.Split(text)
		}
	}))
	return nil
}
