package inflect

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/stemma-nlp/stemma/inference/analyze"
	"github.com/stemma-nlp/stemma/inference/inflect"
	"github.com/stemma-nlp/stemma/internal/linear"
)

// fitVariants learns from the corpus which of a lexicon's variants writers choose.
func fitVariants(in *inflect.Inflector, seed uint64) linear.Model {
	const epochs = 5
	type example struct {
		choice       *linear.Choice
		right, count int
	}
	var examples []example
	var cells []analyze.Cell
	for key := range in.Dictionary.Corpus.Dictionary.Lemmas() {
		cells = in.Cells(cells[:0], key)
		for _, c := range cells {
			if c.Listed || !inflect.HasVariants(cells, c) || inflect.Doubtful(cells, c) {
				continue
			}
			choice := new(linear.Choice)
			if place := in.DescribeVariants(choice, key, cells, c); place >= 0 {
				examples = append(examples, example{choice, place, c.Count})
			}
		}
	}
	trainer := linear.NewTrainer(linear.Config{Bits: tableBits(len(examples), 4, 15)})
	for _, i := range linear.Shuffled(len(examples), epochs, seed) {
		trainer.LearnWeighted(examples[i].choice, float32(math.Sqrt(float64(examples[i].count))), examples[i].right)
	}
	return trainer.Model()
}

// drawVariants keeps one of each cell's listed variants, drawn as writers would
// choose. The models then learn rare variants as rare.
func drawVariants(in *inflect.Inflector, lexemes []lexeme, seed uint64) {
	random := rand.New(rand.NewPCG(seed, 3))
	var choice linear.Choice
	var shares []float32
	for i, l := range lexemes {
		draw := random.Float32()
		lexemes[i].cells = slices.DeleteFunc(slices.Clone(l.cells), func(c analyze.Cell) bool {
			if !c.Listed || !inflect.HasVariants(l.cells, c) {
				return false
			}
			place := in.DescribeVariants(&choice, l.key, l.cells, c)
			shares = in.Variants.Scores(shares[:0], &choice)
			linear.Softmax(shares)
			drawn := 0
			for left := draw; drawn < len(shares)-1 && left >= shares[drawn]; drawn++ {
				left -= shares[drawn]
			}
			return place != drawn
		})
	}
}
