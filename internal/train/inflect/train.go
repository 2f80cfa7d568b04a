// Package inflect trains the inflector, from examples or from the dictionary of
// an analyser.
package inflect

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/stemma-nlp/stemma/inference/analyze"
	"github.com/stemma-nlp/stemma/inference/inflect"
	"github.com/stemma-nlp/stemma/inference/inflect/flect"
	"github.com/stemma-nlp/stemma/internal/flat"
	"github.com/stemma-nlp/stemma/internal/pack"
	"github.com/stemma-nlp/stemma/internal/train"
	"github.com/stemma-nlp/stemma/internal/wordform"
	"github.com/stemma-nlp/stemma/internal/wordlist"
)

// Config sets up a training.
type Config struct {
	// ScriptsOnly leaves out the character models, which take most of the time.
	ScriptsOnly bool
	// CharEpochs is how long each character model trains. Zero means DefaultCharEpochs.
	CharEpochs int
	// Frequencies, commonest first, help to rank forms. They may be empty.
	Frequencies []wordlist.Frequency
	Seed        uint64
	Progress    train.Progress
}

// Train makes a component that holds the examples as its dictionary.
func Train(ctx context.Context, examples []Example, c Config) (pack.Component, error) {
	if len(examples) == 0 {
		return pack.Component{}, errors.New("there are no examples to train on")
	}
	settings := inflect.Settings{Markup: markup(examples)}
	settings.Grammar.Bundles = !slices.ContainsFunc(examples, func(e Example) bool { return !e.Bundle })
	file, err := dictionaryFile(examples, &settings)
	if err != nil {
		return pack.Component{}, err
	}
	component, err := fit(ctx, inflect.ReadDictionary(flat.NewReader(file)), settings, c)
	if err == nil {
		component.Files[inflect.DictionaryFile] = file
	}
	return component, err
}

// FromAnalyzer makes a component that learns from the analyser's dictionary and
// answers from it. It must share a pack with an analyser.
func FromAnalyzer(ctx context.Context, a *analyze.Analyzer, c Config) (pack.Component, error) {
	return fit(ctx, a, inflect.Settings{}, c)
}

// markup finds the signs that many lemmas have inside and their forms hardly ever.
func markup(examples []Example) string {
	dropped, kept := map[rune]int{}, map[rune]int{}
	for _, e := range examples {
		for i, r := range e.Lemma {
			switch {
			case i == 0 || i+utf8.RuneLen(r) == len(e.Lemma) || !unicode.IsPunct(r) && !unicode.IsSymbol(r):
			case strings.ContainsRune(e.Form, r):
				kept[r]++
			default:
				dropped[r]++
			}
		}
	}
	maps.DeleteFunc(dropped, func(r rune, n int) bool { return 100*n < len(examples) || n < 20*kept[r] })
	return string(slices.Sorted(maps.Keys(dropped)))
}

func dictionaryFile(examples []Example, settings *inflect.Settings) ([]byte, error) {
	tags := wordform.NewInventoryBuilder(nil)
	dictionary := wordform.NewDictionaryBuilder(tags)
	for _, e := range examples {
		tag := tags.Tag(wordform.Tag{UPOS: e.UPOS, XPOS: e.XPOS, Feats: e.Feats}, false)
		dictionary.Add(wordform.Entry{Form: e.Form, Lemma: settings.Plain(e.Lemma), Tag: tag, Counts: wordform.NewCounts(1, 0)})
	}
	inventory, err := tags.Inventory()
	if err != nil {
		return nil, err
	}
	var w flat.Writer
	inventory.Write(&w)
	dictionary.Write(&w)
	return w.Bytes(), nil
}

func fit(ctx context.Context, dictionary *analyze.Analyzer, settings inflect.Settings, c Config) (pack.Component, error) {
	in := &inflect.Inflector{Settings: settings}
	in.SetDictionary(dictionary)
	lexemes := sampleLexemes(in, c.Seed)
	if len(lexemes) == 0 {
		return pack.Component{}, errors.New("the dictionary has no tagged words to train on")
	}
	learnGrammar(in, lexemes)
	in.Scripts = &flect.Model{Frequencies: frequencyTable(c.Frequencies)}
	in.Variants = fitVariants(in, c.Seed)
	drawVariants(in, lexemes, c.Seed)
	words := describeLexemes(in, lexemes)
	in.Settings.Alphabets = alphabets(words)

	var tables flat.Writer
	writeTables(&tables, words, in.Scripts.Frequencies)
	in.Scripts = flect.ReadTables(flat.NewReader(tables.Bytes()))
	in.Scripts.Narrow = in.Listed()
	component := pack.Component{Name: inflect.Component, Files: map[string][]byte{}}
	if !c.ScriptsOnly {
		if err := fitChars(ctx, in, words, c, component.Files); err != nil {
			return pack.Component{}, err
		}
	}
	if err := fitScripts(ctx, in.Scripts, words, c); err != nil {
		return pack.Component{}, err
	}
	var head, weights flat.Writer
	head.PutJSON(in.Settings)
	in.Scripts.Weights.Write(&weights)
	fitKinds(in, lexemes, c.Seed).Write(&weights)
	in.Variants.Write(&weights)
	component.Files[inflect.ModelFile] = slices.Concat(head.Bytes(), tables.Bytes(), weights.Bytes())
	return component, nil
}
