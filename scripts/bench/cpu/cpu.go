//go:build unix

// Package cpu times work in CPU time, which other programs disturb less than
// they do the clock.
package cpu

import (
	"math"
	"syscall"
	"time"
)

// Used returns the user and system time of this process so far.
func Used() time.Duration {
	var usage syscall.Rusage
	// It cannot fail for this process and a valid pointer.
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// Rate returns the items a CPU-second in the fastest of some runs of work.
func Rate(items, runs int, work func()) float64 {
	least := time.Duration(math.MaxInt64)
	for range runs {
		start := Used()
		work()
		least = min(least, Used()-start)
	}
	return float64(items) / least.Seconds()
}
