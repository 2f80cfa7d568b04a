// Command analyze trains the analyze component of a shipped pack:
//
//	go run ./scripts/packs/analyze -data DATA -lang cs -out packs/cs/data
package main

import (
	"bufio"
	"cmp"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"

	"github.com/stemma-nlp/stemma/internal/pack"
	"github.com/stemma-nlp/stemma/internal/train/analyze"
	"github.com/stemma-nlp/stemma/scripts/packs/analyze/recipe"
)

func main() {
	log.SetFlags(0)
	data := flag.String("data", "", "`folder` of the data sets")
	language := flag.String("lang", "", "`language`: cs, de or en")
	out := flag.String("out", "", "`folder` of the pack to add the component to")
	lexicon := flag.String("lexicon", "", "write the lexicon to this `file`: form, lemma, UPOS, XPOS, features, frequency")
	flag.Parse()
	if *data == "" || *out == "" && *lexicon == "" {
		log.Fatal("-data, and -out or -lexicon, are required")
	}
	if err := run(*data, *language, *out, *lexicon); err != nil {
		log.Fatal(err)
	}
}

func run(data, language, out, lexicon string) error {
	input, err := recipe.Load(data, language)
	if err == nil && lexicon != "" {
		err = writeLexicons(lexicon, input.Data.Lexicons)
	}
	if err != nil || out == "" {
		return err
	}
	component, err := analyze.Train(input.Data, input.Config, nil)
	if err != nil {
		return err
	}
	component.Credits = input.Credits
	return pack.Update(out, language, component)
}

func writeLexicons(path string, lexicons []analyze.Lexicon) error {
	f, err := os.Create(path)
	if err != nil {
		return err
	}
	w := bufio.NewWriter(f)
	for _, read := range lexicons {
		err = errors.Join(err, read(func(e analyze.Entry) {
			fmt.Fprintf(w, "%s\t%s\t%s\t%s\t%s\t%d\n", e.Form, e.Lemma, e.Tag.UPOS, e.Tag.XPOS, cmp.Or(e.Tag.Feats, "_"), e.Frequency)
		}))
	}
	return errors.Join(err, w.Flush(), f.Close())
}
