package main

import (
	"errors"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/stemma-nlp/stemma/inference/analyze"
	"github.com/stemma-nlp/stemma/internal/conllu"
	eval "github.com/stemma-nlp/stemma/internal/eval/analyze"
)

func init() { evalTasks = append(evalTasks, evalAnalyzeCommand) }

type evalAnalyzeFlags struct {
	source      packFlags
	baseline    []string
	predictOnly bool
	minCoverage float64
}

func evalAnalyzeCommand() *cobra.Command {
	var f evalAnalyzeFlags
	cmd := &cobra.Command{
		Use:   "analyze FILE...",
		Short: "Measure how often the right reading is among those of Analyze",
		Long: `Analyses each word of CoNLL-U files and prints, for several thresholds of
pruning, the share of tokens whose gold tag and lemma (ignoring its case) were
suggested, and the mean number of suggestions. "exact" asks for lemma, UPOS,
XPOS and features as they stand; "first" looks at the best reading alone.
Under each baseline stands the point at which the pack reaches its coverage.`,
		Example: "  stemma eval analyze --lang cs --baseline train.conllu test.conllu",
		Args:    needFiles,
		RunE:    func(cmd *cobra.Command, files []string) error { return f.run(cmd.OutOrStdout(), files) },
	}
	f.source.register(cmd)
	cmd.Flags().StringArrayVar(&f.baseline, "baseline", nil, "also score plain Memo-Suffixes, trained on this CoNLL-U `file`")
	cmd.Flags().BoolVar(&f.predictOnly, "predict-only", false, "score the guessers alone, without the dictionaries")
	cmd.Flags().Float64Var(&f.minCoverage, "min-coverage", 0, "fail if the coverage at the default threshold is below this `percentage`")
	return cmd
}

func readTaggedWords(files []string) ([]conllu.Word, error) {
	var words []conllu.Word
	for _, file := range files {
		sentences, err := conllu.ReadFile(file)
		if err != nil {
			return nil, err
		}
		tagged := eval.Words(sentences)
		if len(tagged) == 0 {
			return nil, fmt.Errorf("%s has no tagged words", file)
		}
		words = append(words, tagged...)
	}
	return words, nil
}

func (f *evalAnalyzeFlags) run(out io.Writer, files []string) error {
	p, err := f.source.pack()
	if err != nil {
		return err
	}
	if !p.Has(analyze.Component) {
		return errors.New("the pack has no analyser; `stemma train tag` makes one")
	}
	a, err := analyze.Load(p)
	if err != nil {
		return err
	}
	words, err := readTaggedWords(files)
	if err != nil {
		return err
	}
	train, err := readTaggedWords(f.baseline)
	if err != nil {
		return err
	}
	unknown := eval.Unknown(a, words)
	if f.predictOnly {
		a = a.GuessersOnly()
	}

	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "readings\ttokens\tcoverage\tsuggestions\texact\tfirst")
	row := func(name string, s eval.Score) {
		fmt.Fprintf(table, "%s\t%d\t%.2f\t%.2f\t%.2f\t%.2f\n", name, s.Tokens, s.Coverage, s.Suggestions, s.Exact, s.First)
	}
	standard := eval.Measure(eval.Default(a), words)
	row("default", standard)
	row("default, unknown words", eval.Measure(eval.Default(a), unknown))
	for _, threshold := range []float32{0.3, 0.1, 0.03, 0.01, 0.003, analyze.Floor} {
		row(fmt.Sprintf("probability from %g", threshold), eval.Measure(eval.From(a, threshold), words))
	}
	for length := 3; length <= 4 && len(train) > 0; length++ {
		s := eval.Measure(eval.MemoSuffixes(train, length), words)
		fmt.Fprintf(table, "Memo-Suffixes, length %d\t%d\t%.2f\t%.2f\t-\t-\n", length, s.Tokens, s.Coverage, s.Suggestions)
		equal, threshold := eval.AtCoverage(a, words, s.Coverage)
		row(fmt.Sprintf("  probability from %.3f", threshold), equal)
	}
	fmt.Fprintf(table, "calibration error of the first reading: %.2f%%\n", standard.CalibrationError)
	if err := table.Flush(); err != nil {
		return err
	}
	if standard.Coverage < f.minCoverage {
		return fmt.Errorf("the coverage is %.2f%%, below %.2f%%", standard.Coverage, f.minCoverage)
	}
	return nil
}
