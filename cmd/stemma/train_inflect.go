package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/stemma-nlp/stemma/internal/pack"
	"github.com/stemma-nlp/stemma/internal/train/inflect"
	"github.com/stemma-nlp/stemma/internal/wordlist"
)

func init() { trainTasks = append(trainTasks, trainInflectCommand) }

func trainInflectCommand() *cobra.Command {
	var config inflect.Config
	var frequencies string
	cmd := trainCommand(&cobra.Command{
		Use:   "inflect --out PACK FILE...",
		Short: "Train inflection from CoNLL-U or from UniMorph triples",
		Long: `Trains Inflect for any language. A file is CoNLL-U, or a table of lemma, form
and UniMorph bundle (Wort, Wörtern, N;DAT;PL). Its forms become the dictionary,
and models learn from them to inflect the words that it lacks.`,
		Example: "  stemma train inflect --lang fi --out finnish finnish-train.tsv",
	}, func(ctx context.Context, t training, files []string) ([]pack.Component, error) {
		if config.CharEpochs < 1 {
			return nil, errors.New("--epochs must be at least 1; --scripts-only trains no character model")
		}
		examples, err := readInflections(files)
		if err != nil {
			return nil, err
		}
		if frequencies != "" {
			if config.Frequencies, err = wordlist.ReadFrequencies(frequencies); err != nil {
				return nil, err
			}
		}
		config.Seed, config.Progress = t.seed, t.progress
		component, err := inflect.Train(ctx, examples, config)
		return []pack.Component{component}, err
	})
	cmd.Flags().BoolVar(&config.ScriptsOnly, "scripts-only", false, "leave out the character models: seconds instead of minutes, and faster answers")
	cmd.Flags().IntVar(&config.CharEpochs, "epochs", inflect.DefaultCharEpochs, "train each character model for `N` passes over the data")
	cmd.Flags().StringVar(&frequencies, "frequencies", "", "a `file` of words and their counts, to favour forms that are in use")
	return cmd
}

func readInflections(files []string) (examples []inflect.Example, err error) {
	for _, file := range files {
		read, err := inflect.ReadExamples(file)
		if err != nil {
			return nil, err
		}
		examples = append(examples, read...)
	}
	return examples, nil
}
