package trie

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/stemma-nlp/stemma/internal/flat"
	_ "github.com/stemma-nlp/stemma/internal/seeded"
)

func TestAgreesWithScan(t *testing.T) {
	word := rapid.StringOfN(rapid.RuneFrom([]rune("ab\x00\x01cdefghiäž")), 0, 4, -1)
	rapid.Check(t, func(t *rapid.T) {
		built, words := Build(rapid.SliceOf(word).Draw(t, "words"))
		var w flat.Writer
		built.Write(&w)
		trie := Read(flat.NewReader(w.Bytes()))
		if trie.Len() != len(words) {
			t.Fatalf("Len() = %d, want %d", trie.Len(), len(words))
		}
		for id, want := range words {
			if got, ok := trie.Find(want); !ok || got != id || trie.Word(id) != want {
				t.Fatalf("Find(%q) = %d, %t and Word(%d) = %q", want, got, ok, id, trie.Word(id))
			}
		}
		probe := word.Draw(t, "probe")
		if _, got := trie.Find(probe); got != slices.Contains(words, probe) {
			t.Fatalf("Find(%q) reports %t", probe, got)
		}
		traced := word.Draw(t, "traced")
		n := rapid.IntRange(0, len(traced)).Draw(t, "n")
		if id, ok := trie.FindFrom(trie.Trace(nil, traced), n, probe); ok != slices.Contains(words, traced[:n]+probe) || ok && words[id] != traced[:n]+probe {
			t.Fatalf("FindFrom(%q, %d, %q) = %d, %t", traced, n, probe, id, ok)
		}
		var got []string
		if s, ok := trie.Walk(trie.Root(), probe); ok {
			first, end := trie.Range(s)
			got = words[first:end]
		}
		want := slices.DeleteFunc(slices.Clone(words), func(w string) bool { return !strings.HasPrefix(w, probe) })
		if !slices.Equal(got, want) {
			t.Fatalf("words under %q = %q, want %q", probe, got, want)
		}
	})
}

func FuzzDamaged(f *testing.F) {
	built, _ := Build([]string{"Haus", "Häuschen", "häuslich"})
	var w flat.Writer
	built.Write(&w)
	f.Add(w.Bytes(), "Haus")
	f.Fuzz(func(t *testing.T, data []byte, word string) {
		trie := Read(flat.NewReader(data))
		id, _ := trie.Find(word)
		if got := trie.Word(id); len(got) > len(data) {
			t.Fatalf("word %d is longer than the file", id)
		}
	})
}
