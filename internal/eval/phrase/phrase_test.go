package phrase

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stemma-nlp/stemma/morph"
)

func TestScoresVariantsAndWholePhrases(t *testing.T) {
	path := filepath.Join(t.TempDir(), "names.tsv")
	rows := "Brno\tCase=Nom|Gender=Neut\tBrno\tplace\nBrno\tCase=Loc\tBrnu | Brně\tplace\nEva\tCase=Dat\tEvě\tperson\n"
	if err := os.WriteFile(path, []byte(rows), 0o600); err != nil {
		t.Fatal(err)
	}
	cases, err := Read(nil, path, []string{"gender"})
	if err != nil {
		t.Fatal(err)
	}
	answers := map[string]string{"Case=Nom": "Brno", "Case=Loc": "Brně", "Case=Dat": "evě"}
	inflect := func(_ context.Context, _ morph.Options, items []morph.InflectItem) (results []morph.Result[morph.Inflection], _ error) {
		for _, item := range items {
			results = append(results, morph.Result[morph.Inflection]{Candidates: []morph.Inflection{{Form: answers[item.Features]}}})
		}
		return results, nil
	}
	outcomes, err := Run(t.Context(), inflect, morph.Options{}, cases)
	const want = "[{all forms {3 2 0}} {forms that change {2 1 0}} {  place {2 2 0}} {  person {1 0 0}} {whole phrases {2 1 0}}]"
	if got := fmt.Sprint(Report(cases, outcomes)); got != want || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
}
