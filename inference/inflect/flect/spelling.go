package flect

import (
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/stemma-nlp/stemma/internal/linear"
)

// Ending returns the last n letters of word, if it has that many.
func Ending(word string, n int) (string, bool) {
	start := len(word)
	for range n {
		if start == 0 {
			return "", false
		}
		_, size := utf8.DecodeLastRuneInString(word[:start])
		start -= size
	}
	return word[start:], true
}

// A spelling is the hashes of a word's parts. Index n of an array covers n
// letters, or the whole word and its edge when it is shorter.
type spelling struct {
	ends   [8]linear.Feature
	starts [6]linear.Feature
	// vowels are the last vowels, which vowel harmony follows.
	vowels [4]linear.Feature
	// template is the word with its consonants masked, and endShape is its last
	// letters as vowel or consonant.
	template, endShape linear.Feature
	// firstWordEnds are the ends of the first word of several.
	firstWordEnds [4]linear.Feature
	syllables     int
}

func hashEnds(ends []linear.Feature, word string) {
	for n := 1; n < len(ends); n++ {
		r, size := utf8.DecodeLastRuneInString(word)
		ends[n], word = ends[n-1].Int(int(r)), word[:len(word)-size]
	}
}

func (sp *spelling) read(word, vowels string) {
	*sp = spelling{}
	hashEnds(sp.ends[:], word)
	if first, _, several := strings.Cut(word, " "); several {
		hashEnds(sp.firstWordEnds[:], first)
	}
	for n, rest := 1, word; n < len(sp.starts); n++ {
		r, size := utf8.DecodeRuneInString(rest)
		sp.starts[n], rest = sp.starts[n-1].Int(int(r)), rest[size:]
	}
	var last [3]rune
	shape := 1
	for _, r := range word {
		shape <<= 1
		if strings.ContainsRune(vowels, r) {
			if shape&2 == 0 || last[0] == 0 {
				sp.syllables++
			}
			shape |= 1
			last = [3]rune{r, last[0], last[1]}
		} else {
			r = 0
		}
		sp.template = sp.template*31 + linear.Feature(r) + 1
	}
	sp.endShape = linear.Feature(shape & 15)
	for n, r := range last {
		sp.vowels[n+1] = sp.vowels[n].Int(int(r))
	}
}

// A gramSet holds runs of three letters, with a few false members.
type gramSet [64]uint64

func gramOf(a, b, c rune) linear.Feature { return formGram.Int(int(a)).Int(int(b)).Int(int(c)) }

func (g *gramSet) has(gram linear.Feature) bool { return g[gram/64%64]&(1<<(gram%64)) != 0 }

// grams yields the runs of word, its edges included.
func grams(word string) iter.Seq[linear.Feature] {
	return func(yield func(linear.Feature) bool) {
		var a, b rune
		for _, r := range word {
			if !yield(gramOf(a, b, r)) {
				return
			}
			a, b = b, r
		}
		yield(gramOf(a, b, 0))
	}
}

func (g *gramSet) add(word string) {
	for gram := range grams(word) {
		g[gram/64%64] |= 1 << (gram % 64)
	}
}

func (g *gramSet) lacking(word string) (count int) {
	for gram := range grams(word) {
		if !g.has(gram) {
			count++
		}
	}
	return count
}

// sharedEnd returns the length in bytes of the letters that end both words.
func sharedEnd(a, b string) int {
	n := 0
	for n < len(a) && n < len(b) && a[len(a)-1-n] == b[len(b)-1-n] {
		n++
	}
	for n > 0 && !utf8.RuneStart(a[len(a)-n]) {
		n--
	}
	return n
}
