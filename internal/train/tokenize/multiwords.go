package tokenize

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/stemma-nlp/stemma/inference/tokenize"
	"github.com/stemma-nlp/stemma/internal/text"
)

// A spelling counts the tokens with one key.
type spelling struct {
	all int
	// splits count its multiword tokens by their words, joined with tabs.
	splits map[string]int
}

// words returns the commonest split, and the count of all.
func (s *spelling) words() (words []string, count int) {
	best := ""
	for _, split := range slices.Sorted(maps.Keys(s.splits)) {
		count += s.splits[split]
		if s.splits[split] > s.splits[best] {
			best = split
		}
	}
	return strings.Split(best, "\t"), count
}

// learnExpansions lists the treebank's multiword tokens, the endings that
// stand for many of them, and the hinted ones.
func learnExpansions(sentences []sentence, counts *wordCounts, hinted map[string][]string) []tokenize.Expansion {
	spellings, tokens := map[string]*spelling{}, 0
	for _, s := range sentences {
		for _, t := range s.tokens {
			key := text.Key(t.form)
			if spellings[key] == nil {
				spellings[key] = &spelling{splits: map[string]int{}}
			}
			tokens++
			spellings[key].all++
			if t.words != nil {
				spellings[key].splits[strings.Join(t.words, "\t")]++
			}
		}
	}
	// A multiword token seen fewer times than this may be a misspelling of a
	// common word, as "doctors" is of "doctor's".
	const sure = 5
	var whole []tokenize.Expansion
	for _, key := range slices.Sorted(maps.Keys(spellings)) {
		if len(spellings[key].splits) == 0 {
			continue
		}
		words, count := spellings[key].words()
		all := spellings[key].all
		if t := counts.tallies[key]; t != nil && count < sure {
			all = max(all, t.all*tokens/counts.total)
		}
		if rare := 2*count <= all; !rare || count >= sure {
			whole = append(whole, tokenize.Expansion{Ending: key, Whole: true, Words: words, Rare: rare})
		}
	}
	// A token that its ending explains is left to it, so that training shows
	// the classifier when an ending is right as well as when it is wrong.
	endings := learnEndings(whole, spellings)
	expansions := slices.DeleteFunc(whole, func(e tokenize.Expansion) bool { return !e.Rare && explains(endings, e) })
	for ending, words := range endings {
		expansions = append(expansions, tokenize.Expansion{Ending: ending, Words: strings.Split(words, "\t")})
	}
	for key, words := range hinted {
		expansions = append(expansions, tokenize.Expansion{Ending: key, Whole: true, Words: words})
	}
	return expansions
}

// explains reports whether the longest ending of a token gives its words.
func explains(endings map[string]string, whole tokenize.Expansion) bool {
	for i := range whole.Ending {
		if words, ok := endings[whole.Ending[i:]]; ok && i > 0 {
			return whole.Ending[:i]+words == strings.Join(whole.Words, "\t")
		}
	}
	return false
}

// learnEndings maps endings to their words, joined with tabs. It keeps those
// that are right for most of the different tokens that have them.
func learnEndings(whole []tokenize.Expansion, spellings map[string]*spelling) map[string]string {
	const contextRunes, minTokens = 3, 3
	type rule struct{ ending, words string }
	right, have := map[rule]int{}, map[string]int{}
	for _, e := range whole {
		stem := e.Words[0]
		for n := 0; n <= contextRunes && !e.Rare; {
			if ending, ok := strings.CutPrefix(e.Ending, stem); ok && stem != "" && ending != "" {
				right[rule{ending, strings.Join(e.Words, "\t")[len(stem):]}]++
				have[ending] = 0
				n++
			}
			_, size := utf8.DecodeLastRuneInString(stem)
			if stem = stem[:len(stem)-size]; stem == "" {
				break
			}
		}
	}
	for key := range spellings {
		for i := range key {
			if _, wanted := have[key[i:]]; wanted && i > 0 {
				have[key[i:]]++
			}
		}
	}
	// No two rules for one ending can both be right for most tokens.
	endings := map[string]string{}
	for r, n := range right {
		if n >= minTokens && 4*n >= 3*have[r.ending] {
			endings[r.ending] = r.words
		}
	}
	return endings
}
