package wordlist

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/stemma-nlp/stemma/internal/textfile"
)

// maxCount is far above any corpus, and keeps sums finite.
const maxCount = 1e30

// A notation is a way to write numbers: 1,234.5 or 1.234,5.
type notation struct {
	pattern *regexp.Regexp
	plain   *strings.Replacer
}

func newNotation(decimal, group string) notation {
	return notation{
		regexp.MustCompile(`^(\d*|[1-9]\d{0,2}([` + group + ` '\x{a0}\x{202f}]\d{3})+)([` + decimal + `]\d*)?([eE][-+]?\d+)?$`),
		strings.NewReplacer(group, "", " ", "", "'", "", "\u00a0", "", "\u202f", "", decimal, "."),
	}
}

var notations = [2]notation{newNotation(".", ","), newNotation(",", ".")}

// parseCount returns the value of s in each notation, negative where it has none.
func parseCount(s string) [2]float64 {
	if n, err := strconv.ParseUint(s, 10, 64); err == nil {
		return [2]float64{float64(n), float64(n)}
	}
	values := [2]float64{-1, -1}
	for i, n := range notations {
		if !n.pattern.MatchString(s) {
			continue
		}
		if value, err := strconv.ParseFloat(n.plain.Replace(s), 64); err == nil && value <= maxCount {
			values[i] = value
		}
	}
	return values
}

func validCount(s string) error {
	if values := parseCount(s); max(values[0], values[1]) < 0 {
		return fmt.Errorf("%.40q is not a number from 0 to %g", s, maxCount)
	}
	return nil
}

// A countColumn keeps a file's numbers in both notations until one is ruled out.
type countColumn struct {
	readings [2][]float64
	ruledOut [2]bool
	doubtful *textfile.LineError // for the first number with two values
	certain  bool                // some number has the same value in both
}

func (c *countColumn) add(s string, line int) error {
	values := parseCount(s)
	for i, value := range values {
		c.readings[i] = append(c.readings[i], value)
		c.ruledOut[i] = c.ruledOut[i] || value < 0
	}
	switch {
	case c.ruledOut[0] && c.ruledOut[1]:
		return fmt.Errorf("%q has another decimal mark than the numbers above it", s)
	case values[0] == values[1]:
		c.certain = true
	case c.doubtful == nil:
		c.doubtful = &textfile.LineError{Line: line, Err: fmt.Errorf("%q could be %g or %g; write counts without thousands separators", s, values[0], values[1])}
	}
	return nil
}

// values returns the numbers in the notation that the file uses.
func (c *countColumn) values() ([]float64, *textfile.LineError) {
	descending := func(i int) bool {
		return slices.IsSortedFunc(c.readings[i], func(a, b float64) int { return cmp.Compare(b, a) })
	}
	switch {
	case c.ruledOut[0]:
		return c.readings[1], nil
	case c.ruledOut[1], c.doubtful == nil, !c.certain: // if all are doubtful, their shares are not
		return c.readings[0], nil
	case descending(0) && !descending(1):
		return c.readings[0], nil
	case descending(1) && !descending(0):
		return c.readings[1], nil
	}
	return nil, c.doubtful
}
