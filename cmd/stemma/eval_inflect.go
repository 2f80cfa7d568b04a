package main

import (
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/spf13/cobra"

	eval "github.com/stemma-nlp/stemma/internal/eval/inflect"
	"github.com/stemma-nlp/stemma/morph"
)

func init() { evalTasks = append(evalTasks, evalInflectCommand) }

type evalInflectFlags struct {
	source           packFlags
	opts             morph.Options
	withXPOS, errors bool
	minAccuracy      float64
}

func evalInflectCommand() *cobra.Command {
	var f evalInflectFlags
	cmd := &cobra.Command{
		Use:   "inflect FILE...",
		Short: "Measure how often Inflect's best form is the right one",
		Long: `Inflects the gold lemma and features of each word of CoNLL-U files, or each row
of lemma, form and UniMorph bundle. In CoNLL-U, letter case is ignored and words
marked as typos are left out. A refusal or no answer counts as wrong.
"expected" is the accuracy that the answers' probabilities promise.`,
		Example: "  stemma eval inflect --lang cs test.conllu",
		Args:    needFiles,
		RunE:    f.run,
	}
	f.source.register(cmd)
	cmd.Flags().BoolVar(&f.opts.PredictOnly, "predict-only", false, "score the models alone, without the dictionary")
	cmd.Flags().BoolVar(&f.withXPOS, "xpos", false, "give the gold XPOS of words that have no features")
	cmd.Flags().BoolVar(&f.errors, "errors", false, "first list each wrong item: lemma, features, gold form, answer and source or refusal")
	cmd.Flags().Float64Var(&f.minAccuracy, "min-accuracy", 0, "fail if the accuracy is below this `percentage`")
	return cmd
}

func (f *evalInflectFlags) run(cmd *cobra.Command, files []string) error {
	engine, err := f.source.engine()
	if err != nil {
		return err
	}
	examples, err := readInflections(files)
	if err != nil {
		return err
	}
	outcomes, err := eval.Run(cmd.Context(), engine.Inflect, f.opts, examples, f.withXPOS)
	if err != nil {
		return err
	}
	if eval.Sum(outcomes, func(o eval.Outcome) bool { return o.Err == nil }).Items == 0 {
		return fmt.Errorf("every item was refused, the first because %w", outcomes[0].Err)
	}
	if f.errors {
		listWrongForms(cmd.OutOrStdout(), outcomes)
	}
	table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "answers\titems\taccuracy\texpected")
	row := func(name string, keep func(eval.Outcome) bool) {
		if s := eval.Sum(outcomes, keep); s.Items > 0 {
			fmt.Fprintf(table, "%s\t%d\t%.2f\t%.2f\n", name, s.Items, s.Accuracy(), 100*s.Expected/float64(s.Items))
		}
	}
	row("all", eval.All)
	row("from the dictionary", func(o eval.Outcome) bool { return o.Answer.Source == morph.SourceDictionary })
	row("from the models", func(o eval.Outcome) bool { return o.Answer.Form != "" && o.Answer.Source != morph.SourceDictionary })
	row("none", func(o eval.Outcome) bool { return o.Answer.Form == "" && o.Err == nil })
	row("refused", func(o eval.Outcome) bool { return o.Err != nil })
	if err := table.Flush(); err != nil {
		return err
	}
	if accuracy := eval.Sum(outcomes, eval.All).Accuracy(); accuracy < f.minAccuracy {
		return fmt.Errorf("the accuracy is %.2f%%, below %.2f%%", accuracy, f.minAccuracy)
	}
	return nil
}

func listWrongForms(out io.Writer, outcomes []eval.Outcome) {
	for _, o := range outcomes {
		if why := string(o.Answer.Source); !o.Right {
			if o.Err != nil {
				why = o.Err.Error()
			}
			fmt.Fprintf(out, "%s\t%s\t%s\t%s\t%s\n", o.Lemma, o.Features, o.Form, o.Answer.Form, why)
		}
	}
}
