// Command inflect trains the inflect component of a shipped pack, from the
// dictionary of its analyser and from word frequencies:
//
//	go run ./scripts/packs/inflect -data DATA -pack packs/cs/data
package main

import (
	"context"
	"embed"
	"flag"
	"log"
	"path/filepath"
	"slices"

	"github.com/stemma-nlp/stemma/inference/analyze"
	serve "github.com/stemma-nlp/stemma/inference/inflect"
	"github.com/stemma-nlp/stemma/internal/pack"
	"github.com/stemma-nlp/stemma/internal/train/inflect"
	"github.com/stemma-nlp/stemma/internal/wordlist"
	"github.com/stemma-nlp/stemma/scripts/dataset"
)

//go:embed rules
var rules embed.FS

func main() {
	log.SetFlags(0)
	dir := flag.String("pack", "", "`folder` of a pack that has an analyser")
	data := flag.String("data", "", "`folder` of the data sets")
	flag.Parse()
	if *dir == "" || *data == "" {
		log.Fatal("-data and -pack are required")
	}
	if err := run(*data, *dir); err != nil {
		log.Fatal(err)
	}
}

func run(data, dir string) error {
	p, err := pack.Open(dir)
	if err != nil {
		return err
	}
	analyzer, err := analyze.Load(p)
	if err != nil {
		return err
	}
	frequencies, err := wordlist.ReadFrequencies(filepath.Join(data, "frequency", "wordfreq", "large_"+p.Language+".msgpack.gz"))
	if err != nil {
		return err
	}
	// With lexicons this large, the scripts leave the character models little to
	// add, and they answer many times faster.
	component, err := inflect.FromAnalyzer(context.Background(), analyzer, inflect.Config{ScriptsOnly: true, Frequencies: frequencies, Seed: 1})
	if err != nil {
		return err
	}
	if component.Files[serve.RulesFile], err = rules.ReadFile("rules/" + p.Language + ".tsv"); err != nil {
		return err
	}
	component.Credits = append(slices.Clone(p.Components[analyze.Component].Credits), dataset.Wordfreq, dataset.ModelLabelled)
	return pack.Update(dir, p.Language, component)
}
