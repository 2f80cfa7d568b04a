package tag

import (
	"math"
	"unicode"
	"unicode/utf8"
	"unsafe"

	"github.com/stemma-nlp/stemma/inference/analyze"
	"github.com/stemma-nlp/stemma/internal/linear"
	"github.com/stemma-nlp/stemma/internal/text"
)

// maxBagReadings is how many of a word's readings describe it to its neighbours.
const maxBagReadings = 12

// A Lattice is a sentence with the readings that the analyser offers for each
// word. Training and serving see a sentence through it alone. The zero value is
// ready for Fill.
type Lattice struct {
	Words []Word
	// Readings holds the readings of all words, in order.
	Readings []analyze.Reading

	keys []byte
}

// A Word is one word of a lattice.
type Word struct {
	// Form is in NFC. Key is its text.Key, valid until the next Fill.
	Form, Key string
	// Feature is the key's WordFeature.
	Feature linear.Feature
	// Capitals and Familiarity are the features that the key does not settle.
	Capitals, Familiarity linear.Feature
	// Vector is the row of the word's vector, or negative when it has none.
	Vector int32
	// The word's readings are Readings[Start:End], and there is at least one.
	Start, End int32
	Case       text.Case
}

// An Analyzer is an analyze.Workspace, or something that remembers its answers.
type Analyzer interface {
	Analyze(dst []analyze.Reading, form string) []analyze.Reading
	Tags() int
}

// Fill replaces l with the lattice of a sentence.
func (l *Lattice) Fill(forms []string, analyzer Analyzer, vectors *Index) {
	l.Words, l.Readings, l.keys = l.Words[:0], l.Readings[:0], l.keys[:0]
	for _, form := range forms {
		form = text.NFC(form)
		start := len(l.keys)
		l.keys = text.AppendKey(l.keys, form)
		w := Word{Form: form, Key: view(l.keys[start:]), Case: text.CaseOf(form), Start: int32(len(l.Readings))}
		l.Readings = analyzer.Analyze(l.Readings, form)
		w.End, w.Feature = int32(len(l.Readings)), WordFeature(w.Key)
		l.Words = append(l.Words, w)
	}
	style, opens := styleOf(l.Words), 1
	for i := range l.Words {
		w, band := &l.Words[i], 0
		var own bool
		if w.Vector, own = findVector(vectors, w.Key, w.Feature); own {
			band = frequencyBand(w.Vector)
		} else if w.Vector != noVector {
			band = 1
		}
		w.Capitals = capitals.Int(int(w.Case)<<3 | int(style)<<1 | opens)
		w.Familiarity = familiarity.Int(band<<8 | int(l.Readings[w.Start].Source))
		if opens == 1 {
			if r, _ := utf8.DecodeRuneInString(w.Form); unicode.IsLetter(r) || unicode.IsNumber(r) {
				opens = 0
			}
		}
	}
	outOfRange := uint16(analyzer.Tags())
	for i := range l.Readings {
		l.Readings[i].Tag = min(l.Readings[i].Tag, outOfRange)
	}
}

// view lends b as a string, for as long as b stays unchanged.
func view(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// Of returns the readings of w.
func (l *Lattice) Of(w *Word) []analyze.Reading { return l.Readings[w.Start:w.End] }

// AppendBag appends the tags that w may have, each with a weight. The square
// root lets an unlikely tag still show.
func (l *Lattice) AppendBag(tags []int32, weights []float32, w *Word) ([]int32, []float32) {
	readings := l.Of(w)
	for _, r := range readings[:min(len(readings), maxBagReadings)] {
		tags, weights = append(tags, int32(r.Tag)), append(weights, float32(math.Sqrt(float64(r.Probability))))
	}
	return tags, weights
}

// Prior returns about half the logarithm of the analyser's probability for r.
func Prior(r analyze.Reading) float32 { return float32(0.5 * roughLog(r.Probability+1e-4)) }

// roughLog is the natural logarithm of a positive x, within 0.06. Unlike
// math.Log it is the same on every CPU.
func roughLog(x float32) float32 {
	const one = 127 << 23
	return float32(float32(int32(math.Float32bits(x))-one) * (math.Ln2 / (1 << 23)))
}
