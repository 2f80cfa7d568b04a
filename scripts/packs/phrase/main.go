// Command phrase puts a grammar of this folder into a shipped pack:
//
//	go run ./scripts/packs/phrase -lang cs -out packs/cs/data
package main

import (
	"flag"
	"log"
	"path/filepath"

	"github.com/stemma-nlp/stemma/internal/pack"
	"github.com/stemma-nlp/stemma/internal/train/phrase"
	"github.com/stemma-nlp/stemma/morph"
	"github.com/stemma-nlp/stemma/scripts/dataset"
)

func main() {
	log.SetFlags(0)
	grammars := flag.String("grammars", "scripts/packs/phrase/grammars", "`folder` of the grammars")
	language := flag.String("lang", "", "`language`: cs, de or en")
	out := flag.String("out", "", "`folder` of the pack to add the component to")
	flag.Parse()
	if *language == "" || *out == "" {
		log.Fatal("-lang and -out are required")
	}
	component, err := phrase.Compile(filepath.Join(*grammars, *language+".txt"))
	if err == nil {
		component.Credits = []morph.Credit{dataset.ModelLabelled}
		err = pack.Update(*out, *language, component)
	}
	if err != nil {
		log.Fatal(err)
	}
}
