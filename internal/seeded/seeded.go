// Package seeded makes the property tests that import it draw the same cases on
// every run. -rapid.seed=0 draws new ones.
package seeded

import (
	"flag"

	// rapid defines the flag.
	_ "pgregory.net/rapid"
)

func init() {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
}
