package main

import (
	"strings"

	"github.com/rivo/uniseg"
)

// maxColumnWidth keeps one huge cell from pushing all other rows off the screen.
const maxColumnWidth = 100

// An aligner pads columns to their width on a terminal. Unlike text/tabwriter
// it remembers the widths, so rows that come later still line up, and it
// counts combining marks and wide letters rightly.
type aligner struct{ widths []int }

// align appends the rows of tsv to dst.
func (a *aligner) align(dst []byte, tsv string) []byte {
	var table [][]string
	for line := range strings.Lines(tsv) {
		cells := strings.Split(strings.TrimRight(line, "\t\n"), "\t")
		for i, cell := range cells {
			if i == len(a.widths) {
				a.widths = append(a.widths, 0)
			}
			if width := uniseg.StringWidth(cell); width <= maxColumnWidth {
				a.widths[i] = max(a.widths[i], width)
			}
		}
		table = append(table, cells)
	}
	for _, cells := range table {
		last := len(cells) - 1
		for i, cell := range cells[:last] {
			dst = append(append(dst, cell...), strings.Repeat(" ", 2+max(a.widths[i]-uniseg.StringWidth(cell), 0))...)
		}
		dst = append(append(dst, cells[last]...), '\n')
	}
	return dst
}
