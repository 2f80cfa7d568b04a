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
	last refusal
	// repeats is how many lines up to last are not yet mentioned.
	repeats int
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

func (l *refusalLog) any() bool { return l.last.line > 0 }
