package analyze

import (
	"slices"

	"github.com/stemma-nlp/stemma/inference/analyze"
	"github.com/stemma-nlp/stemma/internal/conllu"
	"github.com/stemma-nlp/stemma/internal/editscript"
	"github.com/stemma-nlp/stemma/internal/text"
	"github.com/stemma-nlp/stemma/morph"
)

// MemoSuffixes returns the baseline: Dušek's guesser, with no dictionary and no
// pruning. A form gets every tag and edit script that was seen with its last
// length letters, or else with the longest shorter ending that has one to fit.
// A form that short, or an irregular one, is remembered whole. Suggestions come
// in the order that they were first seen, and have no probability.
func MemoSuffixes(train []conllu.Word, length int) Suggester {
	type memo struct {
		tag    analyze.Tag
		script editscript.Script
	}
	type filed struct {
		ending string
		memo
	}
	// Words start with a mark, so that a short one is no longer word's ending.
	endings := func(key string) (longestFirst []string) {
		runes := []rune("^" + key)
		for n := min(length, len(runes)); n >= 0; n-- {
			longestFirst = append(longestFirst, string(runes[len(runes)-n:]))
		}
		return longestFirst
	}
	memos, seen := map[string][]memo{}, map[filed]bool{}
	for _, w := range train {
		key := text.Key(w.Form)
		m := memo{analyze.Tag{UPOS: w.UPOS, XPOS: w.XPOS, Feats: w.Feats}, editscript.Between(key, text.Key(w.Lemma))}
		for _, ending := range endings(key) {
			if !seen[filed{ending, m}] {
				seen[filed{ending, m}], memos[ending] = true, append(memos[ending], m)
			}
		}
	}
	return func(form string) (readings []morph.Reading) {
		key := text.Key(form)
		for _, ending := range endings(key) {
			for _, m := range memos[ending] {
				lemma, ok := m.script.Apply(key)
				r := morph.Reading{Lemma: lemma, UPOS: m.tag.UPOS, XPOS: m.tag.XPOS, Feats: m.tag.Feats, Source: morph.SourceGuesser}
				if ok && !slices.Contains(readings, r) {
					readings = append(readings, r)
				}
			}
			if len(readings) > 0 {
				break
			}
		}
		return readings
	}
}
