// Command inflect trains the inflect component of a shipped pack, from the
// dictionary and the word list that the pack already has:
//
//	go run ./scripts/packs/inflect -pack packs/cs/data
package main

import (
	"context"
	"flag"
	"log"

	"github.com/stemma-nlp/stemma/inference/analyze"
	"github.com/stemma-nlp/stemma/internal/pack"
	"github.com/stemma-nlp/stemma/internal/train/inflect"
)

func main() {
	log.SetFlags(0)
	dir := flag.String("pack", "", "`folder` of a pack that has an analyser")
	flag.Parse()
	if *dir == "" {
		log.Fatal("-pack is required")
	}
	if err := run(*dir); err != nil {
		log.Fatal(err)
	}
}

func run(dir string) error {
	p, err := pack.Open(dir)
	if err != nil {
		return err
	}
	analyzer, err := analyze.Load(p)
	if err != nil {
		return err
	}
	// With lexicons this large, the scripts leave the character model little to
	// add, and they answer many times faster.
	component, err := inflect.FromAnalyzer(context.Background(), analyzer, inflect.Config{ScriptsOnly: true, Seed: 1})
	if err != nil {
		return err
	}
	component.Credits = p.Components[analyze.Component].Credits
	return pack.Update(dir, p.Language, component)
}
