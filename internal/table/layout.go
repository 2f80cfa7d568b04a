package table

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A layout is one way to read a file's lines as rows.
type layout struct {
	format    Format
	separator Separator
	columnAt  []int    // for each field of a line, its column or -1
	header    []string // nil if the file has none
	fields    []string
	row       Row
	quoteOpen bool
}

func newLayout(format Format, separator Separator, columnAt []int) *layout {
	return &layout{format: format, separator: separator, columnAt: columnAt, row: Row{Fields: make([]string, len(format.Columns))}}
}

// parse sets l.row from a line. It reports false, and no error, for an empty
// row, a comment or a repeat of the header.
func (l *layout) parse(text string) (bool, error) {
	l.fields = l.separator.Split(l.fields[:0], text)
	if len(l.fields) == 0 || slices.Equal(l.fields, l.header) {
		return false, nil
	}
	if l.closesQuotedCell(text) {
		return false, errors.New("a quoted cell runs on from the line above; a cell cannot hold a line break")
	}
	err := l.fill()
	if strings.HasPrefix(l.fields[0], "#") && (err != nil || l.readsAsComment()) {
		return false, nil
	}
	return err == nil, err
}

// readsAsComment tells "# a remark" from a row for the word # or #hashtag, when
// the line has the fields of a row.
func (l *layout) readsAsComment() bool {
	if l.separator != Space {
		return strings.Contains(l.fields[0], " ")
	}
	checked := slices.ContainsFunc(l.format.Columns, func(c Column) bool { return c.Valid != nil })
	return strings.Trim(l.fields[0], "#") == "" && !checked
}

func (l *layout) fill() error {
	if len(l.fields) > len(l.columnAt) && l.separator != Tab && !l.format.Ragged {
		return fmt.Errorf("%d fields separated by %s, but the table has %d columns; quote a value that holds the separator, use tabs, or name every column in a header",
			len(l.fields), l.separator, len(l.columnAt))
	}
	clear(l.row.Fields)
	l.row.Extra = l.row.Extra[:0]
	for i, field := range l.fields {
		if i < len(l.columnAt) && l.columnAt[i] >= 0 {
			l.row.Fields[l.columnAt[i]] = field
		} else {
			l.row.Extra = append(l.row.Extra, field)
		}
	}
	for i, value := range l.row.Fields {
		switch column := &l.format.Columns[i]; {
		case value == "" && !column.Optional:
			return fmt.Errorf("no %s in %.40q; wanted %s, separated by %s", column.Name, l.fields[:min(len(l.fields), 8)], l.format.describe(), l.separator)
		case value != "" && column.Valid != nil:
			if err := column.Valid(value); err != nil {
				return fmt.Errorf("%s: %w", column.Name, err)
			}
		}
	}
	return nil
}

// closesQuotedCell reports whether the last line ended like `"one` and this one
// starts like `two"`, which is how a spreadsheet saves a cell of two lines.
func (l *layout) closesQuotedCell(text string) bool {
	unpaired := l.separator != Space && strings.Count(text, `"`)%2 == 1
	first, last := l.fields[0], l.fields[len(l.fields)-1]
	closes := l.quoteOpen && unpaired && len(first) > 1 && strings.HasSuffix(first, `"`)
	l.quoteOpen = unpaired && len(last) > 1 && last[0] == '"'
	return closes
}
