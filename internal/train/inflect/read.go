package inflect

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/stemma-nlp/stemma/inference/inflect/tagset"
	"github.com/stemma-nlp/stemma/internal/conllu"
	"github.com/stemma-nlp/stemma/internal/table"
	"github.com/stemma-nlp/stemma/internal/text"
	"github.com/stemma-nlp/stemma/internal/textfile"
)

// An Example is one token of a treebank, or one row of a table of paradigms.
type Example struct {
	Lemma, Form       string
	UPOS, XPOS, Feats string
	// Bundle is set when XPOS is a UniMorph bundle, which UPOS and Feats spell as UD.
	Bundle bool
}

var triples = table.Format{
	Columns: []table.Column{
		{Name: "lemma"},
		{Name: "form", Aliases: []string{"word", "inflection", "inflected form"}},
		{Name: "bundle", Aliases: []string{"features", "feats", "tags", "tag", "msd"}, Valid: validBundle},
	},
	Orders: [][]string{{"lemma", "form", "bundle"}, {"lemma", "bundle", "form"}},
}

func validBundle(bundle string) error {
	if upos, _ := tagset.FromBundle(bundle); upos == "" && !strings.Contains(bundle, ";") && !isLabel(bundle) || strings.ContainsAny(bundle, "=\t") {
		return fmt.Errorf("%.40q is not a UniMorph bundle, such as N;DAT;PL", bundle)
	}
	return nil
}

// isLabel reports whether s looks like one label of a bundle, such as PSS2P.
func isLabel(s string) bool {
	return strings.ContainsAny(s, "0123456789") && s == strings.ToUpper(s) && s != strings.ToLower(s)
}

// ReadExamples reads CoNLL-U, or a table of lemma, form and UniMorph bundle. Of
// a treebank it leaves out the tokens that lack a lemma or are marked as typos.
func ReadExamples(path string) ([]Example, error) {
	file, err := textfile.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", textfile.Name(path), err)
	}
	if content := string(data); !isCoNLLU(path, content) {
		return readTriples(strings.NewReader(content), path)
	}
	sentences, err := conllu.ReadAll(strings.NewReader(string(data)), textfile.Name(path))
	if err != nil {
		return nil, err
	}
	if examples := tokens(sentences); len(examples) > 0 {
		return examples, nil
	}
	return nil, errors.New(textfile.Name(path) + " has no words with a lemma and a part of speech")
}

func isCoNLLU(path, content string) bool {
	for line := range strings.Lines(content) {
		if strings.TrimSpace(line) != "" && !strings.HasPrefix(line, "#") {
			return strings.HasPrefix(textfile.Ext(path), ".conll") || strings.HasPrefix(line, "1") && strings.Count(strings.TrimSpace(line), "\t") == 9
		}
	}
	return false
}

func tokens(sentences []conllu.Sentence) (examples []Example) {
	for _, s := range sentences {
		for _, w := range s.Words {
			_, typo := conllu.Attribute(w.Feats, "Typo")
			lemma, lemmaErr := text.Word(w.Lemma)
			form, formErr := text.Word(w.Form)
			if !typo && w.UPOS != "" && lemmaErr == nil && formErr == nil {
				examples = append(examples, Example{Lemma: lemma, Form: form, UPOS: w.UPOS, XPOS: w.XPOS, Feats: w.Feats})
			}
		}
	}
	return examples
}

func readTriples(r io.Reader, path string) (examples []Example, err error) {
	err = table.ReadFrom(r, textfile.Name(path), triples, func(row table.Row) error {
		lemma, lemmaErr := text.Word(row.Fields[0])
		form, formErr := text.Word(row.Fields[1])
		upos, feats := tagset.FromBundle(row.Fields[2])
		examples = append(examples, Example{lemma, form, cmp.Or(upos, "X"), strings.ToUpper(row.Fields[2]), feats.String(), true})
		return cmp.Or(lemmaErr, formErr)
	})
	return examples, err
}
