package main

import (
	"strings"
	"testing"
)

// An outcome is what one run of the command left behind.
type outcome struct {
	stdout, stderr string
	status         int
}

// stemma runs the command in process.
func stemma(stdin string, args ...string) outcome {
	var stdout, stderr strings.Builder
	status := run(args, strings.NewReader(stdin), &stdout, &stderr)
	return outcome{stdout.String(), stderr.String(), status}
}

func TestUsageErrorsNameTheFault(t *testing.T) {
	for line, want := range map[string]string{
		"frobnicate":       `unknown command "frobnicate"`,
		"train frobnicate": `unknown command "frobnicate"`,
		"eval --frob":      "unknown flag: --frob; see `stemma eval --help`",
	} {
		if got := stemma("", strings.Fields(line)...); got.status != exitFailed || !strings.Contains(got.stderr, want) {
			t.Errorf("stemma %s: %+v, want a failure with %q", line, got, want)
		}
	}
}
