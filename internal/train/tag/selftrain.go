package tag

import (
	"math/rand/v2"
	"slices"

	"github.com/stemma-nlp/stemma/inference/tag"
	"github.com/stemma-nlp/stemma/internal/conllu"
	"github.com/stemma-nlp/stemma/morph"
)

const (
	// rawPerTagged is how many words of raw text join each word of the treebanks.
	rawPerTagged = 2
	// A word that the teacher gives less than minCertainty stays untagged.
	minCertainty = 0.6
	// maxRawWords keeps out what is more likely a list or a table than a sentence.
	maxRawWords = 60
	// rawRestyledShare is the share of raw sentences that the learner sees restyled.
	rawRestyledShare = 0.25
)

// A teacher tags raw text for the network to learn from. It sees each sentence
// whole and as it was written. The learner sees it restyled or with words left
// out, and so learns from far more contexts than a treebank has.
type teacher struct {
	model *tag.Model
	text  Text
	preparer
	features *tag.Index
	readings []morph.Reading
}

// batch returns new examples with about the given number of words.
func (t *teacher) batch(size int, rng *rand.Rand) (batch []*example) {
	for size > 0 {
		forms := t.text.sample(rng)
		words := make([]conllu.Word, len(forms))
		t.readings = t.model.Tag(t.readings[:0], forms)
		for i, r := range t.readings {
			if words[i].Form = forms[i]; r.Probability >= minCertainty {
				words[i].SetReading(r)
			}
		}
		if rng.Float64() < rawRestyledShare {
			words = restyle(words, rng)
		}
		e := t.prepare(words)
		e.findRows(t.features)
		batch, size = append(batch, e), size-len(words)
	}
	return batch
}

// sample returns a random sentence of a text that has one, or its first words.
func (t *Text) sample(rng *rand.Rand) []string {
	words := t.words[t.starts[rng.IntN(len(t.starts))]:]
	words = words[:min(len(words), maxRawWords)]
	if end := slices.Index(words, stop); end >= 0 {
		words = words[:end]
	}
	forms := make([]string, len(words))
	for i, number := range words {
		forms[i] = t.forms[number]
	}
	return forms
}
