package tokenize

import (
	"io"
	"strings"

	"github.com/stemma-nlp/stemma/inference/tokenize"
	"github.com/stemma-nlp/stemma/internal/text"
	"github.com/stemma-nlp/stemma/internal/textfile"
)

// Hints state what a treebank shows too little of. The zero value has none.
type Hints struct {
	// Abbreviations are keyed by text.Key, without their last period.
	Abbreviations map[string]tokenize.Usage
	// Multiwords maps the key of a token to those of its words.
	Multiwords map[string][]string
	// Examples are paragraphs.
	Examples [][]sentence
}

var abbreviationKinds = map[string]tokenize.Abbreviation{
	"leading": tokenize.Leading, "plain": tokenize.Plain, "trailing": tokenize.Trailing,
	"ambiguous": tokenize.Ambiguous, "word": tokenize.NoAbbreviation,
}

// ReadHints reads the format that docs/tokenize.md describes: on each line a
// keyword and its values. Errors call the file path.
func ReadHints(r io.Reader, path string) (Hints, error) {
	h := Hints{Abbreviations: map[string]tokenize.Usage{}, Multiwords: map[string][]string{}}
	lines := textfile.NewScanner(r, path)
	for lines.Scan() {
		fields := strings.Fields(lines.Text())
		if len(fields) == 0 || strings.HasPrefix(fields[0], "#") {
			continue
		}
		keyword, values := strings.ToLower(fields[0]), fields[1:]
		kind, isAbbreviation := abbreviationKinds[keyword]
		switch {
		case isAbbreviation:
			for _, v := range values {
				h.Abbreviations[text.Key(strings.TrimSuffix(v, "."))] = tokenize.Usage{Abbreviation: kind, OnlyCapitalised: text.CaseOf(v) != text.Lower}
			}
		case keyword == "multiword":
			for _, v := range values {
				form, words, _ := strings.Cut(text.Key(v), "=")
				parts := strings.FieldsFunc(words, func(r rune) bool { return r == '+' })
				if form == "" || len(parts) < 2 {
					return Hints{}, lines.Errorf("found %.40q, want a token and its words, as in zum=zu+dem", v)
				}
				h.Multiwords[form] = parts
			}
		case keyword == "example":
			h.Examples = append(h.Examples, parseExample(values))
		default:
			return Hints{}, lines.Errorf("found %.40q, want leading, plain, trailing, ambiguous, word, multiword or example", fields[0])
		}
	}
	return h, lines.Err()
}

// parseExample takes "|" for a cut between tokens and "||" for one between sentences.
func parseExample(fields []string) []sentence {
	paragraph := make([]sentence, 1)
	for _, field := range fields {
		if field == "||" {
			paragraph = append(paragraph, sentence{})
		}
		s := &paragraph[len(paragraph)-1]
		forms := strings.FieldsFunc(field, func(r rune) bool { return r == '|' })
		for i, form := range forms {
			s.tokens = append(s.tokens, token{form: form, spaceAfter: i == len(forms)-1})
		}
	}
	return paragraph
}
