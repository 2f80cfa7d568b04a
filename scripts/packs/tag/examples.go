package main

import (
	"embed"
	"fmt"
	"strings"

	"github.com/stemma-nlp/stemma/internal/conllu"
)

//go:embed *.txt
var exampleFiles embed.FS

// readExamples returns the sentences of a file in the format that de.txt explains.
func readExamples(name string) ([]conllu.Sentence, error) {
	data, err := exampleFiles.ReadFile(name)
	if err != nil {
		return nil, err
	}
	labels := map[string]conllu.Word{}
	var sentences []conllu.Sentence
	for line := range strings.Lines(string(data)) {
		fields := strings.Fields(line)
		switch {
		case len(fields) == 0 || fields[0] == "#":
		case fields[0] == "=":
			upos, xpos, _ := strings.Cut(fields[2], ":")
			labels[fields[1]] = conllu.Word{UPOS: upos, XPOS: xpos, Feats: strings.Join(fields[3:], "")}
		default:
			var s conllu.Sentence
			for _, field := range fields {
				form, rest, labelled := strings.Cut(field, "/")
				label, lemma, _ := strings.Cut(rest, "/")
				w, ok := labels[label]
				if labelled && !ok {
					return nil, fmt.Errorf("%s: the label of %s is not defined", name, field)
				}
				w.Form, w.Lemma = form, lemma
				s.Words = append(s.Words, w)
			}
			sentences = append(sentences, s)
		}
	}
	return sentences, nil
}
