// Package tokenize trains the tokeniser from a treebank and, where there are
// any, raw text and hints.
package tokenize

import (
	"errors"
	"iter"
	"maps"
	"slices"

	"github.com/stemma-nlp/stemma/inference/tokenize"
	"github.com/stemma-nlp/stemma/internal/conllu"
	"github.com/stemma-nlp/stemma/internal/linear"
	"github.com/stemma-nlp/stemma/internal/pack"
	"github.com/stemma-nlp/stemma/internal/train"
)

// Data is what a tokeniser learns from. Only Treebank is needed.
type Data struct {
	// Treebank shows the conventions. Where it does not record its spacing, the
	// usual spacing of punctuation is assumed.
	Treebank []conllu.Sentence
	// Corpus yields paragraphs of raw text, which show the abbreviations and
	// the words that open and close sentences.
	Corpus iter.Seq[string]
	Hints  Hints
}

const (
	stage      = "tokeniser"
	epochs     = 8
	weightBits = 18
)

// Train returns the tokeniser's component, without credits.
func Train(data Data, seed uint64, progress train.Progress) (pack.Component, error) {
	if len(data.Treebank) == 0 {
		return pack.Component{}, errors.New("the tokeniser needs a treebank, and there are no sentences")
	}
	progress.Report(stage, 0, epochs+1)
	sentences := prepare(data.Treebank, data.Hints.Multiwords)
	counts := countWords(sentences, data.Corpus)
	model := &tokenize.Model{
		Settings:   tokenize.Settings{SpacesInTokens: hasSpacesInTokens(sentences)},
		Words:      tokenize.NewWords(counts.usages(data.Hints.Abbreviations)),
		Multiwords: tokenize.NewMultiwords(learnExpansions(sentences, counts, data.Hints.Multiwords)),
	}
	lessons := newLessons(sentences, data.Hints.Examples)
	model.Reversed = findReversed(model, lessons)
	model.Exceptions = learnExceptions(model, lessons, seed, progress)
	return model.Component(), nil
}

// findReversed returns the situations in which the rule is clearly wrong.
func findReversed(model *tokenize.Model, lessons []lesson) []tokenize.Situation {
	// A situation's lead is the rule's misses less twice its hits.
	const clearLead = 3
	leads := map[tokenize.Situation]int{}
	for _, l := range lessons {
		model.Teach(l.text, func(q tokenize.Question, _ []linear.Feature) bool {
			answer := l.answer(q)
			if answer == q.Rule {
				leads[q.Situation] -= 2 * l.weight
			} else {
				leads[q.Situation] += l.weight
			}
			return answer
		})
	}
	maps.DeleteFunc(leads, func(_ tokenize.Situation, lead int) bool { return lead < clearLead })
	return slices.Sorted(maps.Keys(leads))
}

func learnExceptions(model *tokenize.Model, lessons []lesson, seed uint64, progress train.Progress) linear.Model {
	type example struct {
		features  []linear.Feature
		exception bool
	}
	var examples []example
	for _, l := range lessons {
		model.Teach(l.text, func(q tokenize.Question, features []linear.Feature) bool {
			answer := l.answer(q)
			e := example{slices.Clone(features), answer != q.Usual}
			for range l.weight {
				examples = append(examples, e)
			}
			return answer
		})
	}
	trainer, done := linear.NewTrainer(linear.Config{Bits: weightBits}), -1
	for epoch, i := range linear.Shuffled(len(examples), epochs, seed) {
		if epoch > done {
			done = epoch
			progress.Report(stage, done+1, epochs+1)
		}
		trainer.LearnBinary(examples[i].features, examples[i].exception)
	}
	progress.Report(stage, epochs+1, epochs+1)
	return trainer.Model()
}
