package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestEvalAnalyze(t *testing.T) {
	gold := filepath.Join(t.TempDir(), "gold.conllu")
	// No analyser suggests the second word's lemma.
	const sentence = "1\tcats\tcat\tNOUN\tNNS\tNumber=Plur\t_\t_\t_\t_\n2\tdogs\twolf\tNOUN\tNNS\tNumber=Plur\t_\t_\t_\t_\n\n"
	if err := os.WriteFile(gold, []byte(sentence), 0o600); err != nil {
		t.Fatal(err)
	}
	got := stemma("", "eval", "analyze", "--baseline", gold, gold)
	for _, row := range []string{`default +2 +50\.00`, `Memo-Suffixes, length 4 +2 +100\.00 +1\.00`} {
		if got.status != 0 || !regexp.MustCompile(row).MatchString(got.stdout) {
			t.Errorf("no row %s in %+v", row, got)
		}
	}
	if got := stemma("", "eval", "analyze", "--min-coverage", "51", gold); got.status == 0 || !strings.Contains(got.stderr, "below 51.00%") {
		t.Errorf("a low coverage gives %+v", got)
	}
}
