package main

import (
	"strings"
	"testing"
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
