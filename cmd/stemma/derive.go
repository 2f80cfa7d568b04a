package main

import (
	"github.com/spf13/cobra"

	"github.com/stemma-nlp/stemma/morph"
)

func deriveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "derive [--as RELATION WORD... | WORD RELATION...]",
		Short: "Find the word that stands in a relation to a root",
		Long: `Find the word that stands in a relation to a root. English has the relations
ADVERB, AGENT, NOMINAL and RESULT; "stemma info" lists those of any pack.

Without arguments, each line of standard input is a word, a tab and a relation.
The columns are word, relation, answer, probability and source.`,
		Example: `  stemma derive --as RESULT refute speak
  stemma derive teach AGENT happy ADVERB --top 3`,
	}
	input := &pairFormat{name: "relation", noPhrases: true}
	cmd.Flags().StringVar(&input.fallback, "as", "", "the `relation` for words that come without one")
	return wordCommand(cmd, wordTask[morph.DeriveItem, morph.Derivation]{
		lines: input.lines,
		parse: func(line string) (morph.DeriveItem, error) {
			word, relation, err := input.parse(line)
			return morph.DeriveItem{Word: word, Relation: morph.Relation(relation)}, err
		},
		call: morph.Morphology.Derive,
		layout: layout[morph.DeriveItem, morph.Derivation]{
			item: func(r *rows, item *morph.DeriveItem, _ *morph.Derivation) {
				r.text("word", item.Word)
				r.text("relation", string(item.Relation))
			},
			candidate: func(r *rows, d *morph.Derivation) {
				r.text("answer", d.Word)
				r.probability(d.Probability)
				r.text("source", string(d.Source))
			},
		},
	})
}
