package phrase

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/stemma-nlp/stemma/morph"
)

// A bundle has a bit for each value that each feature may still take, so that
// two bundles are unified by &.
type bundle uint64

// anything constrains no feature.
const anything = ^bundle(0)

// with returns b with the features in mask as other has them.
func (b bundle) with(mask, other bundle) bundle { return b&^mask | other&mask }

type feature struct {
	name   string
	values []string
	mask   bundle
}

func (f feature) bit(value int) bundle { return f.mask & -f.mask << value }

// value returns the value that b leaves f, or "" if it leaves several.
func (f feature) value(b bundle) string {
	if b &= f.mask; bits.OnesCount64(uint64(b)) != 1 {
		return ""
	}
	return f.values[bits.TrailingZeros64(uint64(b))-bits.TrailingZeros64(uint64(f.mask))]
}

// A featureSpace lists the features that words agree in.
type featureSpace []feature

func (s *featureSpace) add(name string, values []string) error {
	used := 0
	for _, f := range *s {
		used += len(f.values)
	}
	if _, declared := s.find(name); declared || used+len(values) > 64 {
		return fmt.Errorf("feature %s is declared twice, or takes the grammar past 64 values", name)
	}
	*s = append(*s, feature{name, values, (1<<len(values) - 1) << used})
	return nil
}

func (s featureSpace) find(name string) (feature, bool) {
	for _, f := range s {
		if f.name == name {
			return f, true
		}
	}
	return feature{}, false
}

// possible reports whether b leaves each feature a value.
func (s featureSpace) possible(b bundle) bool {
	return !slices.ContainsFunc(s, func(f feature) bool { return b&f.mask == 0 })
}

// bundle converts features. It ignores those that are not in s, and reports
// whether there was none such.
func (s featureSpace) bundle(features morph.Features) (b bundle, complete bool) {
	b, complete = anything, true
	for _, given := range features {
		f, _ := s.find(given.Name)
		var allowed bundle
		for value := range strings.SplitSeq(given.Value, ",") {
			if i := slices.Index(f.values, value); i >= 0 {
				allowed |= f.bit(i)
			} else {
				complete = false
			}
		}
		if allowed != 0 {
			b = b.with(f.mask, allowed)
		}
	}
	return b, complete
}

// constrained returns the mask of the features that b narrows.
func (s featureSpace) constrained(b bundle) (mask bundle) {
	for _, f := range s {
		if b&f.mask != f.mask {
			mask |= f.mask
		}
	}
	return mask
}
