package main

import (
	"fmt"
	"io"
)

// A refusal says why the item at a line got no answer.
type refusal struct {
	line    int
	message string
}

// A refusalLog explains refusals on standard error. A run of lines with one
// fault, as a misspelt --as gives, is explained once.
type refusalLog struct {
	w io.Writer
	// unit is what the input is counted in: lines or items.
	unit string
	// forgiveBlankEnd lets blank lines follow the last item, as editors leave them.
	forgiveBlankEnd bool

	// seenItem reports that some line was not blank.
	seenItem bool
	// blanks lines, ending in lastBlank, are refused only if an item follows.
	blanks    int
	lastBlank refusal

	last refusal
	// repeats is how many lines up to last are not yet mentioned.
	repeats int
}

// add takes the refusals of a block, and its last line that is not blank.
func (l *refusalLog) add(refusals []refusal, lastFilled int) {
	if lastFilled > 0 {
		for l.seenItem = true; l.blanks > 0; l.blanks-- {
			l.explain(refusal{l.lastBlank.line - l.blanks + 1, l.lastBlank.message})
		}
	}
	for _, r := range refusals {
		if l.forgiveBlankEnd && l.seenItem && r.line > lastFilled {
			l.blanks, l.lastBlank = l.blanks+1, r
		} else {
			l.explain(r)
		}
	}
}

func (l *refusalLog) explain(r refusal) {
	if r.message == l.last.message && r.line == l.last.line+1 {
		l.repeats++
	} else {
		l.flush()
		fmt.Fprintf(l.w, "stemma: %s %d: %s\n", l.unit, r.line, r.message)
	}
	l.last = r
}

func (l *refusalLog) flush() {
	if l.repeats == 1 {
		fmt.Fprintf(l.w, "stemma: %s %d: %s\n", l.unit, l.last.line, l.last.message)
	} else if l.repeats > 1 {
		fmt.Fprintf(l.w, "stemma: %ss %d to %d: the same\n", l.unit, l.last.line-l.repeats+1, l.last.line)
	}
	l.repeats = 0
}

// finish reports whether anything was refused.
func (l *refusalLog) finish() bool {
	l.flush()
	return l.last.line > 0
}
