package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// esperantoTreebank returns sentences such as "la kato vidas hundon ."
func esperantoTreebank() string {
	stems := strings.Fields("kat hund bird fiŝ dom arb flor libr tabl pom urb river")
	var b strings.Builder
	for i, subject := range stems {
		for _, object := range stems[:6] {
			verb := []string{"vid", "am", "serĉ"}[i%3]
			for id, word := range [][4]string{
				{"la", "la", "DET", "_"}, {subject + "o", subject + "o", "NOUN", "Case=Nom"}, {verb + "as", verb + "i", "VERB", "Tense=Pres"},
				{object + "on", object + "o", "NOUN", "Case=Acc"}, {".", ".", "PUNCT", "_"},
			} {
				fmt.Fprintf(&b, "%d\t%s\t%s\t%s\t_\t%s\t_\t_\t_\t_\n", id+1, word[0], word[1], word[2], word[3])
			}
			b.WriteString("\n")
		}
	}
	return b.String()
}

func tagTrainingFiles(t *testing.T) (path func(name string) string) {
	dir := t.TempDir()
	path = func(name string) string { return filepath.Join(dir, name) }
	for name, content := range map[string]string{
		"train.conllu":    esperantoTreebank(),
		"untagged.conllu": "1\tla\t_\t_\t_\t_\t_\t_\t_\t_\n\n",
		"dictionary.tsv":  "iris\tiri\tVERB\t_\tTense=Past\n",
		"words.vec":       "2 2\nkato 1 0\nhundo 0.9 0.1\n",
		"corpus.txt":      "la muso vidas katon. la muso amas pomon.\n",
	} {
		if err := os.WriteFile(path(name), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return path
}

func TestTrainTagThenTag(t *testing.T) {
	path := tagTrainingFiles(t)
	got := stemma("", "train", "tag", "--lang=eo", "--out", path("pack"), "--dictionary", path("dictionary.tsv"),
		"--vectors", path("words.vec"), "--corpus", path("corpus.txt"), path("train.conllu"))
	if got.status != 0 {
		t.Fatalf("%+v", got)
	}
	got = stemma("la muso vidas ĉevalon. la kato iris.", "tag", "--pack", path("pack"))
	for _, want := range []string{"\tĉevalon\tĉevalo\tNOUN\t_\tCase=Acc\t", "\tiris\tiri\tVERB\t_\tTense=Past\t"} {
		if !strings.Contains(got.stdout, want) {
			t.Errorf("the output lacks %q: %+v", want, got)
		}
	}
}

func TestTrainTagNamesTheFault(t *testing.T) {
	path := tagTrainingFiles(t)
	for want, args := range map[string][]string{
		"untagged.conllu: no word has a UPOS": {path("untagged.conllu")},
		"corpus.txt, line 1":                  {path("corpus.txt")},
		"missing.vec":                         {"--vectors", path("missing.vec"), path("train.conllu")},
		"at least 1":                          {"--epochs=0", path("train.conllu")},
	} {
		got := stemma("", append([]string{"train", "tag", "--out", path("pack")}, args...)...)
		if _, err := os.Stat(path("pack")); got.status == 0 || !strings.Contains(got.stderr, want) || err == nil {
			t.Errorf("%q: want a failure with %q and no pack, got %+v", args, want, got)
		}
	}
}
