// Package inflect turns a lemma and features into ranked forms.
//
// A dictionary answers first. Where it has a gap, package flect predicts the
// form from edit scripts, and a character model, if the pack has one, adds its
// own forms and its opinion. Package tagset reads the features.
package inflect

import (
	"strings"
	"sync"

	"github.com/stemma-nlp/stemma/inference/analyze"
	"github.com/stemma-nlp/stemma/inference/inflect/flect"
	"github.com/stemma-nlp/stemma/inference/inflect/tagset"
	"github.com/stemma-nlp/stemma/internal/charmodel"
	"github.com/stemma-nlp/stemma/internal/flat"
	"github.com/stemma-nlp/stemma/internal/linear"
	"github.com/stemma-nlp/stemma/internal/nn"
	"github.com/stemma-nlp/stemma/internal/pack"
	"github.com/stemma-nlp/stemma/internal/wordform"
)

// The name of the pack component, and of its files.
const (
	Component = "inflect"
	// ModelFile holds the Settings, flect's tables, its weights and those of kinds.
	ModelFile = "model.bin"
	// DictionaryFile holds an inventory and a dictionary. Without it the
	// component uses the analyser's.
	DictionaryFile = "dictionary.bin"
)

// Settings are the small facts of an inflector.
type Settings struct {
	Grammar tagset.Grammar
	// Alphabets name the Unicode scripts of the training words.
	Alphabets []string
	// Markup are characters that divide the lemmas of the training data and are
	// no part of their spelling, as in Finnish yli#oppilas.
	Markup string
	// CharWeight is the character model's share in a form's score, and 0 when
	// the component has none.
	CharWeight float32
	// Frequencies is set when the model was trained with the pack's word list.
	Frequencies bool
}

// Plain returns a lemma without its markup.
func (s *Settings) Plain(lemma string) string {
	if s.Markup == "" || strings.Trim(lemma, s.Markup) != lemma {
		return lemma
	}
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(s.Markup, r) {
			return -1
		}
		return r
	}, lemma)
}

// An Inflector is safe for concurrent use. Only trainers set its fields.
type Inflector struct {
	Settings Settings
	*tagset.Inventory
	Dictionary *analyze.Analyzer
	Scripts    *flect.Model
	Kinds      linear.Model
	Chars      *charmodel.Model
	// analyzer finds the lemmas of unknown forms. It may be nil.
	analyzer   *analyze.Analyzer
	workspaces sync.Pool
}

// Load returns the inflector of p. The analyser is p's, and zipf gives the
// frequencies of p's word list; each is nil when p lacks it.
func Load(p *pack.Pack, analyzer *analyze.Analyzer, zipf func(word string) float32) (*Inflector, error) {
	in := &Inflector{analyzer: analyzer}
	dictionary, ownDictionary := analyzer, p.HasFile(Component, DictionaryFile)
	err := p.Read(Component, ModelFile, func(r *flat.Reader) {
		r.JSON(&in.Settings)
		in.Scripts = flect.ReadTables(r)
		in.Scripts.Weights, in.Kinds = linear.Read(r), linear.Read(r)
		r.Check(ownDictionary || analyzer != nil, "it needs the dictionary of the analyze component")
	})
	if err == nil && ownDictionary {
		err = p.Read(Component, DictionaryFile, func(r *flat.Reader) { dictionary = ReadDictionary(r) })
	}
	if err == nil && in.Settings.CharWeight > 0 {
		in.Chars, err = charmodel.Load(p, Component, nn.Int8)
	}
	if err != nil {
		return nil, err
	}
	if in.Settings.Frequencies {
		in.Scripts.Zipf = zipf
	}
	in.SetDictionary(dictionary)
	return in, nil
}

// ReadDictionary reads the DictionaryFile, as an analyser that has nothing else.
func ReadDictionary(r *flat.Reader) *analyze.Analyzer {
	inventory := wordform.ReadInventory(r)
	return &analyze.Analyzer{Inventory: inventory, Corpus: analyze.Knowledge{Dictionary: wordform.ReadDictionary(r)}}
}

// SetDictionary makes d the dictionary, and describes its tags by the present grammar.
func (in *Inflector) SetDictionary(d *analyze.Analyzer) {
	tags := make([]tagset.Tag, d.Tags())
	for i := range tags {
		t := d.Tag(uint16(i))
		tags[i] = in.Settings.Grammar.NewTag(t.UPOS, t.XPOS, t.Feats)
		tags[i].Unusable = tags[i].Unusable || d.Traits(uint16(i)).Partial
	}
	in.Dictionary, in.Inventory = d, tagset.NewInventory(&in.Settings.Grammar, tags)
}
