package main

import (
	"strings"
	"testing"

	"github.com/stemma-nlp/stemma/morph"
)

// A table takes its cells from the same fast rows as TSV, and its header from
// the fields that JSON has.
func TestAnalyzeColumns(t *testing.T) {
	rows := strings.Split(stemma("", "analyze", "--format", "table", "--top", "1", "mice", "and").stdout, "\n")
	for i, want := range []string{
		"WORD LEMMA UPOS XPOS FEATS SOURCE",
		"mice mouse NOUN NNS Number=Plur dictionary",
		"and and CCONJ CC _ dictionary",
	} {
		cells := strings.Fields(rows[i])
		if len(cells) != 7 || strings.Join(append(cells[:5], cells[6]), " ") != want {
			t.Errorf("row %d is %q, want %q with a probability", i, rows[i], want)
		}
	}
}

func TestReadingRowsRepeatOnlyWhatIsTheSame(t *testing.T) {
	word := "saw"
	got := appendReadingRows([]byte("before\n"), &word, []morph.Reading{
		{Lemma: "see", UPOS: "VERB", XPOS: "VBD", Probability: 0.5, Source: morph.SourceDictionary},
		{Lemma: "saw", UPOS: "VERB", XPOS: "VB", Probability: 0.25, Source: morph.SourceDictionary},
		{Lemma: "saw", UPOS: "VERB", Feats: "Tense=Pres", Probability: 0.125, Source: morph.SourceGuesser},
		{Lemma: "saw", UPOS: "NOUN", XPOS: "NN", Source: morph.SourceDictionary},
	})
	want := `before
saw see VERB VBD _ 0.5000 dictionary
saw saw VERB VB _ 0.2500 dictionary
saw saw VERB _ Tense=Pres 0.1250 guesser
saw saw NOUN NN _ 0.0000 dictionary
`
	if string(got) != strings.ReplaceAll(want, " ", "\t") {
		t.Errorf("the rows are\n%s", got)
	}
}
