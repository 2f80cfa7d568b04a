package derive

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"text/tabwriter"
)

// Mean averages the scores of several packs on one set, system by system.
func Mean(runs [][]Score) []Score {
	means := make([]Score, len(runs[0]))
	for i, first := range runs[0] {
		mean := Score{System: first.System, Rows: first.Rows, Impossible: first.Impossible, ByRelation: maps.Clone(first.ByRelation)}
		clear(mean.ByRelation)
		for _, run := range runs {
			for j, value := range run[i].figures() {
				*mean.figures()[j] += *value / float64(len(runs))
			}
			for relation, exact := range run[i].ByRelation {
				mean.ByRelation[relation] += exact / float64(len(runs))
			}
		}
		means[i] = mean
	}
	return means
}

func (s *Score) figures() []*float64 {
	return []*float64{&s.Exact, &s.Any, &s.Top10, &s.Edit, &s.Refused, &s.Caught, &s.Calibration, &s.Neural}
}

// WriteTable prints a row for each system, and then more on the last one.
func WriteTable(w io.Writer, scores []Score) error {
	last := scores[len(scores)-1]
	relations := slices.Sorted(maps.Keys(last.ByRelation))
	t := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprint(t, "system\texact\tany\ttop-10\tedit")
	for _, relation := range relations {
		fmt.Fprintf(t, "\t%s", relation)
	}
	for _, s := range scores {
		fmt.Fprintf(t, "\n%s\t%.1f\t%.1f\t%.1f\t%.2f", s.System, s.Exact, s.Any, s.Top10, s.Edit)
		for _, relation := range relations {
			fmt.Fprintf(t, "\t%.1f", s.ByRelation[relation])
		}
	}
	fmt.Fprintf(t, "\n\n%s, on %d rows:\n", last.System, last.Rows)
	fmt.Fprintf(t, "  expected calibration error\t%.3f\n", last.Calibration)
	fmt.Fprintf(t, "  rows refused\t%.1f%%\n", last.Refused)
	if last.Impossible > 0 {
		fmt.Fprintf(t, "  of %d impossible requests, refused\t%.1f%%\n", last.Impossible, last.Caught)
	}
	fmt.Fprintf(t, "  answered without the neural models\t%.1f%%\n", 100-last.Neural)
	return t.Flush()
}
