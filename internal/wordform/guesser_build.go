package wordform

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/stemma-nlp/stemma/internal/flat"
	"github.com/stemma-nlp/stemma/internal/trie"
)

// An Example is a word for a guesser to learn from.
type Example struct {
	Key      string
	Analysis Analysis
	Weight   float32
}

// GuesserConfig sets how much a guesser remembers.
type GuesserConfig struct {
	// EndingLength is the length of the longest ending, in letters.
	EndingLength int
	// MinCount is how many different words must have an ending.
	MinCount int
}

const (
	// An ending keeps maxGuesses analyses, each with minGuessProbability.
	maxGuesses          = 32
	minGuessProbability = 0.002
	// minPrefixShare of the examples must lose a prefix for it to get a group.
	minPrefixShare = 0.001
)

// A memory is an example filed under its ending.
type memory struct {
	Example
	// path is the ending as Guesser.endings spells it.
	path string
}

// WriteGuesser appends a guesser that has learned examples. Those of one word
// must be next to each other.
func WriteGuesser(w *flat.Writer, v *Inventory, examples []Example, config GuesserConfig) {
	prefixes := commonPrefixes(v, examples)
	memories := make([]memory, 0, len(examples))
	var path []byte
	for _, e := range examples {
		group := Group(ShapeOf(e.Key))
		start, _ := v.Script(e.Analysis.Script()).Start()
		switch prefix, casing := slices.Index(prefixes, start), e.Analysis.Casing(); {
		case group != Group(Word):
		case prefix >= 0:
			group = firstPrefixGroup + Group(prefix)
		case casing == Title:
			group = TitleGroup
		case casing != Lower:
			group = CapitalsGroup
		}
		path = append(path[:0], byte(group))
		for i, letters := len(e.Key)-1, 0; i >= 0 && letters < config.EndingLength; i-- {
			path = append(path, endingByte(e.Key[i]))
			if utf8.RuneStart(e.Key[i]) {
				letters++
			}
		}
		memories = append(memories, memory{e, string(path)})
	}
	slices.SortFunc(memories, func(a, b memory) int {
		if c := strings.Compare(a.path, b.path); c != 0 {
			return c
		}
		return cmp.Or(strings.Compare(a.Key, b.Key), cmp.Compare(a.Analysis, b.Analysis))
	})
	b := guesserBuilder{minCount: config.MinCount}
	b.children(memories, 0, nil)
	endings, _ := trie.Build(b.paths)
	endings.Write(w)
	putPacked(w, b.listOf)
	b.lists.Write(w)
	w.PutStrings(prefixes)
}

func commonPrefixes(v *Inventory, examples []Example) []string {
	counts := map[string]int{}
	for _, e := range examples {
		if start, _ := v.Script(e.Analysis.Script()).Start(); start != "" {
			counts[start]++
		}
	}
	maps.DeleteFunc(counts, func(_ string, n int) bool { return float64(n) < minPrefixShare*float64(len(examples)) })
	prefixes := slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(counts[b]-counts[a], strings.Compare(a, b))
	})
	return prefixes[:min(len(prefixes), maxPrefixes)]
}

type guesserBuilder struct {
	minCount int
	// paths come in byte order, as the trie numbers them.
	paths  []string
	listOf []uint32
	lists  TableBuilder
}

type guess struct {
	analysis    Analysis
	probability float32
}

// children adds the endings under a path of depth bytes that memories share.
func (b *guesserBuilder) children(memories []memory, depth int, shorter []guess) {
	for len(memories) > 0 {
		if len(memories[0].path) == depth {
			memories = memories[1:]
			continue
		}
		label, end, words := memories[0].path[depth], 1, 1
		for ; end < len(memories) && memories[end].path[depth] == label; end++ {
			if memories[end].Key != memories[end-1].Key {
				words++
			}
		}
		if depth == 0 || words >= b.minCount {
			guesses := shorter
			if depth == 0 || utf8.RuneStart(label) {
				guesses = b.ending(memories[:end], depth+1, words, shorter)
			}
			b.children(memories[:end], depth+1, guesses)
		}
		memories = memories[end:]
	}
}

// ending adds the guesses for one ending, and returns them. As in Witten-Bell
// smoothing, the more varied its analyses, the more the shorter ending counts.
func (b *guesserBuilder) ending(memories []memory, depth, words int, shorter []guess) []guess {
	var analyses numbering[Analysis]
	var guesses []guess
	add := func(a Analysis, p float32) {
		id := analyses.id(a)
		if int(id) == len(guesses) {
			guesses = append(guesses, guess{analysis: a})
		}
		guesses[id].probability += p
	}
	var total float32
	for _, m := range memories {
		add(m.Analysis, m.Weight)
		total += m.Weight
	}
	own := float32(1)
	if shorter != nil {
		own = float32(words) / (float32(words) + float32(len(guesses)*words)/float32(len(memories)))
	}
	for i := range guesses {
		guesses[i].probability *= own / total
	}
	for _, g := range shorter {
		add(g.analysis, float32(g.probability*(1-own)))
	}
	slices.SortFunc(guesses, func(a, b guess) int {
		return cmp.Or(cmp.Compare(b.probability, a.probability), cmp.Compare(a.analysis, b.analysis))
	})
	var items []Item
	for i, g := range guesses[:min(len(guesses), maxGuesses)] {
		if i == 0 || g.probability >= minGuessProbability {
			// Coarse steps let more endings share a list.
			items = append(items, Item{g.analysis, uint32(NewChance(g.probability) &^ 3)})
		}
	}
	b.paths, b.listOf = append(b.paths, memories[0].path[:depth]), append(b.listOf, b.lists.Add(items))
	return guesses[:min(len(guesses), 4*maxGuesses)]
}
