package inflect

import (
	"math"

	"github.com/stemma-nlp/stemma/inference/analyze"
	"github.com/stemma-nlp/stemma/inference/inflect"
	"github.com/stemma-nlp/stemma/inference/inflect/flect"
	"github.com/stemma-nlp/stemma/internal/linear"
)

// fitVariants learns from the corpus which of a lexicon's variants writers choose.
func fitVariants(in *inflect.Inflector, seed uint64) linear.Model {
	const epochs = 5
	type example struct {
		cell         *flect.Cell
		forms        []string
		right, count int
	}
	var examples []example
	var cells []analyze.Cell
	for key := range in.Dictionary.Corpus.Dictionary.Lemmas() {
		cells = in.Cells(cells[:0], key)
		for _, c := range cells {
			if c.Listed || !cells[0].Listed {
				continue
			}
			if forms, place := inflect.ListedVariants(nil, key, cells, c); len(forms) > 1 && place >= 0 {
				examples = append(examples, example{&in.Tags[c.Tag].Cell, forms, place, c.Count})
			}
		}
	}
	trainer := linear.NewTrainer(linear.Config{Bits: tableBits(len(examples), 4, 15)})
	var choice linear.Choice
	for _, i := range linear.Shuffled(len(examples), epochs, seed) {
		e := examples[i]
		flect.DescribeVariants(&choice, e.cell, e.forms)
		trainer.LearnWeighted(&choice, float32(math.Sqrt(float64(e.count))), e.right)
	}
	return trainer.Model()
}
