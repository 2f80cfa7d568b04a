// Package train holds what the trainers in its sub-packages share. Serving
// never imports them.
package train

// Progress is told that done of a stage's total steps are finished. Trainers
// call it from one goroutine at a time.
type Progress func(stage string, done, total int)

// Report calls p unless it is nil.
func (p Progress) Report(stage string, done, total int) {
	if p != nil {
		p(stage, done, total)
	}
}
