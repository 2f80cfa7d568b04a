package tokenize

import (
	"maps"
	"slices"

	"github.com/stemma-nlp/stemma/internal/flat"
	"github.com/stemma-nlp/stemma/internal/trie"
)

// An Abbreviation says what a period after a word means.
type Abbreviation uint8

// The kinds of abbreviation.
const (
	// NoAbbreviation is an ordinary word.
	NoAbbreviation Abbreviation = iota
	// Ambiguous is a word too, and is abbreviated only before a digit or a small letter: No. 5.
	Ambiguous
	// Leading belongs to what follows, and ends no sentence: Mr., e.g.
	Leading
	// Plain ends a sentence before a word that usually starts one: Inc., Oct.
	Plain
	// Trailing ends a sentence before any capital: etc.
	Trailing
)

// A Level grades how often a word does something, from Never to Always. Zero is
// a word that is not known.
type Level uint8

// The levels.
const (
	Never Level = iota + 1
	Seldom
	Often
	Mostly
	Always
)

// A Usage is how a word behaves at the edges of sentences.
type Usage struct {
	// Opens grades how often it starts a sentence when it has a capital.
	Opens Level
	// Closes grades how often it is the last word of a sentence.
	Closes       Level
	Abbreviation Abbreviation
	// OnlyCapitalised limits Abbreviation to spellings with a capital: Sat., but not sat.
	OnlyCapitalised bool
}

// Words is a table of usages. The zero value is empty.
type Words struct {
	keys trie.Trie
	// usages has three bits for each field of a Usage, the first lowest.
	usages []uint16
}

// NewWords builds the table. Its keys are spelled as text.Key spells them, and
// abbreviations lack their last period.
func NewWords(usages map[string]Usage) Words {
	keys, sorted := trie.Build(slices.Collect(maps.Keys(usages)))
	packed := make([]uint16, len(sorted))
	for i, key := range sorted {
		u := usages[key]
		packed[i] = uint16(u.Opens) | uint16(u.Closes)<<3 | uint16(u.Abbreviation)<<6 | uint16(bit(u.OnlyCapitalised))<<9
	}
	return Words{keys, packed}
}

func readWords(r *flat.Reader) Words { return Words{trie.Read(r), flat.Get[uint16](r)} }

func (w Words) write(to *flat.Writer) {
	w.keys.Write(to)
	flat.Put(to, w.usages)
}

func (w Words) usage(key string) Usage {
	id, ok := w.keys.Find(key)
	if !ok || id >= len(w.usages) {
		return Usage{}
	}
	u := w.usages[id]
	return Usage{Level(u & 7), Level(u >> 3 & 7), Abbreviation(u >> 6 & 7), u>>9&1 == 1}
}

// compoundAbbreviation finds an entry such as "-str" for a key that ends so.
func (w Words) compoundAbbreviation(key string) Abbreviation {
	const longest = 8
	if state, listed := w.keys.Step(w.keys.Root(), '-'); listed {
		for i := max(len(key)-longest, 1); i < len(key); i++ {
			if end, ok := w.keys.Walk(state, key[i:]); ok {
				if _, ok := w.keys.ID(end); ok {
					return w.usage("-" + key[i:]).Abbreviation
				}
			}
		}
	}
	return NoAbbreviation
}
