// Command derive trains the lexicon and derive components of the English pack.
//
//	go run ./scripts/packs/derive -data DATA -out packs/en/data
package main

import (
	"context"
	"flag"
	"log"
	"runtime"

	"github.com/stemma-nlp/stemma/inference/lexicon"
	"github.com/stemma-nlp/stemma/internal/pack"
	trainderive "github.com/stemma-nlp/stemma/internal/train/derive"
	"github.com/stemma-nlp/stemma/morph"
	"github.com/stemma-nlp/stemma/scripts/dataset"
	"github.com/stemma-nlp/stemma/scripts/packs/derive/english"
)

func main() {
	data := flag.String("data", "", "folder of the public data sets")
	out := flag.String("out", "", "pack to update")
	seed := flag.Uint64("seed", 1, "seed of the training")
	flag.Parse()
	if err := run(*data, *out, *seed); err != nil {
		log.Fatal(err)
	}
}

func run(data, out string, seed uint64) error {
	words, err := english.Lexicon(data, true)
	if err != nil {
		return err
	}
	base := pack.New("en", words)
	l, err := lexicon.Load(base)
	if err != nil {
		return err
	}
	pairs, err := english.Shipped(data, l)
	if err != nil {
		return err
	}
	log.Printf("%d pairs for the models, %d more for the table", len(pairs.Pairs), len(pairs.TableOnly))
	derive, err := trainderive.Train(context.Background(), base, pairs, trainderive.Options{
		Seed: seed, Threads: runtime.GOMAXPROCS(0),
		Progress: func(stage string, done, total int) { log.Printf("%s: %d of %d", stage, done, total) },
	})
	if err != nil {
		return err
	}
	derive.Credits = []morph.Credit{dataset.OEWN, dataset.Morphosemantic, dataset.ModelLabelled}
	return pack.Update(out, "en", words, derive)
}
