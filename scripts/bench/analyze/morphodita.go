package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/stemma-nlp/stemma/inference"
	"github.com/stemma-nlp/stemma/inference/analyze"
	"github.com/stemma-nlp/stemma/internal/conllu"
	"github.com/stemma-nlp/stemma/internal/text"
)

// encodeDictionary makes a MorphoDiTa model of the pack's dictionaries, with a
// guesser from the treebank, and returns its path. It keeps one from an earlier
// run on the same pack.
func (b *bench) encodeDictionary(p *inference.Pack) (string, error) {
	model := filepath.Join(b.work, "morphodita-"+p.Version()+".dict")
	if _, err := os.Stat(model); err == nil {
		return model, nil
	}
	a, err := analyze.Load(p)
	if err != nil {
		return "", err
	}
	sentences, err := conllu.ReadFile(filepath.Join(b.data, "treebanks/cs_cac/train.conllu.gz"))
	if err != nil {
		return "", err
	}
	var tagged []byte
	for _, s := range sentences {
		for _, w := range s.Words {
			tagged = fmt.Appendf(tagged, "%s\t%s\t%s\n", w.Form, w.Lemma, w.XPOS)
		}
	}
	raw, guesser := filepath.Join(b.work, "raw.txt"), filepath.Join(b.work, "guesser.txt")
	defer os.Remove(raw)
	for _, step := range []struct {
		input   []byte
		out     string
		command []string
	}{
		{tagged, guesser, []string{"train_guesser", "--max_prefixes=4", "3", "8"}},
		{rawDictionary(a), model + ".part", []string{"encode_dictionary", "generic", "8", "X@-------------", "C=-------------", "Z:-------------", "Z:-------------", guesser}},
	} {
		if err := os.WriteFile(raw, step.input, 0o644); err != nil {
			return "", err
		}
		step.command[0] = filepath.Join(b.morphoDiTa, step.command[0])
		if _, err := pipe(raw, step.out, step.command...); err != nil {
			return "", err
		}
	}
	return model, os.Rename(model+".part", model)
}

// rawDictionary returns the lines "lemma tag form" of a's dictionaries.
func rawDictionary(a *analyze.Analyzer) (raw []byte) {
	var cells []analyze.Cell
	var lines []string
	for key := range a.Lemmas() {
		cells, lines = a.Cells(cells[:0], key), lines[:0]
		for _, c := range cells {
			form, _ := c.Script.Apply(key)
			lemma := c.Casing.Apply(key)
			lines = append(lines, lemma+"\t"+a.Tag(c.Tag).XPOS+"\t"+text.MatchCase(lemma, form)+"\n")
		}
		slices.Sort(lines)
		for _, line := range slices.Compact(lines) {
			raw = append(raw, line...)
		}
	}
	return raw
}
