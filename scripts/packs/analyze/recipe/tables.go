package recipe

import (
	"math"
	"slices"
	"strings"

	"github.com/stemma-nlp/stemma/inference/analyze"
	"github.com/stemma-nlp/stemma/internal/text"
	train "github.com/stemma-nlp/stemma/internal/train/analyze"
	"github.com/stemma-nlp/stemma/morph"
)

// closedFrequency stands for the frequency of a word of a closed class.
const closedFrequency = 100_000

// featureOf names the feature of each value that a cell may have.
var featureOf = map[string]string{
	"Nom": "Case", "Gen": "Case", "Dat": "Case", "Acc": "Case",
	"Masc": "Gender", "Fem": "Gender", "Neut": "Gender", "Sing": "Number", "Plur": "Number",
}

// closedClasses returns the lexicon in a text of these lines:
//
//	table NAME CELL...
//	word UPOS XPOS FEATS LEMMAS PART...
//	plain UPOS XPOS FEATS WORD...
//
// A cell is values joined by commas, then = and an ending. A slash joins
// alternative values or XPOS tags. LEMMAS are joined by commas, each with
// :stem if that is not the lemma. A part is a table or a cell.
func closedClasses(tables string) train.Lexicon {
	return func(add func(train.Entry)) error {
		cells := map[string][]string{}
		for line := range strings.Lines(tables) {
			f := strings.Fields(line)
			if len(f) == 0 || f[0] == "#" {
				continue
			}
			if f[0] == "table" {
				cells[f[1]] = f[2:]
				continue
			}
			feats, err := morph.ParseFeatures(f[3])
			if err != nil {
				return err
			}
			lemmas, parts := f[4:], []string{"="}
			if f[0] == "word" {
				lemmas, parts = strings.Split(f[4], ","), nil
				for _, part := range f[5:] {
					if parts = append(parts, cells[part]...); cells[part] == nil {
						parts = append(parts, part)
					}
				}
			}
			for _, lemma := range lemmas {
				stem := lemma
				if before, after, ok := strings.Cut(lemma, ":"); ok && f[0] == "word" {
					lemma, stem = before, after
				}
				for _, cell := range parts {
					values, ending, _ := strings.Cut(cell, "=")
					for _, feats := range withValues(feats, values) {
						for xpos := range strings.SplitSeq(f[2], "/") {
							add(train.Entry{Form: stem + ending, Lemma: lemma, Tag: analyze.Tag{UPOS: f[1], XPOS: xpos, Feats: feats}, Frequency: closedFrequency})
						}
					}
				}
			}
		}
		return nil
	}
}

// withValues returns feats with each combination of a cell's values.
func withValues(feats morph.Features, values string) (all []string) {
	if values == "" {
		return []string{feats.String()}
	}
	first, rest, _ := strings.Cut(values, ",")
	for value := range strings.SplitSeq(first, "/") {
		all = append(all, withValues(feats.With(featureOf[value], value), rest)...)
	}
	return all
}

// zipfs has the Zipf frequency of each word of a list.
type zipfs map[string]float32

func (f *folder) zipfs() zipfs {
	z := make(zipfs, len(f.frequencies))
	for _, w := range f.frequencies {
		z[w.Word] = w.Zipf
	}
	return z
}

// of returns 0 for a form that the list lacks.
func (z zipfs) of(form string) float32 { return z[strings.ReplaceAll(text.Key(form), "ß", "ss")] }

// addLexeme adds the entries of one lexeme. Its frequency is that of a middling
// form, as the commonest is often shared with another word.
func (z zipfs) addLexeme(add func(train.Entry), entries []train.Entry, share float64) {
	var forms []string
	var values []float32
	for _, e := range entries {
		if !slices.Contains(forms, e.Form) {
			forms, values = append(forms, e.Form), append(values, z.of(e.Form))
		}
	}
	slices.Sort(values)
	values = values[min(max(slices.IndexFunc(values, func(v float32) bool { return v > 0 }), 0), len(values)/2):]
	for _, e := range entries {
		e.Frequency = int(share * math.Pow(10, float64(values[(len(values)-1)/2])))
		add(e)
	}
}
