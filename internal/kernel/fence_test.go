//go:build linux || darwin

package kernel

import (
	"os"
	"testing"

	"golang.org/x/sys/unix"
)

// A kernel that reads past the end of a slice crashes this test.
func TestNoReadPastTheEnd(t *testing.T) {
	eachImplementation(t, func(t *testing.T) {
		for _, c := range cases {
			t.Run(c.name, func(t *testing.T) {
				for _, s := range []shape{{1, 1, 1}, {2, 7, 9}, {3, 8, 16}, {5, 17, 31}, {7, 33, 64}, {4, 16, 119}} {
					tr := newTrial(1, false)
					tr.fenced = func(size int) []byte { return mapBeforeFence(t, size) }
					c.run(tr, s)
				}
			})
		}
	})
}

func mapBeforeFence(t *testing.T, size int) []byte {
	page := os.Getpagesize()
	fence := roundUp(size, page)
	memory, err := unix.Mmap(-1, 0, fence+page, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := unix.Munmap(memory); err != nil {
			t.Error(err)
		}
	})
	if err := unix.Mprotect(memory[fence:], unix.PROT_NONE); err != nil {
		t.Fatal(err)
	}
	return memory[fence-size : fence]
}
