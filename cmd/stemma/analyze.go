package main

import (
	"github.com/spf13/cobra"

	"github.com/stemma-nlp/stemma/internal/conllu"
	"github.com/stemma-nlp/stemma/morph"
)

func analyzeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "analyze [WORD...]",
		Aliases: []string{"analyse"},
		Short:   "List every reading of a word, out of context",
		Long: `List every reading of a word, out of context, the likeliest first.

Without arguments, each line of standard input is a word.
The columns are word, lemma, upos, xpos, feats, probability and source.`,
		Example: `  stemma analyze leaves
  stemma analyze --lang cs ženu`,
	}
	return wordCommand(cmd, wordTask[string, morph.Reading]{
		parse:      func(line string) (string, error) { return loneWord(line), nil },
		call:       morph.Morphology.Analyze,
		givesAll:   true,
		blockLines: 4096,
		layout: layout[string, morph.Reading]{
			item: func(r *rows, word *string, _ *morph.Reading) { r.text("word", *word) },
			candidate: func(r *rows, reading *morph.Reading) {
				r.text("lemma", reading.Lemma)
				r.tag("upos", reading.UPOS)
				r.tag("xpos", reading.XPOS)
				r.tag("feats", reading.Feats)
				r.probability(reading.Probability)
				r.text("source", string(reading.Source))
			},
			tabbedRows: appendReadingRows,
		},
	})
}

func appendReadingRows(data []byte, word *string, readings []morph.Reading) []byte {
	// data[start:end] has the first three columns, which most rows repeat.
	var start, end int
	for i := range readings {
		r := &readings[i]
		if i > 0 && r.Lemma == readings[i-1].Lemma && r.UPOS == readings[i-1].UPOS {
			data = append(data, data[start:end]...)
		} else {
			start = len(data)
			data = append(append(data, *word...), '\t')
			data = append(conllu.AppendColumn(data, r.Lemma), '\t')
			data = append(conllu.AppendColumn(data, r.UPOS), '\t')
			end = len(data)
		}
		data = append(conllu.AppendColumn(data, r.XPOS), '\t')
		data = append(conllu.AppendColumn(data, r.Feats), '\t')
		data = append(append(appendProbability(data, r.Probability), r.Source...), '\n')
	}
	return data
}
