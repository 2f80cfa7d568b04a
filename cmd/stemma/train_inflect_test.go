package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTrainAndEvalInflect(t *testing.T) {
	dir := t.TempDir()
	write := func(name, content string) string {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	train := write("train.tsv", "gato\tgatos\tN;PL\nperro\tperros\tN;PL\nflor\tflores\tN;PL\namor\tamores\tN;PL\n")
	test := write("test.tsv", "libro\tlibros\tN;PL\ncolor\tcolores\tN;PL\nluz\tluces\tN;PL\nluz\tluz\tN;SG\n")
	pack := filepath.Join(dir, "pack")
	if got := stemma("", "train", "inflect", "--scripts-only", "--lang", "es", "--out", pack, train); got.status != 0 {
		t.Fatalf("training gave %+v", got)
	}
	report := strings.Join(strings.Fields(stemma("", "eval", "inflect", "--errors", "--pack", pack, test).stdout), " ")
	for _, want := range []string{"all 4 50.00", "refused 1", "luz N;PL luces", `unknown value "Sing" of Number`} {
		if !strings.Contains(report, want) {
			t.Errorf("the report lacks %q: %s", want, report)
		}
	}
}
