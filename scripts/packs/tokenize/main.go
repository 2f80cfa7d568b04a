// This program trains the tokenisers of the shipped packs:
//
//	go run ./scripts/packs/tokenize DATA LANGUAGE PACK
//
// DATA is the folder of public data sets that docs/data.md describes.
package main

import (
	"embed"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"

	"github.com/stemma-nlp/stemma/inference/analyze"
	"github.com/stemma-nlp/stemma/inference/tokenize"
	"github.com/stemma-nlp/stemma/internal/conllu"
	eval "github.com/stemma-nlp/stemma/internal/eval/tag"
	"github.com/stemma-nlp/stemma/internal/pack"
	"github.com/stemma-nlp/stemma/internal/textfile"
	train "github.com/stemma-nlp/stemma/internal/train/tokenize"
	"github.com/stemma-nlp/stemma/morph"
	"github.com/stemma-nlp/stemma/scripts/dataset"
)

//go:embed *.hints
var hintFiles embed.FS

const seed = 1

// A recipe names a language's treebank, a folder of DATA/treebanks.
type recipe struct {
	treebank string
	credit   morph.Credit
	// enclitic may be nil. It needs the analyser in the pack.
	enclitic *enclitic
}

var recipes = map[string]recipe{
	"en": {"en_ewt", dataset.EnglishEWT, nil},
	"de": {"de_gsd", dataset.GermanGSD, nil},
	"cs": {"cs_cac", dataset.CzechCAC, &enclitic{"s", "jsi", regexp.MustCompile(`^Vp[YQ]`)}},
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 4 || recipes[os.Args[2]].treebank == "" {
		log.Fatal("usage: tokenize DATA en|de|cs PACK")
	}
	if err := build(os.Args[1], os.Args[2], os.Args[3]); err != nil {
		log.Fatal(err)
	}
}

func build(data, language, out string) error {
	r := recipes[language]
	folder := filepath.Join(data, "treebanks", r.treebank)
	hints, err := readHints(language + ".hints")
	if err != nil {
		return err
	}
	credits := []morph.Credit{r.credit, dataset.Corpora, dataset.ModelLabelled}
	if r.enclitic != nil {
		p, err := pack.Open(out)
		if err != nil {
			return err
		}
		if err := r.enclitic.addTo(hints.Multiwords, p, filepath.Join(data, "frequency", "wordfreq", "large_"+language+".msgpack.gz")); err != nil {
			return err
		}
		credits = p.Components[analyze.Component].Credits
	}
	component, err := trainOn(filepath.Join(folder, "train.conllu.gz"), filepath.Join(data, "corpora", language+".txt.xz"), hints)
	if err != nil {
		return err
	}
	component.Credits = credits
	if component.Scores, err = score(pack.New(language, component), filepath.Join(folder, "dev.conllu.gz")); err != nil {
		return err
	}
	fmt.Printf("%s: %.2f\n", language, []float64{component.Scores["tokens"], component.Scores["sentences"], component.Scores["words"]})
	return pack.Update(out, language, component)
}

func readHints(name string) (train.Hints, error) {
	f, err := hintFiles.Open(name)
	if err != nil {
		return train.Hints{}, err
	}
	return train.ReadHints(f, name)
}

func trainOn(treebankPath, corpusPath string, hints train.Hints) (pack.Component, error) {
	treebank, err := conllu.ReadFile(treebankPath)
	if err != nil {
		return pack.Component{}, err
	}
	corpus, err := textfile.Open(corpusPath)
	if err != nil {
		return pack.Component{}, err
	}
	defer corpus.Close()
	lines := textfile.NewScanner(corpus, corpusPath)
	paragraphs := func(yield func(string) bool) {
		for more := true; more && lines.Scan(); {
			more = yield(lines.Text())
		}
	}
	component, err := train.Train(train.Data{Treebank: treebank, Corpus: paragraphs, Hints: hints}, seed, nil)
	if err != nil {
		return pack.Component{}, err
	}
	return component, lines.Err()
}

func score(p *pack.Pack, devPath string) (map[string]float64, error) {
	model, err := tokenize.Load(p)
	if err != nil {
		return nil, err
	}
	gold, err := conllu.ReadFile(devPath)
	if err != nil {
		return nil, err
	}
	s, err := eval.Compare(gold, eval.Convert(model.Split(eval.RawText(gold))), nil)
	return map[string]float64{"tokens": s.Tokens.F1(), "sentences": s.Sentences.F1(), "words": s.Words.F1()}, err
}
