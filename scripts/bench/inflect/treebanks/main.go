// Command treebanks scores inflection on running text, beside a dictionary and
// plain Flect from the same data, at growing shares of that data:
//
//	go run ./scripts/bench/inflect/treebanks -data DATA en_ewt fi_tdt
//
// It trains on a treebank's train file, or on its dev file if it has none. All
// three get the gold lemma, UPOS and features, or XPOS where there are no
// features. A form is unseen when the share trained on lacks it.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/stemma-nlp/stemma/inference"
	eval "github.com/stemma-nlp/stemma/internal/eval/inflect"
	"github.com/stemma-nlp/stemma/internal/pack"
	"github.com/stemma-nlp/stemma/internal/text"
	"github.com/stemma-nlp/stemma/internal/train/inflect"
	"github.com/stemma-nlp/stemma/morph"
)

func main() {
	log.SetFlags(0)
	data := flag.String("data", "", "`folder` of the data sets")
	split := flag.String("split", "test", "the file to score: dev or test")
	chars := flag.Bool("chars", false, "train the character model too, on the whole data alone")
	flag.Parse()
	fmt.Println("| treebank | tokens | all: dictionary | Flect | Stemma | unseen forms: dictionary | Flect | Stemma |")
	fmt.Println("|---|--:|--:|--:|--:|--:|--:|--:|")
	for _, name := range flag.Args() {
		if err := curve(filepath.Join(*data, "treebanks", name), *split, *chars); err != nil {
			log.Fatal(err)
		}
	}
}

func curve(dir, split string, chars bool) error {
	trainFile := filepath.Join(dir, "train.conllu.gz")
	if _, err := os.Stat(trainFile); err != nil {
		trainFile = filepath.Join(dir, "dev.conllu.gz")
	}
	train, err := inflect.ReadExamples(trainFile)
	if err != nil {
		return err
	}
	test, err := inflect.ReadExamples(filepath.Join(dir, split+".conllu.gz"))
	if err != nil {
		return err
	}
	for _, percent := range []int{1, 10, 30, 100} {
		if chars && percent < 100 {
			continue
		}
		if err := row(filepath.Base(dir), train[:len(train)*percent/100], test, chars); err != nil {
			return err
		}
	}
	return nil
}

func row(name string, train, test []inflect.Example, chars bool) error {
	ctx := context.Background()
	component, err := inflect.Train(ctx, train, inflect.Config{ScriptsOnly: !chars, Seed: 1})
	if err != nil {
		return err
	}
	engine, err := inference.New(pack.New("xx", component))
	if err != nil {
		return err
	}
	ours, err := eval.Run(ctx, engine.Inflect, morph.Options{}, test, true)
	if err != nil {
		return err
	}
	seen := map[string]bool{}
	for _, e := range train {
		seen[text.Key(e.Form)] = true
	}
	systems := [][]eval.Outcome{outcomes(dictionary(train), test), outcomes(plainFlect(train), test), ours}
	fmt.Printf("| %s | %d |", name, len(train))
	for _, keep := range []func(eval.Outcome) bool{eval.All, func(o eval.Outcome) bool { return !seen[text.Key(o.Form)] }} {
		for _, system := range systems {
			fmt.Printf(" %.2f |", eval.Sum(system, keep).Accuracy())
		}
	}
	fmt.Println()
	return nil
}

func outcomes(system inflector, test []inflect.Example) []eval.Outcome {
	all := make([]eval.Outcome, len(test))
	for i, e := range test {
		all[i] = eval.Outcome{Example: e, Right: eval.Matches(e, system(e))}
	}
	return all
}
