package main

import (
	"errors"
	"runtime"
	"strconv"

	"github.com/spf13/cobra"
)

// maxThreads is far above any machine's cores. It stops a slip of the finger
// from starting millions of workers.
const maxThreads = 4096

// A threadsFlag is the value of --threads.
type threadsFlag int

func (t *threadsFlag) register(cmd *cobra.Command) {
	cmd.Flags().Var(t, "threads", "work on `N` threads; the result is the same for any N (default one a core)")
}

func (t *threadsFlag) count() int {
	if *t == 0 {
		return runtime.GOMAXPROCS(0)
	}
	return int(*t)
}

func (t *threadsFlag) Set(s string) error {
	n, err := strconv.Atoi(s)
	if err != nil || n < 1 || n > maxThreads {
		return errors.New("want a number from 1 to " + strconv.Itoa(maxThreads))
	}
	*t = threadsFlag(n)
	return nil
}

func (t *threadsFlag) String() string { return strconv.Itoa(int(*t)) }

func (*threadsFlag) Type() string { return "int" }
