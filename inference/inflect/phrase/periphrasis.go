package phrase

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/stemma-nlp/stemma/internal/text"
	"github.com/stemma-nlp/stemma/morph"
)

// NeedsPeriphrasis reports, at little cost, whether Periphrasis might replace
// the forms that the inflector gave for a lemma.
func (g *Grammar) NeedsPeriphrasis(lemma string, forms []morph.Inflection) bool {
	return slices.ContainsFunc(g.periphrases, func(p periphrasis) bool { return p.replaces(lemma, forms) })
}

// replaces reports whether there is no single word, or only a guess for a long one.
func (p periphrasis) replaces(lemma string, forms []morph.Inflection) bool {
	return len(forms) == 0 || forms[0].UPOS == p.upos && forms[0].Source != morph.SourceDictionary &&
		utf8.RuneCountInString(strings.TrimSpace(lemma)) >= p.minLetters
}

// Periphrasis takes the forms that the inflector gave for r, and returns them
// or, where the language needs a further word, a form like "most experienced".
func (g *Grammar) Periphrasis(words Words, r Request, forms []morph.Inflection) []morph.Inflection {
	for _, p := range g.periphrases {
		if r.Features.Get(p.feature.Name) != p.feature.Value || !r.Allows(p.upos) || !p.replaces(r.Text, forms) {
			continue
		}
		word := p.word
		if text.CaseOf(r.Text) == text.Upper {
			word = strings.ToUpper(word)
		}
		j := &job{Grammar: g, Request: r, words: words}
		return []morph.Inflection{j.inflection("", spelling{word + " " + r.Text, 1, true}, p.upos, r.Features)}
	}
	return forms
}
