// Package linear is the sparse linear learner that every task shares:
// logistic regression over a set of candidates, with hashed features.
//
// A task describes each decision as a Choice, the same way in training and in
// serving. A yes-or-no decision needs only a slice of features.
package linear

// A Feature is the hash of a fact. Start from a constant that names the
// template, and extend it with the template's values:
//
//	const suffixAndTag linear.Feature = 7
//	f := suffixAndTag.Text(suffix).Int(tag)
//
// The order of the values matters. Saved models depend on these hashes, so
// they must never change. No method allocates.
type Feature uint64

const (
	oddMultiplier = 0x9E3779B97F4A7C15
	fnvOffset     = 0xCBF29CE484222325
	fnvPrime      = 0x100000001B3
)

// With extends f by another feature.
func (f Feature) With(g Feature) Feature {
	h := (f+1)*oddMultiplier ^ g
	h = (h ^ h>>32) * oddMultiplier
	return h ^ h>>29
}

// Int extends f by a number, such as a rune or the index of a tag.
func (f Feature) Int(n int) Feature { return f.With(Feature(n)) }

// Text extends f by a string.
func (f Feature) Text(s string) Feature {
	h := Feature(fnvOffset)
	for i := range len(s) {
		h = (h ^ Feature(s[i])) * fnvPrime
	}
	return f.With(h)
}

// slot is where f's weights start, before the table's mask is applied.
func (f Feature) slot() uint32 { return uint32((f + 1) * oddMultiplier >> 32) }
