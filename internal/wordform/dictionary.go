package wordform

import (
	"iter"
	"math/bits"

	"github.com/stemma-nlp/stemma/internal/flat"
	"github.com/stemma-nlp/stemma/internal/trie"
)

// A Dictionary maps forms to their analyses and lemmas to their paradigms. One
// automaton numbers both, and each number leads to a list that all words which
// inflect alike share. The zero value is empty.
type Dictionary struct {
	// Words are the keys of all forms and lemmas.
	Words   trie.Trie
	classOf packed
	classes Table

	// isLemma has a bit for each word, and lemmasBefore counts the bits before
	// each of its elements. Together they number the lemmas.
	isLemma      []uint64
	lemmasBefore []uint32
	paradigmOf   packed
	paradigms    Table
	lexemesOf    packed
	lexemes      Table
}

// ReadDictionary returns a view of the next dictionary in r.
func ReadDictionary(r *flat.Reader) Dictionary {
	d := Dictionary{
		Words: trie.Read(r), classOf: flat.Get[byte](r), classes: ReadTable(r),
		isLemma: flat.Get[uint64](r), lemmasBefore: flat.Get[uint32](r),
		paradigmOf: flat.Get[byte](r), paradigms: ReadTable(r),
		lexemesOf: flat.Get[byte](r), lexemes: ReadTable(r),
	}
	r.Check(len(d.isLemma) == len(d.lemmasBefore) && d.Words.Len() <= 64*len(d.isLemma), "the words and lemmas do not match")
	return d
}

// Class returns a number that words with equal analyses share. It is 0 for a
// word with none.
func (d *Dictionary) Class(word int) int { return d.classOf.at(word) }

// Analyses appends the analyses of a word of Words. Their scripts lead to the
// lemma, and their values are Counts.
func (d *Dictionary) Analyses(dst []Item, word int) []Item {
	return d.classes.appendItems(dst, d.Class(word))
}

func (d *Dictionary) lemmaNumber(word int) (int, bool) {
	if word/64 >= len(d.isLemma) {
		return 0, false
	}
	set, bit := d.isLemma[word/64], uint64(1)<<(word%64)
	return int(d.lemmasBefore[word/64]) + bits.OnesCount64(set&(bit-1)), set&bit != 0
}

func (d *Dictionary) findLemma(key string) (int, bool) {
	word, ok := d.Words.Find(key)
	if !ok {
		return 0, false
	}
	return d.lemmaNumber(word)
}

// Paradigm yields the cells of a lemma, in the order that they were added.
// Their scripts lead to the form, and their values are Counts.
func (d *Dictionary) Paradigm(key string) iter.Seq[Item] {
	return func(yield func(Item) bool) {
		lemma, ok := d.findLemma(key)
		if !ok {
			return
		}
		for _, entry := range d.paradigms.List(d.paradigmOf.at(lemma)) {
			if !yield(d.paradigms.Item(entry)) {
				return
			}
		}
	}
}

// Lexemes appends one item for each kin and casing that a lemma has: a tag of
// that kin, with the Magnitude of its frequency as the value.
func (d *Dictionary) Lexemes(dst []Item, key string) []Item {
	if word, ok := d.Words.Find(key); ok {
		return d.LexemesOf(dst, word)
	}
	return dst
}

// LexemesOf is Lexemes for a word of Words.
func (d *Dictionary) LexemesOf(dst []Item, word int) []Item {
	if lemma, ok := d.lemmaNumber(word); ok {
		return d.lexemes.appendItems(dst, d.lexemesOf.at(lemma))
	}
	return dst
}

// Magnitude returns the number of binary digits of a count.
func Magnitude(count int) int { return bits.Len(uint(count)) }

// Lemmas yields the keys of the lemmas, in byte order.
func (d *Dictionary) Lemmas() iter.Seq[string] {
	return func(yield func(string) bool) {
		for word := range d.Words.Len() {
			if _, ok := d.lemmaNumber(word); ok && !yield(d.Words.Word(word)) {
				return
			}
		}
	}
}

// Forms yields the key of each form, in byte order, with its analyses. The
// slice is reused.
func (d *Dictionary) Forms() iter.Seq2[string, []Item] {
	return func(yield func(string, []Item) bool) {
		var items []Item
		var walk func(s trie.State, key []byte) bool
		walk = func(s trie.State, key []byte) bool {
			if word, ok := d.Words.ID(s); ok {
				if items = d.Analyses(items[:0], word); len(items) > 0 && !yield(string(key), items) {
					return false
				}
			}
			for b, next := range d.Words.Next(s) {
				if !walk(next, append(key, b)) {
					return false
				}
			}
			return true
		}
		walk(d.Words.Root(), make([]byte, 0, 256))
	}
}
