package wordlist

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/vmihailenco/msgpack/v5"
)

func writeFile(t testing.TB, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func wordfreqFile(t testing.TB, version int) string {
	t.Helper()
	content := make([]any, 202)
	for i := range content {
		content[i] = []string{}
	}
	content[0] = map[string]any{"format": "cB", "version": version}
	content[101], content[201] = []string{"the"}, []string{"dog"}
	data, err := msgpack.Marshal(content)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func show(list []Frequency) string {
	var out strings.Builder
	for _, f := range list {
		fmt.Fprintf(&out, "%s %.2f;", f.Word, f.Zipf)
	}
	return out.String()
}

func TestCountsInManyNotations(t *testing.T) {
	const want = "the 8.95;# 8.00;"
	for name, content := range map[string]string{
		"past 32 bits":      "the\t90000000000\n#\t10000000000\n",
		"count first":       "      1 #\n      9 the\n",
		"numbered rows":     "1\tthe\t90\n2\t#\t10\n",
		"repeats and zeros": "The,40\n#,10\nthe,50\nnever,0\n",
		"header":            "Freq;Rank;Word\n9;1;the\n1;2;#\n",
		"shares":            "the 0.9\n# 1e-1\n",
		"decimal comma":     "the;0,9\n#;0,1\n",
		"thousands":         "the\t1,800\n#\t200\n",
		"German thousands":  "the\t1.800\n#\t200\n",
		"total":             "the\t9\n#\t1\nTotal\t10\n",
	} {
		if list, err := ReadFrequencies(writeFile(t, "f.txt", content)); err != nil || show(list) != want {
			t.Errorf("%s: %s %v", name, show(list), err)
		}
	}
}

func TestWordfreq(t *testing.T) {
	list, err := ReadFrequencies(writeFile(t, "en.msgpack", wordfreqFile(t, 1)))
	if err != nil || show(list) != "the 8.00;dog 7.00;" {
		t.Errorf("%s %v", show(list), err)
	}
}

func TestFaults(t *testing.T) {
	for _, c := range [][3]string{
		{"f.txt", "a\t5\nb\tNaN\nc\t1\n", `line 2: count: "NaN" is not a number`},
		{"f.txt", "a\t5\nb\t-1\n", "line 2: count"},
		{"f.txt", "a\t5\nb\t1.234\nc\t7\n", `line 2: "1.234" could be 1.234 or 1234`},
		{"f.txt", "a\t0.5\nb\t0,5\n", "line 2: \"0,5\" has another decimal mark"},
		{"f.txt", "1 a\n2 b\n3 c\n4 d\n5 e\n6 f\n7 g\n8 h\n9 i\n10 j\n", "are ranks"},
		{"f.txt", "a\t0\n", "no word has a frequency"},
		{"f.msgpack", wordfreqFile(t, 2), "version 2; wanted"},
		{"f.msgpack", wordfreqFile(t, 1)[:100], "not a valid wordfreq file"},
	} {
		if _, err := ReadFrequencies(writeFile(t, c[0], c[1])); err == nil || !strings.Contains(err.Error(), c[2]) || !strings.Contains(err.Error(), c[0]) {
			t.Errorf("%.30q: %v; want %q", c[1], err, c[2])
		}
	}
}

func TestReadWords(t *testing.T) {
	for content, want := range map[string]string{
		"Praha\nice cream\ncafe\u0301\n": "[{Praha []} {ice cream []} {café []}]",
		"A\t40\tupper\ndog\n":            "[{A [40 upper]} {dog []}]",
		"senses,lemma,pos\n7,dog,noun\n": "[{dog [noun 7]}]",
	} {
		if entries, err := ReadWords(writeFile(t, "w.txt", content)); err != nil || fmt.Sprint(entries) != want {
			t.Errorf("%q: %v, %v", content, entries, err)
		}
	}
}

func FuzzCount(f *testing.F) {
	f.Add("1,234.5e3")
	f.Fuzz(func(t *testing.T, s string) {
		for _, value := range parseCount(s) {
			if math.IsNaN(value) || value > maxCount {
				t.Errorf("%q is read as %g", s, value)
			}
		}
	})
}

func FuzzWordfreq(f *testing.F) {
	f.Add([]byte(wordfreqFile(f, 1)))
	f.Fuzz(func(t *testing.T, data []byte) {
		if words, shares, _ := decodeWordfreq(bytes.NewReader(data)); len(words) != len(shares) || len(words) > len(data) {
			t.Errorf("%d words and %d shares from %d bytes", len(words), len(shares), len(data))
		}
	})
}
