package inflect

import (
	"context"

	"github.com/stemma-nlp/stemma/inference/inflect"
	"github.com/stemma-nlp/stemma/internal/train/charmodel"
)

var charConfig = charmodel.Config{EncoderWidth: 64, DecoderWidth: 96, Epochs: 16, BatchSize: 24, Rate: 0.005, WeightDecay: 0.05, Dropout: 0.2, LetterDropout: 0.02}

// fitChars trains the character model and adds its files.
func fitChars(ctx context.Context, in *inflect.Inflector, lexemes []lexeme, c Config, files map[string][]byte) error {
	var examples []charmodel.Example
	for _, l := range lexemes {
		for _, cell := range l.cells {
			if form, ok := cell.Script.Apply(l.key); ok {
				examples = append(examples, charmodel.Example{Word: l.key, Tags: inflect.CharTags(&in.Tags[cell.Tag]), Target: form})
			}
		}
	}
	config := charConfig
	config.Seed, config.Progress = c.Seed, c.Progress
	weights, err := charmodel.Train(ctx, examples, config)
	if err != nil {
		return err
	}
	in.Settings.CharWeight = 0.5
	return weights.Save(files)
}
