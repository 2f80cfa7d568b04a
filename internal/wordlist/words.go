// Package wordlist reads lists of words and of word frequencies.
package wordlist

import (
	"slices"

	"github.com/stemma-nlp/stemma/internal/table"
	"github.com/stemma-nlp/stemma/internal/text"
)

// An Entry is one row of a word list.
type Entry struct {
	// Word is composed (NFC), and otherwise spelled as in the file.
	Word string
	// Labels are the further columns in file order, except that one headed as
	// the part of speech comes first. Empty ones at the end are left out.
	Labels []string
}

var wordColumn = table.Column{Name: "word", Aliases: []string{"words", "lemma", "form", "word form", "wordform", "token", "term", "headword"}}

var wordsFormat = table.Format{
	Columns: []table.Column{wordColumn, {Name: "pos", Aliases: []string{"upos", "part of speech", "tag", "label"}, Optional: true}},
	Ragged:  true,
}

// ReadWords returns the rows of a list that has a word a line and, optionally,
// further columns. Repeats are kept.
func ReadWords(path string) ([]Entry, error) {
	var entries []Entry
	err := table.Read(path, wordsFormat, func(row table.Row) error {
		entry := Entry{Word: text.NFC(row.Fields[0])}
		if row.Fields[1] != "" || len(row.Extra) > 0 {
			entry.Labels = slices.Concat(row.Fields[1:], row.Extra)
		}
		entries = append(entries, entry)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return entries, nil
}
