package inflect

import (
	"slices"

	"github.com/stemma-nlp/stemma/inference/inflect/tagset"
	"github.com/stemma-nlp/stemma/internal/charmodel"
)

// Chars are two character models. The second reads and writes words from the
// end, so the two make different mistakes, and one suits prefixes as the other
// suits suffixes.
type Chars [2]*charmodel.Model

// CharNames name the files of Chars.
var CharNames = [len(Chars{})]string{"forward", "backward"}

var charLimits = charmodel.Limits{Top: 4, Margin: 8, Depth: 8}

// CharQuery asks the character models for a form of a lemma.
func CharQuery(key string, t *tagset.Tag) charmodel.Query {
	tags := []string{t.UPOS}
	for _, f := range t.Features {
		tags = append(tags, f.Name+"="+f.Value)
	}
	if len(t.Features) == 0 && t.XPOS != "" {
		tags = append(tags, t.XPOS)
	}
	return charmodel.Query{Word: key, Tags: tags}
}

// Directed returns queries as the model with this index sees them.
func Directed(model int, queries []charmodel.Query) []charmodel.Query {
	directed := slices.Clone(queries)
	for i, q := range queries {
		directed[i].Word, directed[i].Target = direct(model, q.Word), direct(model, q.Target)
	}
	return directed
}

func direct(model int, word string) string {
	if model == 0 {
		return word
	}
	letters := []rune(word)
	slices.Reverse(letters)
	return string(letters)
}

// Propose returns the forms that either model finds likely for each query.
func (c *Chars) Propose(queries []charmodel.Query) [][]string {
	forms := make([][]string, len(queries))
	for m, model := range c {
		for i, outputs := range model.Search(Directed(m, queries), charLimits) {
			for _, output := range outputs {
				forms[i] = append(forms[i], direct(m, output.Word))
			}
		}
	}
	return forms
}
