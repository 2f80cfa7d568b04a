// Package recipe gathers what each shipped analyser is trained from.
package recipe

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/stemma-nlp/stemma/internal/conllu"
	"github.com/stemma-nlp/stemma/internal/text"
	"github.com/stemma-nlp/stemma/internal/textfile"
	"github.com/stemma-nlp/stemma/internal/train/analyze"
	"github.com/stemma-nlp/stemma/internal/wordlist"
	"github.com/stemma-nlp/stemma/morph"
)

// An Input is all that analyze.Train needs. Its sentences are the treebanks'
// train files, in the conventions of their development and test files.
type Input struct {
	Data    analyze.Data
	Config  analyze.Config
	Credits []morph.Credit
}

// Load reads the input of a language from the folder of data sets.
func Load(data, language string) (Input, error) {
	load, ok := map[string]func(*folder) Input{"cs": loadCzech, "de": loadGerman, "en": loadEnglish}[language]
	if !ok {
		return Input{}, fmt.Errorf("unknown language %q: choose cs, de or en", language)
	}
	f := &folder{path: data}
	f.frequencies = read(f, "frequency/wordfreq/large_"+language+".msgpack.gz", wordlist.ReadFrequencies)
	f.capitals = f.countCapitals("corpora/" + language + ".txt.xz")
	input := load(f)
	input.Data.Frequent, input.Config.Seed = f.frequentForms(), 1
	return input, f.err
}

// A folder reads data sets. After the first error it returns nothing.
type folder struct {
	path        string
	err         error
	frequencies []wordlist.Frequency
	// capitals counts the words inside sentences: in lower case, and capitalised.
	capitals map[string][2]int
}

func read[T any](f *folder, name string, readFile func(path string) (T, error)) (content T) {
	if f.err == nil {
		content, f.err = readFile(filepath.Join(f.path, name))
	}
	return content
}

func (f *folder) treebank(name string) []conllu.Sentence {
	return read(f, "treebanks/"+name+".conllu.gz", conllu.ReadFile)
}

func (f *folder) eachLine(name string, visit func(line string)) {
	read(f, name, func(path string) (struct{}, error) {
		r, err := textfile.Open(path)
		if err != nil {
			return struct{}{}, err
		}
		defer r.Close()
		lines := textfile.NewScanner(r, path)
		for lines.Scan() {
			visit(lines.Text())
		}
		return struct{}{}, lines.Err()
	})
}

// rows returns the rows of a file that is strictly separated by tabs.
func (f *folder) rows(name string) (rows [][]string) {
	f.eachLine(name, func(line string) { rows = append(rows, strings.Split(line, "\t")) })
	return rows
}

func (f *folder) countCapitals(name string) map[string][2]int {
	capitals := map[string][2]int{}
	f.eachLine(name, func(line string) {
		inside := false
		for field := range strings.FieldsSeq(line) {
			word := strings.TrimRightFunc(field, unicode.IsPunct)
			if c := text.CaseOf(word); inside && c <= text.Title {
				key := text.Key(word)
				counts := capitals[key]
				counts[c]++
				capitals[key] = counts
			}
			inside = word == field || field[len(word):] == ","
		}
	})
	return capitals
}

// frequentWords of the frequency list are enough to fill the table of forms
// that are ranked ahead of time.
const frequentWords = 200_000

// frequentForms returns the words of the frequency list, each in lower case and
// capitalised, in the order of their estimated frequencies.
func (f *folder) frequentForms() []string {
	// This share of a word's tokens start a sentence.
	const initialShare = 0.04
	var forms []wordlist.Frequency
	for _, w := range f.frequencies[:min(len(f.frequencies), frequentWords)] {
		counts := f.capitals[w.Word]
		capital := initialShare + (1-initialShare)*(float64(counts[1])+0.3)/(float64(counts[0]+counts[1])+1)
		forms = append(forms,
			wordlist.Frequency{Word: w.Word, Zipf: w.Zipf + float32(math.Log10(1-capital))},
			wordlist.Frequency{Word: text.Capitalise(w.Word), Zipf: w.Zipf + float32(math.Log10(capital))})
	}
	slices.SortStableFunc(forms, func(a, b wordlist.Frequency) int { return cmp.Compare(b.Zipf, a.Zipf) })
	words := make([]string, len(forms))
	for i, form := range forms {
		words[i] = form.Word
	}
	return words
}
