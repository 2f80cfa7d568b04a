// Package table reads the tables that users bring, as they save or type them.
//
// Fields are separated by tabs, commas, semicolons or spaces, and may be quoted
// as spreadsheets do. A header, which may stand below a title, lets the columns
// come in any order. Empty rows, comments, padding and trailing separators are
// dropped. What could be read in two ways is refused, with the line and cause.
package table

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/stemma-nlp/stemma/internal/textfile"
)

// A Format describes one kind of table.
type Format struct {
	// Columns are in the order of a file without a header, required ones first.
	Columns []Column
	// Orders, if set, replace that order: each lists column names, with "" for
	// a field to skip. The one that fits most rows is used, the first on a tie.
	Orders [][]string
	// Ragged lets a row have any number of further fields. Otherwise only tabs
	// or a header allow them, since they may be pieces of an unquoted value.
	Ragged bool
}

// A Column is one value of each row.
type Column struct {
	// Name and Aliases are its headings. Case is ignored; _ and - match a space.
	Name    string
	Aliases []string
	// Optional lets the column be missing, or a cell of it empty.
	Optional bool
	// Valid, if set, refuses a value with the cause. It also serves to find
	// the separator, and to tell an unknown header from a row.
	Valid func(value string) error
}

// A Row is one line of data. Its slices are reused; its strings may be kept.
type Row struct {
	// Fields has a value for each of Format.Columns, unquoted and trimmed but
	// not normalised. Only that of an optional column can be empty.
	Fields []string
	// Extra holds the other fields, in file order.
	Extra []string
	Line  int
}

// Read calls each for every row of the file at path, which textfile.Open opens.
// An error from each ends the reading and comes back with the file and line.
// A file without rows is an error.
func Read(path string, format Format, each func(Row) error) error {
	file, err := textfile.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return ReadFrom(file, path, format, each)
}

// ReadFrom is Read for UTF-8 text that is open already. Errors call it name.
func ReadFrom(r io.Reader, name string, format Format, each func(Row) error) error {
	scanner := textfile.NewScanner(r, name)
	var sample []line
	for len(sample) < sampleLines && scanner.Scan() {
		if text := scanner.Text(); strings.TrimSpace(text) != "" {
			sample = append(sample, line{text, scanner.Line()})
		}
	}
	if err := scanner.Err(); err != nil {
		return err
	}
	name = textfile.Name(name)
	layout, sample, fault := format.detect(sample)
	if fault != nil {
		fault.Name = name
		return fault
	}
	layout.quoteOpen = false // left over from trying the sample
	rows := 0
	visit := func(text string, number int) error {
		ok, err := layout.parse(text)
		if ok {
			rows++
			layout.row.Line = number
			err = each(layout.row)
		}
		if err != nil {
			return &textfile.LineError{Name: name, Line: number, Err: err}
		}
		return nil
	}
	for _, l := range sample {
		if err := visit(l.text, l.number); err != nil {
			return err
		}
	}
	for scanner.Scan() {
		if err := visit(scanner.Text(), scanner.Line()); err != nil {
			return err
		}
	}
	if scanner.Err() == nil && rows == 0 {
		return fmt.Errorf("%s: %w; wanted %s", name, ErrNoRows, format.describe())
	}
	return scanner.Err()
}

// ErrNoRows is wrapped by the error for a file that holds no data.
var ErrNoRows = errors.New("the file has no rows")

// required returns the names of the columns that every row must fill.
func (f Format) required() []string {
	var names []string
	for _, c := range f.Columns {
		if !c.Optional {
			names = append(names, c.Name)
		}
	}
	return names
}

func (f Format) describe() string { return strings.Join(f.required(), ", ") }

var headingSpaces = strings.NewReplacer("_", " ", "-", " ")

// column returns the index of the column that heading names, or -1.
func (f Format) column(heading string) int {
	plain := func(s string) string { return headingSpaces.Replace(strings.ToLower(s)) }
	heading = plain(heading)
	return slices.IndexFunc(f.Columns, func(c Column) bool {
		return plain(c.Name) == heading || slices.ContainsFunc(c.Aliases, func(a string) bool { return plain(a) == heading })
	})
}
