package vectorfile

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/stemma-nlp/stemma/internal/textfile"
)

// readText reads rows of a word and its numbers, below an optional header.
func readText(s *textfile.Scanner, c *collector) error {
	announced, rows := -1, 0
	var row []float32
	for !c.full() && s.Scan() {
		line := s.Text()
		if strings.TrimSpace(line) == "" {
			continue
		}
		if row == nil {
			count, dim, isHeader := parseHeader(line)
			if !isHeader {
				dim = trailingNumbers(line)
			}
			if dim == 0 {
				return s.Errorf("wanted a word and its numbers, separated by spaces, or the header \"count dimensions\"; found %.40q", line)
			}
			if err := c.setDim(dim); err != nil {
				return s.Errorf("%w", err)
			}
			if row = make([]float32, dim); isHeader {
				announced = count
				continue
			}
		}
		rows++
		word, err := parseRow(line, row)
		if err == nil {
			err = c.add(word, row)
		}
		if err != nil {
			return s.Errorf("%w", err)
		}
	}
	// GloVe's header leaves out its last row, <unk>.
	if s.Err() == nil && !c.full() && rows < announced {
		return s.Errorf("the file ends after %d of the %d vectors that its header announces; remove the header if it was cut on purpose", rows, announced)
	}
	return s.Err()
}

// cutLast splits off the last field. Other white space can be part of a word.
func cutLast(line string) (before, last string) {
	end := len(line)
	for end > 0 && (line[end-1] == ' ' || line[end-1] == '\t') {
		end--
	}
	start := end
	for start > 0 && line[start-1] != ' ' && line[start-1] != '\t' {
		start--
	}
	return line[:start], line[start:end]
}

// trailingNumbers counts the numbers at the end of line, after its first field.
func trailingNumbers(line string) int {
	for n := 0; ; n++ {
		before, last := cutLast(line)
		if _, err := strconv.ParseFloat(last, 32); err != nil || strings.Trim(before, " \t") == "" {
			return n
		}
		line = before
	}
}

// parseRow fills row from the end of line, since some of GloVe's words hold
// spaces, and returns the word.
func parseRow(line string, row []float32) (string, error) {
	rest := line
	for i := len(row) - 1; i >= 0; i-- {
		var field string
		rest, field = cutLast(rest)
		x, err := strconv.ParseFloat(field, 32)
		if err != nil && strings.Trim(rest, " \t") != "" {
			return "", fmt.Errorf("%.40q is not a number", field)
		}
		row[i] = float32(x)
	}
	word := strings.Trim(rest, " \t")
	// A phrase may end in a whole number ("route 66"), but not in a fraction.
	_, last := cutLast(word)
	if word == "" || trailingNumbers(word) > 0 && strings.ContainsAny(last, ".-") {
		return "", fmt.Errorf("%d numbers after the word; wanted %d", trailingNumbers(line), len(row))
	}
	return strings.TrimSpace(word), nil
}
