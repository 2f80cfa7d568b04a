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
	err := l.fill()
	if err == nil && l.endsInsideQuotes(text) {
		err = errors.New("a quotation mark is not closed; a cell cannot hold a line break")
	}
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

// endsInsideQuotes reports whether a spreadsheet would read the line's last
// cell as going on in the next line.
func (l *layout) endsInsideQuotes(text string) bool {
	last := l.fields[len(l.fields)-1]
	return l.separator != Space && len(l.fields) > 1 && len(last) > 1 && last[0] == '"' &&
		strings.Count(text, `"`)%2 == 1 && strings.Count(last, `"`)%2 == 1 && !strings.HasPrefix(l.fields[0], `"`)
}
