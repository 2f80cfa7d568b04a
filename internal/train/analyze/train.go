// Package analyze trains the analyser: it builds the dictionaries and their
// guessers, and fits the ranker on words as unseen text would present them.
package analyze

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/stemma-nlp/stemma/inference/analyze"
	"github.com/stemma-nlp/stemma/internal/conllu"
	"github.com/stemma-nlp/stemma/internal/flat"
	"github.com/stemma-nlp/stemma/internal/pack"
	"github.com/stemma-nlp/stemma/internal/text"
	"github.com/stemma-nlp/stemma/internal/train"
	"github.com/stemma-nlp/stemma/internal/wordform"
)

// An Entry is one reading in a full-form lexicon.
type Entry struct {
	Form, Lemma string
	Tag         analyze.Tag
	// Frequency is the lexeme's, on any scale, or 0 when it is not known.
	Frequency int
}

// A Lexicon calls add for each of its entries. Of the variants of one cell, the
// preferred one comes first.
type Lexicon func(add func(Entry)) error

// Data is what an analyser learns from.
type Data struct {
	// Sentences are in the order of their texts. If any word has an XPOS, those
	// without one are partly tagged: only their lemma and UPOS count.
	Sentences []conllu.Sentence
	Lexicons  []Lexicon
	// Base, unless nil, is an analyser whose dictionaries and counts the rest adds to.
	Base *analyze.Analyzer
	// Frequent are forms of everyday text, the commonest first. They change no
	// answer: like the forms of Sentences, they are ranked ahead of time.
	Frequent []string
}

// Config sets up training. A zero field takes its default.
type Config struct {
	// EndingLength is the longest ending that the guesser remembers, in letters.
	EndingLength int
	// MinCount is how many different words must have an ending.
	MinCount int
	// MaxRanked is how many forms are ranked ahead of time.
	MaxRanked int
	// Respellings are letters as typed and as meant (ss, ß), besides the accented
	// letters, which are found in the data.
	Respellings [][2]string
	Seed        uint64
}

// The defaults of Config.
const (
	DefaultEndingLength = 6
	DefaultMinCount     = 3
	defaultMaxRanked    = 60_000
)

const stage = "analyser"

// Train returns the analyze component of a pack.
func Train(data Data, config Config, progress train.Progress) (pack.Component, error) {
	if config.EndingLength < 0 || config.MinCount < 0 {
		return pack.Component{}, fmt.Errorf("the ending length is %d and the count threshold %d; neither may be negative", config.EndingLength, config.MinCount)
	}
	const steps = 3 + folds + epochs
	progress.Report(stage, 0, steps)
	a, files, err := build(data, config)
	if err != nil {
		return pack.Component{}, err
	}
	done := 2
	progress.Report(stage, done, steps)
	a.Ranker = trainRanker(a, data.Sentences, config.Seed, func() {
		done++
		progress.Report(stage, done, steps)
	})
	var ranker, ranked flat.Writer
	a.Ranker.Write(&ranker)
	a.NewWorkspace().WriteRanked(&ranked, frequentForms(data, cmp.Or(config.MaxRanked, defaultMaxRanked)))
	files[analyze.RankerFile], files[analyze.RankedFile] = ranker.Bytes(), ranked.Bytes()
	progress.Report(stage, steps, steps)
	return pack.Component{Name: analyze.Component, Files: files}, nil
}

// build returns an analyser that lacks only its ranker, and the files that it
// is a view of.
func build(data Data, config Config) (*analyze.Analyzer, map[string][]byte, error) {
	numbers := wordform.NewInventoryBuilder(nil)
	corpus, lexicon := wordform.NewDictionaryBuilder(numbers), wordform.NewDictionaryBuilder(numbers)
	letters := map[rune]bool{}
	tagged := false
	for t := range tokens(data.Sentences, hasXPOS(data.Sentences)) {
		corpus.Add(t.entry(numbers))
		noteLetters(letters, t.form)
		tagged = true
	}
	if !tagged {
		return nil, nil, errors.New("no word of the treebank has a UPOS tag")
	}
	for _, read := range data.Lexicons {
		err := read(func(e Entry) {
			lexicon.Add(wordform.Entry{Form: text.NFC(e.Form), Lemma: text.NFC(e.Lemma), Tag: numbers.Tag(e.Tag, false), Frequency: e.Frequency})
		})
		if err != nil {
			return nil, nil, err
		}
	}
	respellings := append(plainSpellings(letters), config.Respellings...)
	if data.Base != nil {
		inherit(data.Base, hasXPOS(data.Sentences), numbers, lexicon, corpus)
		for _, pair := range data.Base.Settings.Respellings {
			if !slices.Contains(respellings, pair) {
				respellings = append(respellings, pair)
			}
		}
	}
	settings := analyze.Settings{
		Guesser:     wordform.GuesserConfig{EndingLength: cmp.Or(config.EndingLength, DefaultEndingLength), MinCount: cmp.Or(config.MinCount, DefaultMinCount)},
		Fallback:    fallbacks(data.Sentences, numbers),
		Respellings: respellings,
	}
	inventory, err := numbers.Inventory()
	if err != nil {
		return nil, nil, err
	}
	a := &analyze.Analyzer{Inventory: inventory, Settings: settings}
	files := map[string][]byte{analyze.CorpusFile: setCorpus(a, corpus), analyze.LexiconFile: setLexicon(a, lexicon)}
	var w flat.Writer
	w.PutJSON(settings)
	inventory.Write(&w)
	writeSiblings(&w, a)
	files[analyze.InventoryFile] = w.Bytes()
	a.ReadInventory(flat.NewReader(w.Bytes()))
	return a, files, nil
}

func noteLetters(letters map[rune]bool, form string) {
	for _, r := range form {
		if r >= 0x80 {
			letters[r] = true
		}
	}
}

// plainSpellings pairs each accented small letter with its bare one.
func plainSpellings(letters map[rune]bool) [][2]string {
	var pairs [][2]string
	for _, r := range slices.Sorted(maps.Keys(letters)) {
		if parts := []rune(norm.NFD.String(string(r))); len(parts) > 1 && text.CaseOf(string(r)) == text.Lower {
			pairs = append(pairs, [2]string{string(parts[0]), string(r)})
		}
	}
	return pairs
}

// fallbackUPOS is the part of speech of each shape, when nothing else is known.
var fallbackUPOS = [wordform.Shapes]string{
	wordform.Word: "NOUN", wordform.Number: "NUM", wordform.Punctuation: "PUNCT",
	wordform.Symbol: "SYM", wordform.Emoticon: "SYM", wordform.Address: "SYM",
}

// fallbacks returns for each shape the commonest tag with its fallbackUPOS.
func fallbacks(sentences []conllu.Sentence, numbers *wordform.InventoryBuilder) (ids [wordform.Shapes]uint16) {
	counts, commonest := map[analyze.Tag]int{}, map[string]analyze.Tag{}
	for t := range tokens(sentences, hasXPOS(sentences)) {
		if !t.partial {
			if counts[t.tag]++; counts[t.tag] > counts[commonest[t.tag.UPOS]] {
				commonest[t.tag.UPOS] = t.tag
			}
		}
	}
	for shape, upos := range fallbackUPOS {
		ids[shape] = numbers.Tag(cmp.Or(commonest[upos], analyze.Tag{UPOS: upos}), false)
	}
	return ids
}

// frequentForms merges the forms of the sentences and the frequent ones by
// their ranks, and returns at most limit.
func frequentForms(data Data, limit int) []string {
	counts := map[string]int{}
	for t := range tokens(data.Sentences, false) {
		counts[t.form]++
	}
	own := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })
	var forms []string
	seen := map[string]bool{}
	for i := 0; i < max(len(own), len(data.Frequent)) && len(forms) < limit; i++ {
		for _, list := range [][]string{own, data.Frequent} {
			// A form that the sentences have once is no evidence against a list.
			if i < len(list) && !seen[list[i]] && (counts[list[i]] != 1 || i >= len(data.Frequent) || list[i] == data.Frequent[i]) {
				seen[list[i]], forms = true, append(forms, list[i])
			}
		}
	}
	return forms
}
