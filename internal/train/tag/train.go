// Package tag trains the tagger, on treebanks that may be only partly tagged,
// with word vectors and raw text if there are any.
package tag

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/stemma-nlp/stemma/inference/analyze"
	"github.com/stemma-nlp/stemma/inference/tag"
	"github.com/stemma-nlp/stemma/internal/conllu"
	"github.com/stemma-nlp/stemma/internal/linear"
	"github.com/stemma-nlp/stemma/internal/pack"
	"github.com/stemma-nlp/stemma/internal/train"
	trainanalyze "github.com/stemma-nlp/stemma/internal/train/analyze"
	"github.com/stemma-nlp/stemma/internal/train/grad"
	"github.com/stemma-nlp/stemma/internal/vectorfile"
)

// Data is what a tagger learns from.
type Data struct {
	// Sentences are those that the analyser was trained on, in the order of their
	// texts. If any word has an XPOS, those without one are partly tagged: only
	// their lemma and UPOS count.
	Sentences []conllu.Sentence
	// Dev are fully tagged sentences that the analyser has not seen. They
	// calibrate the probabilities. Without any, a few of Sentences are set aside.
	Dev []conllu.Sentence
	// Examples are sentences that the analyser has not seen, of kinds that the
	// treebanks lack. Any word or column may be blank, and FEATS incomplete.
	Examples []conllu.Sentence
	// Vectors come from Describe, and may be nil.
	Vectors *vectorfile.Vectors
	// Text is tagged by a first model, for the final one to learn from. It may be empty.
	Text Text
}

// Config sets up training. A zero field takes its default.
type Config struct {
	Shape tag.Shape
	// Epochs is the number of passes over the fully tagged sentences. With
	// Data.Text, a third as many follow.
	Epochs int
	Seed   uint64
}

// DefaultEpochs is the default of Config.Epochs.
const DefaultEpochs = 15

var defaultShape = tag.Shape{Bag: 64, Vector: 32, Layers: 1, State: 64, Context: 96}

const (
	// folds is the number of parts that jackknife holds out in turn.
	folds = 10
	// A batch has about maxBatchWords words, or fewer if an epoch would otherwise
	// have under minBatches: a small treebank needs as many steps as it can give.
	maxBatchWords, minBatches = 384, 64
	// exampleCopies is how often an epoch has each of Data.Examples.
	exampleCopies = 3
)

// The schedules of learning from the treebanks alone, and then from raw text too.
var (
	treebankSchedule = grad.Schedule{Rate: 0.005, Decay: 0.2}
	textSchedule     = grad.Schedule{Rate: 0.003, Decay: 0.1}
)

// Train returns the tag component of a pack whose analyser is a.
func Train(ctx context.Context, a *analyze.Analyzer, data Data, config Config, progress train.Progress) (pack.Component, error) {
	devAnalyzer := a
	if len(data.Dev) == 0 {
		data.Sentences, data.Dev = setAside(data.Sentences)
		devAnalyzer = trainanalyze.Without(a, data.Dev)
	}
	s, err := newSession(a, data, cmp.Or(config.Shape, defaultShape), config.Seed, progress)
	if err != nil {
		return pack.Component{}, err
	}
	calibrated := func() *tag.Weights {
		weights := s.weights()
		weights.Calibration = calibrate(tag.New(weights, devAnalyzer), data.Dev)
		return weights
	}
	epochs := cmp.Or(config.Epochs, DefaultEpochs)
	if err := s.learn(ctx, "training the tagger", treebankSchedule, epochs, nil); err != nil {
		return pack.Component{}, err
	}
	weights := calibrated()
	// A text that is shorter than the treebank would be learned by heart, errors and all.
	if len(data.Text.starts) >= len(s.full) {
		t := &teacher{
			model: tag.New(weights, a), text: data.Text, features: &s.vocabulary.Index,
			preparer: preparer{analyzer: remember(a), vectors: &s.vectorIndex, hasXPOS: true},
		}
		if err := s.learn(ctx, "learning from raw text", textSchedule, (epochs+2)/3, t); err != nil {
			return pack.Component{}, err
		}
		weights = calibrated()
	}
	return pack.Component{Name: tag.Component, Files: map[string][]byte{tag.WeightsFile: weights.Bytes()}}, nil
}

// A session is a network and the examples that it learns from.
type session struct {
	*network
	full, partial []*example
	progress      train.Progress
}

func newSession(a *analyze.Analyzer, data Data, shape tag.Shape, seed uint64, progress train.Progress) (*session, error) {
	rng := rand.New(rand.NewPCG(seed, 0))
	vectors := cmp.Or(data.Vectors, Describe(nil, Text{}, 0))
	words := make([]linear.Feature, len(vectors.Words))
	for i, key := range vectors.Words {
		words[i] = tag.WordFeature(key)
	}
	vectorIndex := tag.NewIndex(words)
	full, partial := jackknife(a, data.Sentences, &vectorIndex, rng, progress)
	if len(full) == 0 {
		return nil, errors.New("no sentence has tagged words")
	}
	p := preparer{analyzer: remember(a), vectors: &vectorIndex, hasXPOS: true}
	for _, s := range data.Examples {
		for range exampleCopies {
			full = p.appendStyles(full, s.Words, rng)
		}
	}
	all := slices.Concat(full, partial)
	vocabulary := newVocabulary(all)
	for _, e := range all {
		e.findRows(&vocabulary.Index)
	}
	return &session{newNetwork(shape, a, vocabulary, vectors, vectorIndex, rng), full, partial, progress}, nil
}

// learn runs some epochs. A teacher, if there is one, adds to each batch.
func (s *session) learn(ctx context.Context, stage string, schedule grad.Schedule, epochs int, t *teacher) error {
	batches := plan(s.full, s.partial, epochs, s.rng)
	schedule.Steps = len(batches)
	for i, batch := range batches {
		if err := ctx.Err(); err != nil {
			return err
		}
		if t != nil {
			batch = slices.Concat(batch, t.batch(rawPerTagged*countWords(batch), s.rng))
		}
		s.gradient(batch)
		s.update(schedule, i+1)
		s.progress.Report(stage, i+1, len(batches))
	}
	return nil
}

func countWords(examples []*example) (words int) {
	for _, e := range examples {
		words += len(e.Words)
	}
	return words
}

// IsTagged reports whether a sentence has anything to teach.
func IsTagged(s conllu.Sentence) bool {
	return slices.ContainsFunc(s.Words, func(w conllu.Word) bool { return w.UPOS != "" })
}

// setAside splits off every few fully tagged sentences, up to maxDevSentences.
func setAside(sentences []conllu.Sentence) (rest, dev []conllu.Sentence) {
	const oneIn, maxDevSentences = 20, 300
	every, needsXPOS := max(oneIn, len(sentences)/maxDevSentences), slices.ContainsFunc(sentences, conllu.Sentence.HasXPOS)
	for i, s := range sentences {
		if i%every == every-1 && s.HasXPOS() == needsXPOS {
			dev = append(dev, s)
		} else {
			rest = append(rest, s)
		}
	}
	return rest, dev
}

// jackknife prepares each sentence with an analyser that has not seen it, nor
// the text around it. The tagger so meets unknown words and missing readings as
// often as it will in new text.
func jackknife(a *analyze.Analyzer, sentences []conllu.Sentence, vectors *tag.Index, rng *rand.Rand, progress train.Progress) (full, partial []*example) {
	p := preparer{vectors: vectors, hasXPOS: slices.ContainsFunc(sentences, conllu.Sentence.HasXPOS)}
	var kinds [2][]conllu.Sentence
	for _, s := range sentences {
		if p.hasXPOS && !s.HasXPOS() {
			kinds[1] = append(kinds[1], s)
		} else if IsTagged(s) {
			kinds[0] = append(kinds[0], s)
		}
	}
	var examples [2][]*example
	for fold := range folds {
		var held [2][]conllu.Sentence
		for k, kind := range kinds {
			held[k] = kind[len(kind)*fold/folds : len(kind)*(fold+1)/folds]
		}
		p.analyzer = remember(trainanalyze.Without(a, slices.Concat(held[:]...)))
		for k := range held {
			for _, s := range held[k] {
				examples[k] = p.appendStyles(examples[k], s.Words, rng)
			}
		}
		progress.Report("analysing the treebank", fold+1, folds)
	}
	return examples[0], examples[1]
}

// plan returns the batches of all epochs. Partly tagged sentences teach less, so
// an epoch takes no more of them than there are fully tagged ones.
func plan(full, partial []*example, epochs int, rng *rand.Rand) (batches [][]*example) {
	shuffle := func(list []*example) { rng.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] }) }
	shuffle(partial)
	next := 0
	for range epochs {
		epoch := slices.Clone(full)
		for range min(len(full), len(partial)) {
			epoch, next = append(epoch, partial[next]), (next+1)%len(partial)
		}
		shuffle(epoch)
		start, words, size := 0, 0, min(maxBatchWords, countWords(epoch)/minBatches)
		for i, e := range epoch {
			if words += len(e.Words); words >= size || i == len(epoch)-1 {
				batches, start, words = append(batches, epoch[start:i+1]), i+1, 0
			}
		}
	}
	return batches
}
