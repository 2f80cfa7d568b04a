package analyze

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/stemma-nlp/stemma/internal/trie"
	"github.com/stemma-nlp/stemma/internal/wordform"
)

// The limits on the search for respellings.
const (
	maxRespelledBytes = 64
	maxRespellSteps   = 400
)

// proposeRespelled reads the form as the words that it may be a plain spelling
// of: medveda as medvěda, Strasse as Straße.
func (w *Workspace) proposeRespelled() {
	if len(w.key) > maxRespelledBytes {
		return
	}
	// Whoever types one accent in a word of the lexicon has typed them all.
	if w.word.class != 0 && slices.Max(w.key) >= utf8.RuneSelf {
		return
	}
	for _, d := range [...]*wordform.Dictionary{&w.Lexicon.Dictionary, &w.Corpus.Dictionary} {
		steps := maxRespellSteps
		w.respell(d, d.Words.Root(), view(w.key), false, &steps)
	}
}

func (w *Workspace) respell(d *wordform.Dictionary, s trie.State, rest string, changed bool, steps *int) {
	for ; rest != ""; rest = rest[1:] {
		if *steps--; *steps < 0 {
			return
		}
		for _, pair := range w.respellings[rest[0]] {
			if len(pair[0]) == 1 || strings.HasPrefix(rest, pair[0]) {
				if next, ok := d.Words.Walk(s, pair[1]); ok {
					w.respell(d, next, rest[len(pair[0]):], true, steps)
				}
			}
		}
		var ok bool
		if s, ok = d.Words.Step(s, rest[0]); !ok {
			return
		}
	}
	id, ok := d.Words.ID(s)
	if !ok || !changed {
		return
	}
	w.items = d.Analyses(w.items[:0], id)
	for _, item := range w.items {
		route, tag := routeOf(item.Analysis), item.Analysis.Tag()
		route.respelled, route.inCorpus = uint32(id)+1, d == &w.Corpus.Dictionary
		if l := w.lemmaOf(route); l >= 0 && !w.lemmas[l].hidden && !w.Traits(tag).Partial {
			w.add(tag, l, Respelled, fromRespelling)
		}
	}
}
