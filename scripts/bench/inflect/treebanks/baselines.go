package main

import (
	"slices"
	"strings"

	"github.com/stemma-nlp/stemma/inference/inflect/flect"
	"github.com/stemma-nlp/stemma/internal/editscript"
	eval "github.com/stemma-nlp/stemma/internal/eval/inflect"
	"github.com/stemma-nlp/stemma/internal/linear"
	"github.com/stemma-nlp/stemma/internal/text"
	"github.com/stemma-nlp/stemma/internal/train/inflect"
)

// An inflector gives the form for an example's lemma and tag.
type inflector func(inflect.Example) string

// dictionary remembers the commonest form of each lemma and tag, and gives the
// lemma for the rest.
func dictionary(examples []inflect.Example) inflector {
	key := func(e inflect.Example) [2]string { return [2]string{text.Key(e.Lemma), eval.Request(e, true)} }
	counts, best := map[[2]string]map[string]int{}, map[[2]string]string{}
	for _, e := range examples {
		k, form := key(e), text.Key(e.Form)
		if counts[k] == nil {
			counts[k] = map[string]int{}
		}
		if counts[k][form]++; counts[k][form] > counts[k][best[k]] {
			best[k] = form
		}
	}
	return func(e inflect.Example) string {
		if form, ok := best[key(e)]; ok {
			return form
		}
		return e.Lemma
	}
}

// plainFlect is logistic regression among all edit scripts that fit the lemma,
// on the lemma, its last one to four letters, the tag's parts and their
// combinations. It learns from every token.
func plainFlect(examples []inflect.Example) inflector {
	const epochs = 4
	var scripts []editscript.Script
	numbers, right := map[editscript.Script]int{}, make([]int, len(examples))
	for i, e := range examples {
		script := editscript.Between(text.Key(e.Lemma), text.Key(e.Form))
		if _, ok := numbers[script]; !ok {
			numbers[script], scripts = len(scripts), append(scripts, script)
		}
		right[i] = numbers[script]
	}
	fitting := map[string][]int{}
	var choice linear.Choice
	describe := func(e inflect.Example) []int {
		lemma := text.Key(e.Lemma)
		if _, ok := fitting[lemma]; !ok {
			fitting[lemma] = nil
			for n, script := range scripts {
				if script.Fits(lemma) {
					fitting[lemma] = append(fitting[lemma], n)
				}
			}
		}
		choice.Reset()
		choice.Shared = flectFeatures(choice.Shared, lemma, e)
		for _, n := range fitting[lemma] {
			choice.Add(n)
		}
		return fitting[lemma]
	}
	trainer := linear.NewTrainer(linear.Config{Bits: 23, Rate: 0.3})
	for _, i := range linear.Shuffled(len(examples), epochs, 1) {
		classes := describe(examples[i])
		trainer.Learn(&choice, slices.Index(classes, right[i]))
	}
	return func(e inflect.Example) string {
		classes := describe(e)
		if len(classes) == 0 {
			return e.Lemma
		}
		scores := trainer.Scores(nil, &choice)
		form, _ := scripts[classes[slices.Index(scores, slices.Max(scores))]].Apply(text.Key(e.Lemma))
		return form
	}
}

func flectFeatures(f []linear.Feature, lemma string, e inflect.Example) []linear.Feature {
	const ofLemma, ofTag, ofEnding linear.Feature = 1, 2, 3
	tag := ofTag.Text(eval.Request(e, true))
	f = append(f, ofLemma.Text(lemma), ofLemma.Text(lemma).With(tag), tag)
	for feature := range strings.SplitSeq(eval.Request(e, true), "|") {
		f = append(f, ofTag.Text(feature))
	}
	for n := 1; n <= 4; n++ {
		if ending, ok := flect.Ending(lemma, n); ok {
			f = append(f, ofEnding.Text(ending), ofEnding.Text(ending).With(tag))
		}
	}
	return f
}
