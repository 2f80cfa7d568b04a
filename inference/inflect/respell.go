package inflect

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/stemma-nlp/stemma/inference/analyze"
	"github.com/stemma-nlp/stemma/internal/text"
	"github.com/stemma-nlp/stemma/internal/wordform"
)

// maxAcronymLetters is the length up to which an unknown word in capitals is
// taken for an acronym.
const maxAcronymLetters = 4

// respell gives a form the capitals and the apostrophe of the caller's lemma.
func (w *workspace) respell(form string) string {
	switch {
	case w.lemma == w.key:
		return form
	case form == w.key:
		return w.lemma
	case w.capitals == text.Upper && strings.HasPrefix(form, w.key) && w.isAcronym():
		return w.lemma + form[len(w.key):]
	case utf8.RuneCountInString(w.key) == 1 && !strings.HasPrefix(form, w.key):
		// The capital of "I" is not that of "me".
		return form
	}
	if w.capitals == text.Upper && !strings.Contains(w.lemma, "ß") {
		form = strings.ReplaceAll(form, "ß", "ss")
	}
	if strings.Contains(w.lemma, "’") {
		form = strings.ReplaceAll(form, "'", "’")
	}
	return matchParts(w.lemma, form)
}

// matchParts matches the case of each word of a name, as far as both have words.
func matchParts(lemma, form string) string {
	l, f := strings.IndexAny(lemma, " -"), strings.IndexAny(form, " -")
	if l < 0 || f < 0 {
		return text.MatchCase(lemma, form)
	}
	return text.MatchCase(lemma[:l], form[:f]) + form[f:f+1] + matchParts(lemma[l+1:], form[f+1:])
}

// isAcronym tells CD, whose ending stays small, from DOG, which is shouted.
func (w *workspace) isAcronym() bool {
	if !strings.ContainsAny(w.key, w.Scripts.Vowels) && !slices.ContainsFunc(w.cells, func(c analyze.Cell) bool { return c.Listed && c.Casing == wordform.Lower }) {
		return true
	}
	if len(w.cells) == 0 {
		return utf8.RuneCountInString(w.key) <= maxAcronymLetters
	}
	return !slices.ContainsFunc(w.cells, func(c analyze.Cell) bool { return c.Casing < wordform.Upper && c.Listed == w.cells[0].Listed }) ||
		w.cells[0].Casing == wordform.Upper
}
