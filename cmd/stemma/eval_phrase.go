package main

import (
	"fmt"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/stemma-nlp/stemma/internal/eval/phrase"
	"github.com/stemma-nlp/stemma/morph"
)

func init() { evalTasks = append(evalTasks, evalPhraseCommand) }

type evalPhraseFlags struct {
	source      packFlags
	opts        morph.Options
	withhold    []string
	errors      bool
	minAccuracy float64
}

func evalPhraseCommand() *cobra.Command {
	var f evalPhraseFlags
	cmd := &cobra.Command{
		Use:   "phrase FILE...",
		Short: "Measure Inflect on phrases and names",
		Long: `Reads tables of lemma, features, the accepted forms separated by |, and optionally
a kind to group rows by. The best form must be one of them, capitals included.
"expected" is the accuracy that the answers' probabilities promise.`,
		Example: "  stemma eval phrase --lang cs --withhold Gender,Animacy names.tsv",
		Args:    needFiles,
		RunE:    f.run,
	}
	f.source.register(cmd)
	cmd.Flags().BoolVar(&f.opts.PredictOnly, "predict-only", false, "score the rules and models alone, without the dictionary")
	cmd.Flags().StringSliceVar(&f.withhold, "withhold", nil, "leave these `features` out of each request")
	cmd.Flags().BoolVar(&f.errors, "errors", false, "first list each wrong item: lemma, features, accepted forms, answer and source or refusal")
	cmd.Flags().Float64Var(&f.minAccuracy, "min-accuracy", 0, "fail if the accuracy on all forms is below this `percentage`")
	return cmd
}

func (f *evalPhraseFlags) run(cmd *cobra.Command, files []string) error {
	engine, err := f.source.engine()
	if err != nil {
		return err
	}
	var cases []phrase.Case
	for _, file := range files {
		if cases, err = phrase.Read(cases, file, f.withhold); err != nil {
			return err
		}
	}
	outcomes, err := phrase.Run(cmd.Context(), engine.Inflect, f.opts, cases)
	if err != nil {
		return err
	}
	if f.errors {
		listWrongForms(cmd.OutOrStdout(), outcomes)
	}
	lines := phrase.Report(cases, outcomes)
	table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "group\titems\taccuracy\texpected")
	for _, l := range lines {
		expected := ""
		if l.Expected > 0 {
			expected = fmt.Sprintf("%.2f", 100*l.Expected/float64(l.Items))
		}
		fmt.Fprintf(table, "%s\t%d\t%.2f\t%s\n", l.Name, l.Items, l.Accuracy(), expected)
	}
	if err := table.Flush(); err != nil {
		return err
	}
	if accuracy := lines[0].Accuracy(); accuracy < f.minAccuracy {
		return fmt.Errorf("the accuracy is %.2f%%, below %.2f%%", accuracy, f.minAccuracy)
	}
	return nil
}
