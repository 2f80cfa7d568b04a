package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stemma-nlp/stemma/inference"
	"github.com/stemma-nlp/stemma/internal/servertest"
	"github.com/stemma-nlp/stemma/server"
)

// esperantoPack trains a small pack, and returns its folder and its treebank.
func esperantoPack(t *testing.T) (pack, treebank string) {
	t.Helper()
	path := tagTrainingFiles(t)
	if got := stemma("", "train", "tag", "--lang=eo", "--epochs=2", "--out", path("pack"), path("train.conllu")); got.status != 0 {
		t.Fatalf("%+v", got)
	}
	return path("pack"), path("train.conllu")
}

func TestTagIsTheSameOnAnyThreadsAndThroughAServer(t *testing.T) {
	folder, _ := esperantoPack(t)
	p, err := inference.OpenPack(folder)
	if err != nil {
		t.Fatal(err)
	}
	engine, err := inference.New(p)
	if err != nil {
		t.Fatal(err)
	}
	address := servertest.Start(t, engine, server.Config{}).Address
	for format, in := range map[string]string{
		"text":       strings.Repeat("La kato vidas ĉevalon. La mus\xff amas 😀!\n\n", 1000),
		"lines":      "la kato vidas. la hundo amas.\nla birdo\n",
		"vertical":   "la\nkato\n\nla\n",
		"horizontal": "la kato vidas .\n",
		"conllu":     esperantoTreebank(),
	} {
		args := []string{"tag", "--input", format, "--top=2", "--mark-guesses"}
		want := stemma(in, append(args, "--pack", folder, "--threads=1")...)
		if !strings.Contains(want.stdout, "\tkato\tkato\tNOUN\t") {
			t.Errorf("%s: %.300v", format, want)
		}
		for _, flags := range [][]string{{"--pack", folder, "--threads=5"}, {"--server", address}} {
			if got := stemma(in, append(args, flags...)...); got != want {
				t.Errorf("%s with %s: got %.300v, want %.300v", format, flags[0], got, want)
			}
		}
	}
}

func TestTagStatus(t *testing.T) {
	folder, _ := esperantoPack(t)
	for _, c := range []struct {
		in, flags string
		status    int
		stderr    string
	}{
		{"", "", 0, ""},
		{"1\tla\n", "--input=CoNLLU", exitFailed, "line 1: found 2 tab-separated columns"},
		{"1\tla\n", "--input=conllu --keep-going", exitRefused, "line 1: found 2 tab-separated columns"},
		{strings.Repeat("\xff\n\n", maxWarnings+2), "", exitRefused, "2 more faults"},
		{"la", "--input=xml", exitFailed, "choose text, lines, conllu, vertical or horizontal"},
		{"la", "--fill-gaps", exitFailed, "--fill-gaps needs CoNLL-U"},
		{"la", "--ranges --input=vertical", exitFailed, "--ranges needs running text"},
		{"la", "--top=0", exitFailed, "at least 1"},
	} {
		got := stemma(c.in, append([]string{"tag", "--pack", folder}, strings.Fields(c.flags)...)...)
		if got.status != c.status || !strings.Contains(got.stderr, c.stderr) {
			t.Errorf("%s: status %d and %q, want %d and %q", c.flags, got.status, got.stderr, c.status, c.stderr)
		}
	}
}

func TestEvalTag(t *testing.T) {
	folder, gold := esperantoPack(t)
	wrongLemmas := strings.ReplaceAll(esperantoTreebank(), "la\tla", "la\tlo")
	for _, c := range []struct {
		in, flags string
		status    int
		want      string
	}{
		{"", "--min UPOS=99,lemmas=99", 0, "UPOS 100.00 100.00 100.00 360 360 360"},
		{"", "--raw", 0, "Tokens 100.00"},
		{"", "--print-text", 0, "la kato vidas katon . la kato vidas hundon ."},
		{wrongLemmas, "--system FILE --min Lemmas=90", exitFailed, "Lemmas is 80.00, below 90.00"},
		{"1\tla\t_\t_\t_\t_\t_\t_\t_\t_\n", "--train FILE", 0, "Unknown UPOS 100.00 100.00 100.00 288 288 288"},
		{"1\tle\t_\t_\t_\t_\t_\t_\t_\t_\n", "--system FILE", exitFailed, "the texts differ"},
		{"", "--min POS=1", exitFailed, `--min names "POS"`},
	} {
		args, file := append([]string{"eval", "tag", "--pack", folder, gold}, strings.Fields(c.flags)...), filepath.Join(t.TempDir(), "file")
		if err := os.WriteFile(file, []byte(c.in), 0o600); err != nil {
			t.Fatal(err)
		}
		if i := slices.Index(args, "FILE"); i >= 0 {
			args[i] = file
		}
		got := stemma("", args...)
		if printed := strings.Join(strings.Fields(got.stdout+got.stderr), " "); got.status != c.status || !strings.Contains(printed, c.want) {
			t.Errorf("%s: %+v, want status %d and %q", c.flags, got, c.status, c.want)
		}
	}
}
