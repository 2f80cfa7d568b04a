package wordform

import (
	"math"
	"strings"

	"github.com/stemma-nlp/stemma/internal/text"
)

// A Casing says where a lemma has capitals.
type Casing uint8

// The casings of a lemma.
const (
	Lower   Casing = iota // none
	Title                 // the first letter
	Upper                 // every letter
	Spelled               // the script from the form spells them: iphones, iPhone
	AsForm                // those of the form: McCoye, McCoy
)

// CasingOf returns the casing that makes lemma of its key.
func CasingOf(lemma, key string) Casing {
	switch lemma {
	case key:
		return Lower
	case text.Capitalise(key):
		return Title
	case strings.ToUpper(key):
		return Upper
	}
	return Spelled
}

// Apply gives a lemma's key the capitals of Title or Upper.
func (c Casing) Apply(key string) string {
	switch c {
	case Title:
		return text.Capitalise(key)
	case Upper:
		return strings.ToUpper(key)
	default:
		return key
	}
}

// An Analysis is a tag, a script between the keys of a form and its lemma, and
// the lemma's casing. It has analysisBits bits.
type Analysis uint64

const (
	scriptBits   = 21
	analysisBits = 16 + 3 + scriptBits
)

// NewAnalysis packs an analysis.
func NewAnalysis(tag uint16, script uint32, casing Casing) Analysis {
	return Analysis(tag) | Analysis(casing)<<16 | Analysis(script)<<19
}

// Tag returns the tag's number.
func (a Analysis) Tag() uint16 { return uint16(a) }

// Casing returns the casing of the lemma.
func (a Analysis) Casing() Casing { return Casing(a >> 16 & 7) }

// Script returns the script's number.
func (a Analysis) Script() uint32 { return uint32(a >> 19) }

// Counts are how often a corpus has a form in lower case and with capitals.
// Each stops at MaxCount.
type Counts uint32

// MaxCount is the highest count that is kept.
const MaxCount = math.MaxUint16

// NewCounts packs two counts.
func NewCounts(lower, capitalised int) Counts {
	return Counts(min(max(lower, 0), MaxCount) | min(max(capitalised, 0), MaxCount)<<16)
}

// Lower returns the count in lower case.
func (c Counts) Lower() int { return int(c & MaxCount) }

// Capitalised returns the count with capitals.
func (c Counts) Capitalised() int { return int(c >> 16) }

// Total returns the sum of the counts.
func (c Counts) Total() int { return c.Lower() + c.Capitalised() }

// A Chance is a probability in one byte: its log-odds, in even steps.
type Chance uint8

const stepsPerLogit = 12

// NewChance rounds a probability down, so that the chances of rivals never add
// up to more than 1.
func NewChance(p float32) (c Chance) {
	// The bits of positive floats sort as they do, and their difference has its
	// sign without a branch, which would be mispredicted half of the time.
	target := int32(math.Float32bits(max(0, p)))
	for step := Chance(128); step > 0; step /= 2 {
		c += step &^ Chance((target-int32(math.Float32bits(probabilities[c+step])))>>31)
	}
	return c
}

var probabilities = func() (table [256]float32) {
	for i := range table {
		table[i] = float32(1 / (1 + math.Exp(float64(128-i)/stepsPerLogit)))
	}
	return table
}()

// Probability returns what c stands for.
func (c Chance) Probability() float32 { return probabilities[c] }
