package analyze

import (
	"cmp"
	"slices"

	"github.com/stemma-nlp/stemma/inference/analyze"
	"github.com/stemma-nlp/stemma/internal/flat"
	"github.com/stemma-nlp/stemma/internal/wordform"
)

// A tag keeps at most maxSiblings, each seen with minSiblingWords words.
const (
	maxSiblings     = 8
	minSiblingWords = 3
)

// writeSiblings appends, for each tag, the tags that the corpus gives the same
// forms and lemmas though the lexicon does not.
func writeSiblings(w *flat.Writer, a *analyze.Analyzer) {
	words, pairs := make([]int, a.Tags()), make([]map[uint16]int, a.Tags())
	var listed []wordform.Item
	for key, attested := range a.Corpus.Dictionary.Forms() {
		listed = listed[:0]
		if id, ok := a.Lexicon.Dictionary.Words.Find(key); ok {
			listed = a.Lexicon.Dictionary.Analyses(listed, id)
		}
		unlisted := slices.DeleteFunc(attested, func(item wordform.Item) bool {
			return a.Traits(item.Analysis.Tag()).Partial || slices.ContainsFunc(listed, func(l wordform.Item) bool { return l.Analysis == item.Analysis })
		})
		for _, item := range append(listed, unlisted...) {
			tag := item.Analysis.Tag()
			words[tag]++
			for _, other := range unlisted {
				if other.Analysis != item.Analysis && other.Analysis == wordform.NewAnalysis(other.Analysis.Tag(), item.Analysis.Script(), item.Analysis.Casing()) {
					if pairs[tag] == nil {
						pairs[tag] = map[uint16]int{}
					}
					pairs[tag][other.Analysis.Tag()]++
				}
			}
		}
	}
	var table wordform.TableBuilder
	listOf := make([]uint32, a.Tags())
	for tag, counts := range pairs {
		var items []wordform.Item
		for other, n := range counts {
			if n >= minSiblingWords {
				chance := wordform.NewChance(float32(n) / float32(words[tag]+minSiblingWords))
				items = append(items, wordform.Item{Analysis: wordform.NewAnalysis(other, 0, wordform.Lower), Value: uint32(chance)})
			}
		}
		slices.SortFunc(items, func(a, b wordform.Item) int {
			return cmp.Or(cmp.Compare(b.Value, a.Value), cmp.Compare(a.Analysis, b.Analysis))
		})
		listOf[tag] = table.Add(items[:min(len(items), maxSiblings)])
	}
	table.Write(w)
	flat.Put(w, listOf)
}
