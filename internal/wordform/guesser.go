package wordform

import (
	"strings"

	"github.com/stemma-nlp/stemma/internal/flat"
	"github.com/stemma-nlp/stemma/internal/trie"
)

// A Guesser is Dušek's Memo-Suffixes: it remembers for each ending the
// analyses of the words that had it, smoothed by those of shorter endings.
//
// Analyses compete for a place only within their group, so that rare kinds are
// not crowded out. A group is a shape, a casing of the lemma, or a prefix that
// the script removes (nej-, ge-). The zero value guesses nothing.
type Guesser struct {
	// endings are a group's byte and then an ending, from its last byte back.
	endings trie.Trie
	listOf  packed
	lists   Table
	// prefixes name the groups from firstPrefixGroup on.
	prefixes flat.Strings
}

// A Group is a kind of analyses. The shapes are groups, and so are these.
type Group uint8

// The groups of words whose lemma has capitals. Group(Word) has the others.
const (
	TitleGroup = Group(Shapes) + iota
	CapitalsGroup
	firstPrefixGroup
)

// ReadGuesser returns a view of the next guesser in r.
func ReadGuesser(r *flat.Reader) Guesser {
	return Guesser{endings: trie.Read(r), listOf: flat.Get[byte](r), lists: ReadTable(r), prefixes: r.Strings()}
}

// endingByte makes all digits alike.
func endingByte(b byte) byte {
	if '0' <= b && b <= '9' {
		return '0'
	}
	return b
}

// Guess appends at most limit analyses of the longest known ending of key,
// best first, and returns that ending's length in bytes. Their values are a
// Chance. A script may not fit key.
func (g *Guesser) Guess(dst []Item, key string, group Group, limit int) (_ []Item, endingBytes int) {
	list := -1
	s, ok := g.endings.Step(g.endings.Root(), byte(group))
	for n := 0; ok; n++ {
		if id, isEnding := g.endings.ID(s); isEnding {
			list, endingBytes = id, n
		}
		if n == len(key) {
			break
		}
		s, ok = g.endings.Step(s, endingByte(key[len(key)-1-n]))
	}
	if list < 0 {
		return dst, 0
	}
	entries := g.lists.List(g.listOf.at(list))
	for _, entry := range entries[:min(limit, len(entries))] {
		dst = append(dst, g.lists.Item(entry))
	}
	return dst, endingBytes
}

// maxPrefixes limits the groups of prefixes.
const maxPrefixes = 12

// PrefixGroups appends the groups of the prefixes that key has.
func (g *Guesser) PrefixGroups(dst []Group, key string) []Group {
	for i := range min(g.prefixes.Len(), maxPrefixes) {
		if strings.HasPrefix(key, g.prefixes.At(i)) {
			dst = append(dst, firstPrefixGroup+Group(i))
		}
	}
	return dst
}
