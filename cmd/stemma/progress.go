package main

import (
	"fmt"
	"io"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/stemma-nlp/stemma/internal/train"
)

// newProgress draws a bar for each stage on a terminal, and elsewhere prints a
// line as each stage starts. Call finish before writing anything else to w.
func newProgress(w io.Writer) (progress train.Progress, finish func()) {
	var (
		current string
		bar     *progressbar.ProgressBar
	)
	finish = func() {
		if bar != nil {
			fmt.Fprintln(w)
		}
		current, bar = "", nil
	}
	return func(stage string, done, total int) {
		if stage != current {
			finish()
			current = stage
			if total > 0 && isTerminal(w) {
				bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(w), progressbar.OptionSetDescription(stage),
					progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionSetRenderBlankState(true))
			} else {
				fmt.Fprintln(w, stage)
			}
		}
		if bar != nil {
			// A bar that cannot be drawn must not stop the work.
			_ = bar.Set(done)
		}
	}, finish
}
