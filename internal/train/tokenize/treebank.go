package tokenize

import (
	"slices"
	"strings"
	"unicode"

	"github.com/stemma-nlp/stemma/internal/conllu"
	"github.com/stemma-nlp/stemma/internal/text"
)

// A sentence is what the tokeniser needs of a treebank's.
type sentence struct {
	tokens          []token
	startsParagraph bool
}

type token struct {
	form string
	// words are the keys of a multiword token's words, and nil for any other.
	words      []string
	spaceAfter bool
}

// prepare converts a treebank, and restores what some leave out: the spacing,
// and the multiword tokens, if hints list them.
func prepare(treebank []conllu.Sentence, multiwords map[string][]string) []sentence {
	split := !slices.ContainsFunc(treebank, func(s conllu.Sentence) bool { return len(s.Multiwords) > 0 })
	contractions := map[[2]string]string{}
	for form, words := range multiwords {
		// Words that spell their token, as can and not do, also stand apart.
		if split && len(words) == 2 && words[0]+words[1] != form {
			pair := [2]string(words)
			contractions[pair] = max(contractions[pair], form)
		}
	}
	sentences := make([]sentence, 0, len(treebank))
	for i := range treebank {
		s := sentence{tokens: tokensOf(&treebank[i]), startsParagraph: treebank[i].StartsParagraph()}
		if len(s.tokens) == 0 {
			continue
		}
		if _, hasText := treebank[i].Comment("text"); !hasText && !slices.ContainsFunc(s.tokens, func(t token) bool { return !t.spaceAfter }) {
			restoreSpacing(s.tokens)
		}
		s.tokens = contract(s.tokens, contractions)
		sentences = append(sentences, s)
	}
	return sentences
}

func tokensOf(s *conllu.Sentence) (tokens []token) {
	for t := range s.Tokens() {
		next := token{form: strings.TrimFunc(t.Form, text.IsSpace), spaceAfter: t.SpaceAfter()}
		if len(t.Words) > 1 {
			for _, w := range t.Words {
				next.words = append(next.words, text.Key(w.Form))
			}
		}
		if next.form != "" {
			tokens = append(tokens, next)
		}
	}
	return tokens
}

// restoreSpacing glues punctuation to the word that it usually touches.
func restoreSpacing(tokens []token) {
	quoted := false
	for i, t := range tokens {
		opens, closes := strings.Trim(t.form, "([{„`") == "", strings.Trim(t.form, ".,;:!?)]}”") == "" || t.form == "''"
		if t.form == `"` {
			quoted = !quoted
			opens, closes = quoted, !quoted
		}
		if opens && i+1 < len(tokens) {
			tokens[i].spaceAfter = false
		}
		if closes && i > 0 {
			tokens[i-1].spaceAfter = false
		}
	}
}

// contract joins the pairs of words that a contraction stands for.
func contract(tokens []token, contractions map[[2]string]string) []token {
	if len(contractions) == 0 {
		return tokens
	}
	joined := tokens[:1]
	for _, t := range tokens[1:] {
		last := &joined[len(joined)-1]
		pair := [2]string{text.Key(last.form), text.Key(t.form)}
		if form, ok := contractions[pair]; ok && last.words == nil {
			*last = token{text.MatchCase(last.form, form), pair[:], t.spaceAfter}
		} else {
			joined = append(joined, t)
		}
	}
	return joined
}

// hasSpacesInTokens reports whether such tokens are a convention, not a slip.
func hasSpacesInTokens(sentences []sentence) bool {
	const often = 10
	count := 0
	for _, s := range sentences {
		for _, t := range s.tokens {
			if strings.ContainsFunc(t.form, unicode.IsSpace) {
				count++
			}
		}
	}
	return count >= often
}
