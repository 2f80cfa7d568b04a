package table

import (
	"bytes"
	"encoding/csv"
	"errors"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/stemma-nlp/stemma/internal/seeded"
)

var (
	triples = Format{Columns: []Column{{Name: "lemma", Aliases: []string{"base form"}}, {Name: "form", Aliases: []string{"word"}}, {Name: "features"}}}
	list    = Format{Columns: []Column{{Name: "word"}, {Name: "pos", Optional: true}}, Ragged: true}
)

// read returns the rows as "a|b/c|d".
func read(input string, format Format) (string, error) {
	var rows []string
	err := ReadFrom(strings.NewReader(input), "f.tsv", format, func(row Row) error {
		rows = append(rows, strings.TrimRight(strings.Join(row.Fields, "|"), "|"))
		return nil
	})
	return strings.Join(rows, "/"), err
}

func TestOneTableSavedInManyWays(t *testing.T) {
	const want = "go|went|V;PST/form|forms|N;PL"
	for name, input := range map[string]string{
		"tabs":             "go\twent\tV;PST\nform\tforms\tN;PL",
		"commas":           "go,went,V;PST\r\nform,forms,N;PL\r\n",
		"padded commas":    "go, went, V;PST\nform, forms, N;PL\n",
		"semicolons":       "sep=;\ngo;went;\"V;PST\";;\n;;;\nform;forms;\"N;PL\";;\n",
		"spaces":           "  go    went   V;PST\n  form  forms  N;PL\n",
		"all quoted":       "\"go\"\t\"went\"\t\"V;PST\"\n\"form\" \t \"forms\"\t\"N;PL\"\n",
		"further column":   "go\twent\tV;PST\t-\nform\tforms\tN;PL\t-\n",
		"header":           "FEATURES,Note,Base_Form,Word\nV;PST,\"a, b\",go,went\nN;PL,,form,forms\n",
		"own name wins":    "word\tlemma\tform\tfeatures\nx\tgo\twent\tV;PST\nx\tform\tforms\tN;PL\n",
		"title":            "Verbs and nouns,,\n\n,lemma,form,features\n,go,went,V;PST\n,form,forms,N;PL\n",
		"comments":         "# each lemma has a form\n#lemma\tform\tfeatures\ngo\twent\tV;PST\n# be\twas\tV;PST\n#nouns\nform\tforms\tN;PL\n",
		"comment in words": "# made by me, today, quickly\n# two words\ngo went V;PST\nform forms N;PL\n",
		"two files joined": "lemma\tform\tfeatures\ngo\twent\tV;PST\nlemma\tform\tfeatures\nform\tforms\tN;PL\n",
	} {
		if got, err := read(input, triples); got != want || err != nil {
			t.Errorf("%s: %q, %v", name, got, err)
		}
	}
}

func TestOddWordsAreData(t *testing.T) {
	for _, c := range []struct {
		format      Format
		input, want string
	}{
		{triples, "#\t#\tSYM\n#tag\t#tags\tN;PL\n", "#|#|SYM/#tag|#tags|N;PL"},
		{triples, "\"\t\"\tPUNCT\n,\t,\tPUNCT\n", `"|"|PUNCT/,|,|PUNCT`},
		{triples, "form\tform\tN;SG\n", "form|form|N;SG"},
		{triples, "ice cream,ice creams,N;PL\ngo,went,V\n", "ice cream|ice creams|N;PL/go|went|V"},
		{triples, "go went V;PST;3\nbe was V;PST\n", "go|went|V;PST;3/be|was|V;PST"},
		{list, "word\nice cream\n#\n\"\n,\n1,000\n", `word/ice cream/#/"/,/1,000`},
		{list, "Word\ndog\n", "dog"},
		{list, "dog;N,V\nrun;V,N\n", "dog|N,V/run|V,N"},
		{list, "dog\tN\nword\tpos\n", "dog|N/word|pos"},
	} {
		if got, err := read(c.input, c.format); got != c.want || err != nil {
			t.Errorf("%q: %q, %v; want %q", c.input, got, err, c.want)
		}
	}
}

func TestFaultsNameLineAndCause(t *testing.T) {
	for input, want := range map[string]string{
		"go\twent\tV\n\nbe\twas\n":                        "f.tsv, line 3: no features",
		"go;went;V;PST\n":                                 "line 1: 4 fields separated by semicolons",
		"go went V;PST;3\n":                               "line 1: the fields could be separated by semicolons or by spaces",
		"lemma\tform\tkind\ngo\twent\tV\n":                "line 1: the header has no column called features",
		"go\twent\tV\n\nlemma\tform\tfeatures\n":          "line 1: this looks like a row, but the header is below it",
		"go,went,\"V\nPST\",x,y\n":                        "line 2: a quoted cell runs on",
		"lemma,form,features\n":                           "f.tsv: the file has no rows",
		strings.Repeat("a\tb\tc\n", 600) + "\xff\tb\tc\n": "line 601: not UTF-8",
	} {
		if _, err := read(input, triples); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: %v; want %q", input, err, want)
		}
	}
}

func TestCallersErrorGetsTheLine(t *testing.T) {
	refusal := errors.New("no such word")
	err := ReadFrom(strings.NewReader("\ndog\n"), "-", list, func(Row) error { return refusal })
	if !errors.Is(err, refusal) || err.Error() != "standard input, line 2: no such word" {
		t.Errorf("got %v", err)
	}
}

func TestReadsWhatASpreadsheetWrites(t *testing.T) {
	value := rapid.StringMatching(`[ab",;ž]([ab",;ž# ]{0,3}[ab",;ž#])?`)
	rapid.Check(t, func(t *rapid.T) {
		rows := rapid.SliceOfN(rapid.SliceOfN(value, 3, 3), 1, 5).Draw(t, "rows")
		var file bytes.Buffer
		w := csv.NewWriter(&file)
		w.Comma = rapid.SampledFrom([]rune("\t,;")).Draw(t, "separator")
		if err := w.WriteAll(append([][]string{{"lemma", "form", "features"}}, rows...)); err != nil {
			t.Fatal(err)
		}
		var got [][]string
		err := ReadFrom(&file, "", triples, func(row Row) error {
			got = append(got, slices.Clone(row.Fields))
			return nil
		})
		if err != nil || !slices.EqualFunc(got, rows, slices.Equal) {
			t.Fatalf("got %q, %v", got, err)
		}
	})
}

func FuzzRead(f *testing.F) {
	f.Add("title\nlemma;form;features\n\"a\"\"\";b;\"c\n# d")
	f.Add("a b c\n\" \" \"\n")
	f.Fuzz(func(t *testing.T, input string) {
		for _, format := range []Format{triples, list} {
			err := ReadFrom(strings.NewReader(input), "f.tsv", format, func(row Row) error {
				if slices.Contains(row.Fields[:len(format.required())], "") {
					t.Errorf("row %q lacks a value", row.Fields)
				}
				return nil
			})
			if err != nil && !strings.HasPrefix(err.Error(), "f.tsv") {
				t.Errorf("error %q does not name the file", err)
			}
		}
	})
}

func BenchmarkRead(b *testing.B) {
	input := strings.Repeat("Wörterbuch\tWörterbüchern\tN;DAT;PL\n", 1e6)
	b.SetBytes(int64(len(input)))
	for b.Loop() {
		if err := ReadFrom(strings.NewReader(input), "", triples, func(Row) error { return nil }); err != nil {
			b.Fatal(err)
		}
	}
}
