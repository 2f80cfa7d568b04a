package table

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/stemma-nlp/stemma/internal/text"
	"github.com/stemma-nlp/stemma/internal/textfile"
)

const (
	sampleLines = 500 // the lines that a layout is chosen from
	titleLines  = 50  // how far down a header may stand
)

// A line is a non-empty line from the start of a file.
type line struct {
	text   string
	number int
}

func (l line) fault(err error) *textfile.LineError {
	return &textfile.LineError{Line: l.number, Err: err}
}

// detect chooses the layout, and returns the lines of sample that hold data.
func (f Format) detect(sample []line) (*layout, []line, *textfile.LineError) {
	// Excel reads this line as the name of the separator.
	if len(sample) > 0 && len(sample[0].text) == len("sep=;") && strings.HasPrefix(sample[0].text, "sep=") {
		sample = sample[1:]
	}
	for i, candidate := range sample[:min(len(sample), titleLines)] {
		l := f.headedBy(candidate.text)
		if l == nil {
			continue
		}
		row := l.firstRow(sample[:i])
		missing := l.missingColumn()
		switch {
		case missing == nil && row == nil:
			return l, sample[i+1:], nil
		case missing == nil && len(f.required()) > 1:
			return nil, nil, row.fault(fmt.Errorf("this looks like a row, but the header is below it, on line %d; move it down or start it with \"# \"", candidate.number))
		case missing != nil && i == 0:
			headings := append([]string{missing.Name}, missing.Aliases...)
			return nil, nil, candidate.fault(errors.New("the header has no column called " + text.Choices(headings)))
		}
	}
	l, fault := f.bestFit(sample)
	if fault == nil && len(sample) > 0 && f.isLoneHeading(l.separator, sample[0]) {
		sample = sample[1:]
	}
	return l, sample, fault
}

// headedBy returns the layout that a header line gives, or nil. A header names
// at least two columns, for one name alone may be a word of the data.
func (f Format) headedBy(text string) *layout {
	for _, separator := range separators {
		fields := separator.Split(nil, strings.TrimPrefix(text, "#"))
		columnAt, named := make([]int, len(fields)), 0
		for i, heading := range fields {
			columnAt[i] = -1
			if c := f.column(heading); c >= 0 && !slices.Contains(columnAt[:i], c) {
				columnAt[i] = c
				named++
			}
		}
		// Prose in a title or comment may mention the columns too.
		prose := (separator == Space || strings.HasPrefix(text, "# ")) && named < len(fields)-1
		if named < 2 || prose {
			continue
		}
		// Of two headings for a column, as in "word lemma form", its own name wins.
		for i, heading := range fields {
			if c := f.column(heading); c >= 0 && strings.EqualFold(heading, f.Columns[c].Name) {
				columnAt[slices.Index(columnAt, c)], columnAt[i] = -1, c
			}
		}
		l := newLayout(f, separator, columnAt)
		l.header = fields
		return l
	}
	return nil
}

// isLoneHeading reports whether the first line of a list is a heading such as
// "Word". In lower case it is taken for a word, so that none is lost.
func (f Format) isLoneHeading(separator Separator, first line) bool {
	fields := separator.Split(nil, first.text)
	return len(f.required()) == 1 && len(fields) == 1 && f.column(fields[0]) == 0 && fields[0] != strings.ToLower(fields[0])
}

func (l *layout) missingColumn() *Column {
	for i, c := range l.format.Columns {
		if !c.Optional && !slices.Contains(l.columnAt, i) {
			return &c
		}
	}
	return nil
}

// firstRow returns the first of the lines above a header that is data and no title.
func (l *layout) firstRow(above []line) *line {
	// Any title has one field, and most have several words.
	anyWidth := l.separator != Space && len(l.format.required()) > 1
	for i := range above {
		if ok, _ := l.parse(above[i].text); ok && (anyWidth || len(l.fields) == len(l.header)) {
			return &above[i]
		}
	}
	return nil
}

// bestFit returns the layout that reads most of a sample without a header.
func (f Format) bestFit(sample []line) (*layout, *textfile.LineError) {
	var best, rival *layout
	var bestScore fit
	for _, separator := range f.plausibleSeparators(sample) {
		for _, order := range f.orders() {
			l := newLayout(f, separator, order)
			score := l.measure(sample)
			switch {
			case best != nil && separator == Space && best.separator != Space && score.rows == bestScore.rows:
				if score.rows > 0 && !paddedWithSpaces(best.separator, sample) {
					rival = l
				}
			case best == nil || score.compare(bestScore) > 0:
				best, bestScore, rival = l, score, nil
			}
		}
	}
	if rival != nil {
		return nil, sample[0].fault(fmt.Errorf("the fields could be separated by %s or by %s; use tabs, or add a header (%s)", best.separator, rival.separator, f.describe()))
	}
	return best, nil
}

// plausibleSeparators returns at least one separator. Tabs rule out the others,
// since values hardly ever hold one.
func (f Format) plausibleSeparators(sample []line) []Separator {
	lines := 0
	holding := map[Separator]int{}
	for _, l := range sample {
		if strings.HasPrefix(l.text, "# ") {
			continue
		}
		lines++
		trimmed := strings.TrimSpace(l.text)
		for _, s := range separators {
			if _, rest := s.cut(trimmed); rest != "" || trimmed[len(trimmed)-1] == byte(s) {
				holding[s]++
			}
		}
	}
	if len(f.required()) > 1 {
		if 2*holding[Tab] >= lines {
			return []Separator{Tab}
		}
		return separators
	}
	// In a list of single values, spaces and the odd comma belong to them.
	common := slices.DeleteFunc([]Separator{Comma, Semicolon}, func(s Separator) bool { return 2*holding[s] <= lines })
	if holding[Tab] > 0 || len(common) == 0 {
		return []Separator{Tab}
	}
	return common
}

// orders returns, for each order of columns, the column at each field.
func (f Format) orders() [][]int {
	if f.Orders == nil {
		order := make([]int, len(f.Columns))
		for i := range order {
			order[i] = i
		}
		return [][]int{order}
	}
	orders := make([][]int, len(f.Orders))
	for i, names := range f.Orders {
		for _, name := range names {
			orders[i] = append(orders[i], f.column(name))
		}
	}
	return orders
}

// A fit says how well a layout reads a sample.
type fit struct {
	rows  int // lines read without a fault
	split int // lines that the separator divides, to word the error when none is read
	// firstBytes is the total length of the first fields. They are words, so of
	// two separators, as in "dog;0,5", the one that comes first is meant.
	firstBytes int
}

func (a fit) compare(b fit) int {
	return cmp.Or(cmp.Compare(a.rows, b.rows), cmp.Compare(a.split, b.split), cmp.Compare(b.firstBytes, a.firstBytes))
}

func (l *layout) measure(sample []line) fit {
	var score fit
	for _, line := range sample {
		if ok, _ := l.parse(line.text); ok {
			score.rows++
		}
		if len(l.fields) > 1 {
			score.split++
			score.firstBytes += len(l.fields[0])
		}
	}
	return score
}

// paddedWithSpaces reports whether the lines read like "a, b".
func paddedWithSpaces(s Separator, sample []line) bool {
	return slices.ContainsFunc(sample, func(l line) bool { return strings.Contains(l.text, string(rune(s))+" ") })
}
