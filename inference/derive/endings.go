package derive

import (
	"maps"
	"slices"

	"github.com/stemma-nlp/stemma/internal/flat"
	"github.com/stemma-nlp/stemma/internal/trie"
)

// MaxEnding is the length of the longest ending, in bytes, that statistics are kept for.
const MaxEnding = 7

// An Estimate is what training says of an outcome, such as a rule, given the
// ending of a word.
type Estimate struct {
	// LogProb is the outcome's share of the right answers.
	LogProb float32
	// LogOdds is how often it was right against wrong when it was proposed.
	LogOdds float32
	// LogCount is the logarithm of one more than the times that it was right.
	LogCount float32
	// Depth is the length of the ending that the estimate comes from, and
	// Missed counts the longer ones that were seen without this outcome.
	Depth, Missed int
}

const estimateFloats = 3

// An Ending holds the estimates for one ending. As in a back-off language
// model, an outcome that it lacks has the next shorter ending's estimate,
// with LogBackOff added to its LogProb.
type Ending struct {
	Estimates  map[uint32]Estimate
	LogBackOff float32
}

// AppendEnding appends the key of a word's ending: the relation, and then the
// last length bytes from the end backwards.
func AppendEnding(dst []byte, relation int, word string, length int) []byte {
	dst = append(dst, byte(relation))
	for i := range length {
		dst = append(dst, word[len(word)-1-i])
	}
	return dst
}

// WriteEndings appends a table of endings, by their AppendEnding keys. With
// each ending it must hold the shorter ones.
func WriteEndings(w *flat.Writer, table map[string]Ending) {
	keys, sorted := trie.Build(slices.Collect(maps.Keys(table)))
	outcomes, values := make([][]uint32, len(sorted)), make([][]float32, len(sorted))
	for i, key := range sorted {
		outcomes[i] = slices.Sorted(maps.Keys(table[key].Estimates))
		values[i] = []float32{table[key].LogBackOff}
		for _, outcome := range outcomes[i] {
			e := table[key].Estimates[outcome]
			values[i] = append(values[i], e.LogProb, e.LogOdds, e.LogCount)
		}
	}
	keys.Write(w)
	flat.PutLists(w, outcomes)
	flat.PutLists(w, values)
}

type endings struct {
	keys     trie.Trie
	outcomes flat.Lists[uint32]
	values   flat.Lists[float32]
}

func readEndings(r *flat.Reader) endings {
	return endings{trie.Read(r), flat.GetLists[uint32](r), flat.GetLists[float32](r)}
}

// An endingPath lists the stored endings of a word, shortest first.
type endingPath struct {
	ids    [MaxEnding + 1]int32
	length int
}

func (e *endings) path(relation int, word string) (path endingPath) {
	s, ok := e.keys.Step(e.keys.Root(), byte(relation))
	for ok {
		id, _ := e.keys.ID(s)
		path.ids[path.length] = int32(id)
		if path.length++; path.length > min(MaxEnding, len(word)) {
			break
		}
		s, ok = e.keys.Step(s, word[len(word)-path.length])
	}
	return path
}

// estimate returns an outcome's estimate from the longest ending that has one.
func (e *endings) estimate(path *endingPath, outcome uint32) (Estimate, bool) {
	var backOff float32
	for depth := path.length - 1; depth >= 0; depth-- {
		outcomes, values := e.outcomes.At(int(path.ids[depth])), e.values.At(int(path.ids[depth]))
		if len(values) != 1+estimateFloats*len(outcomes) {
			break
		}
		if i, ok := slices.BinarySearch(outcomes, outcome); ok {
			v := values[1+estimateFloats*i:]
			return Estimate{v[0] + backOff, v[1], v[2], depth, path.length - 1 - depth}, true
		}
		backOff += values[0]
	}
	return Estimate{}, false
}
