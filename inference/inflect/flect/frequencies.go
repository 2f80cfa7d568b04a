package flect

import (
	"strings"

	"github.com/stemma-nlp/stemma/internal/linear"
)

const (
	bucketSlots = 8
	// A slot has a word's Zipf value, in halves, below the bits of its hash.
	zipfBits = 4
	zipfMask = 1<<zipfBits - 1
)

// Frequencies say roughly how common words are, in under three bytes a word,
// where a lexicon of their spellings takes thirty. One absent word in some 700
// passes for a present one. The zero value knows no word.
type Frequencies []uint16

// NewFrequencies returns an empty table with room for about n words.
func NewFrequencies(n int) Frequencies { return make(Frequencies, (n+5)/6*bucketSlots) }

func (f Frequencies) bucket(word string) (slots []uint16, mark uint16) {
	if len(f) < bucketSlots {
		return nil, 0
	}
	// Frequency lists fold case, which spells ß as ss.
	if strings.IndexByte(word, "ß"[0]) >= 0 {
		word = strings.ReplaceAll(word, "ß", "ss")
	}
	hash := linear.Feature(0).Text(word)
	start := uint64(hash>>32) * uint64(len(f)/bucketSlots) >> 32 * bucketSlots
	return f[start : start+bucketSlots], uint16(hash) &^ zipfMask
}

// Add records a word, unless its bucket is full: add the commonest first.
func (f Frequencies) Add(word string, zipf float32) {
	slots, mark := f.bucket(word)
	for i, slot := range slots {
		if slot == 0 {
			slots[i] = mark | uint16(max(1, min(zipfMask, 2*zipf+0.5)))
			return
		}
	}
}

// Zipf returns the decimal logarithm of a word's occurrences in a billion
// words, and 0 for a word that is not in use.
func (f Frequencies) Zipf(word string) float32 {
	slots, mark := f.bucket(word)
	for _, slot := range slots {
		if slot&^zipfMask == mark {
			return float32(slot&zipfMask) / 2
		}
	}
	return 0
}
