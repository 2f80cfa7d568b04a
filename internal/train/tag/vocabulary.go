package tag

import (
	"maps"
	"slices"

	"github.com/stemma-nlp/stemma/inference/analyze"
	"github.com/stemma-nlp/stemma/inference/tag"
	"github.com/stemma-nlp/stemma/internal/linear"
	"github.com/stemma-nlp/stemma/internal/train"
)

// Features are counted once in each stretch of text, since a row for a word that
// fills one document would learn that document by heart. A feature gets a row if
// it is among the maxFeatures commonest and is met in minStretches. Rarer words
// are known by their readings and vectors.
const (
	maxFeatures  = 20_000
	minStretches = 3
	stretches    = 100
)

// A vocabulary numbers the features of words.
type vocabulary struct {
	tag.Index
	// counts says in how many stretches each feature is met.
	counts []int
	// keys has the key of each feature that is a whole word, and "" for the rest.
	keys []string
}

// newVocabulary takes examples in the order of their texts.
func newVocabulary(examples []*example) *vocabulary {
	counts, keys, met := map[linear.Feature]int{}, map[linear.Feature]string{}, map[linear.Feature]bool{}
	var features []linear.Feature
	for stretch := range slices.Chunk(examples, len(examples)/stretches+1) {
		clear(met)
		for _, e := range stretch {
			for i := range e.Words {
				w := &e.Words[i]
				keys[w.Feature] = w.Key
				features = append(appendFeatures(features[:0], w), w.Feature)
				for _, f := range features {
					met[f] = true
				}
			}
		}
		for f := range met {
			counts[f]++
		}
	}
	maps.DeleteFunc(counts, func(_ linear.Feature, count int) bool { return count < minStretches })
	features = train.Commonest(counts, maxFeatures)
	v := &vocabulary{Index: tag.NewIndex(features)}
	for _, f := range features {
		v.counts, v.keys = append(v.counts, counts[f]), append(v.keys, keys[f])
	}
	return v
}

// factorsOf numbers the factors of an analyser's tags, and lists each tag's.
func factorsOf(a *analyze.Analyzer, tags int) (tag.Index, [][]int32) {
	numbers, lists := map[linear.Feature]int32{}, make([][]int32, tags)
	var factors []linear.Feature
	for id := range lists {
		for _, f := range tag.AppendFactors(nil, a.Tag(uint16(id))) {
			if _, ok := numbers[f]; !ok {
				numbers[f], factors = int32(len(factors)), append(factors, f)
			}
			lists[id] = append(lists[id], numbers[f])
		}
	}
	return tag.NewIndex(factors), lists
}
