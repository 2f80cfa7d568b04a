package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/stemma-nlp/stemma/internal/conllu"
	eval "github.com/stemma-nlp/stemma/internal/eval/tag"
	"github.com/stemma-nlp/stemma/internal/text"
	"github.com/stemma-nlp/stemma/morph"
)

func init() { evalTasks = append(evalTasks, evalTagCommand) }

type evalTagFlags struct {
	source    packFlags
	raw       bool
	printText bool
	system    string
	train     []string
	minimums  map[string]string
}

func evalTagCommand() *cobra.Command {
	var f evalTagFlags
	cmd := &cobra.Command{
		Use:   "tag GOLD...",
		Short: "Score tagging and tokenisation against a treebank",
		Long: `Tags the words of CoNLL-U files, or with --raw their running text, and prints
the measures of the CoNLL 2018 shared task as percentages. With the gold words
F1 is the accuracy. UFeats counts the universal features only.`,
		Example: `  stemma eval tag --lang cs --train train.conllu test.conllu
  stemma eval tag --raw test.conllu
  stemma eval tag --system other.conllu test.conllu`,
		Args: needFiles,
		RunE: func(cmd *cobra.Command, files []string) error { return f.run(cmd.Context(), cmd.OutOrStdout(), files) },
	}
	f.source.register(cmd)
	flags := cmd.Flags()
	flags.BoolVar(&f.raw, "raw", false, "start from the running text, not from the gold words")
	flags.StringVar(&f.system, "system", "", "score this CoNLL-U `file`, another system's output, instead of tagging")
	flags.BoolVar(&f.printText, "print-text", false, "print the running text that --raw starts from, to give to another system")
	flags.StringArrayVar(&f.train, "train", nil, "also score apart the words that this CoNLL-U `file` lacks; may be repeated")
	flags.StringToStringVar(&f.minimums, "min", nil, "fail if an F1 is below its `minimum`, as in UPOS=95,Lemmas=97")
	cmd.MarkFlagsMutuallyExclusive("raw", "system", "print-text")
	return cmd
}

// readSentences reads CoNLL-U files, each of which must have words.
func readSentences(files []string) ([]conllu.Sentence, error) {
	var all []conllu.Sentence
	for _, file := range files {
		sentences, err := conllu.ReadFile(file)
		if err != nil {
			return nil, err
		}
		if len(sentences) == 0 {
			return nil, fmt.Errorf("%s has no sentences", file)
		}
		all = append(all, sentences...)
	}
	return all, nil
}

func (f *evalTagFlags) run(ctx context.Context, out io.Writer, files []string) error {
	gold, err := readSentences(files)
	if err != nil {
		return err
	}
	if f.printText {
		_, err := fmt.Fprintln(out, eval.RawText(gold))
		return err
	}
	train, err := readSentences(f.train)
	if err != nil {
		return err
	}
	var known eval.Vocabulary
	if len(train) > 0 {
		known = eval.Vocabulary{}
		known.Add(train)
	}
	system, err := f.output(ctx, gold)
	if err != nil {
		return err
	}
	scores, err := eval.Compare(gold, system, known)
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "measure\tprecision\trecall\tF1\tcorrect\tgold\tsystem")
	for _, m := range scores.Measures() {
		fmt.Fprintf(table, "%s\t%.2f\t%.2f\t%.2f\t%d\t%d\t%d\n", m.Name, m.Precision(), m.Recall(), m.F1(), m.Correct, m.Gold, m.System)
	}
	if err := table.Flush(); err != nil {
		return err
	}
	return checkMinimums(scores.Measures(), f.minimums)
}

// output returns the sentences to score.
func (f *evalTagFlags) output(ctx context.Context, gold []conllu.Sentence) ([]conllu.Sentence, error) {
	if f.system != "" {
		return readSentences([]string{f.system})
	}
	engine, err := f.source.engine()
	if err != nil {
		return nil, err
	}
	if f.raw {
		return eval.TagText(ctx, engine, morph.Options{}, gold)
	}
	return eval.TagWords(ctx, engine, morph.Options{}, gold)
}

func checkMinimums(measures []eval.Measure, minimums map[string]string) error {
	names := make([]string, len(measures))
	for i, m := range measures {
		names[i] = m.Name
	}
	var faults []error
	for _, name := range slices.Sorted(maps.Keys(minimums)) {
		i := slices.IndexFunc(names, func(n string) bool { return strings.EqualFold(n, name) })
		minimum, err := strconv.ParseFloat(minimums[name], 64)
		switch {
		case i < 0:
			faults = append(faults, fmt.Errorf("--min names %q: choose %s", name, text.Choices(names)))
		case err != nil:
			faults = append(faults, fmt.Errorf("--min gives %s the value %q, which is not a number", name, minimums[name]))
		case measures[i].F1() < minimum:
			faults = append(faults, fmt.Errorf("%s is %.2f, below %.2f", names[i], measures[i].F1(), minimum))
		}
	}
	return errors.Join(faults...)
}
