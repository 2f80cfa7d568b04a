package lexicon

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stemma-nlp/stemma/internal/pack"
	"github.com/stemma-nlp/stemma/morph"
)

func load(t *testing.T, words map[string]*Word) *Lexicon {
	t.Helper()
	l, err := Load(pack.New("xx", Encode(words, []string{"noun", "verb"})))
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestEntriesAndVectorsSurviveEncoding(t *testing.T) {
	// Exactly three blocks of records, so the last word ends one.
	words := map[string]*Word{}
	for i := range 3 * blockRecords {
		w := &Word{Listed: i%2 == 0, Labels: uint16(i % 4), Zipf: float32(i%80) / 10}
		if i%3 != 0 {
			w.Vector = []float32{float32(i), 1}
		}
		words[fmt.Sprint(i)] = w
	}
	l := load(t, words)
	for word, want := range words {
		e := l.Find(word)
		if !e.Known || e.Listed != want.Listed || e.Labels != want.Labels || math.Abs(float64(e.Zipf-want.Zipf)) > 0.02 || e.HasVector != (want.Vector != nil) {
			t.Fatalf("%s: got %+v, want %+v", word, e, want)
		}
		if e.HasVector && l.Words.Word(l.VectorWord(e.Vector)) != word {
			t.Fatalf("%s has the vector of %s", word, l.Words.Word(l.VectorWord(e.Vector)))
		}
		first, end := l.VectorsUnder(word)
		for vector := range l.Vectors.Len() {
			if under := strings.HasPrefix(l.Words.Word(l.VectorWord(vector)), word); under != (first <= vector && vector < end) {
				t.Fatalf("the vectors under %s are %d to %d, which is wrong for %d", word, first, end, vector)
			}
		}
	}
	probes := append(slices.Collect(maps.Keys(words)), "", "x", "1x", "3830")
	for i, e := range l.FindAll(nil, probes) {
		if want := l.Find(probes[i]); e != want {
			t.Fatalf("%q: FindAll gives %+v, Find %+v", probes[i], e, want)
		}
	}
	if e := l.Find("x"); e != (Entry{}) {
		t.Errorf("an unknown word has the entry %+v", e)
	}
	if got := l.Describe(l.Find("2")).Labels; !slices.Equal(got, []string{"verb"}) {
		t.Errorf("got labels %q", got)
	}
}

func TestContinueGivesWholeLettersOfListedWords(t *testing.T) {
	l := load(t, map[string]*Word{"da": {Listed: true}, "dař": {Listed: true}, "daň": {Listed: true}, "dal": {Listed: true}, "daz": {}})
	if got, ok := l.Continue("da"); !ok || got != (morph.Continuation{Letters: "lňř", Word: true}) {
		t.Errorf("got %+v, %t", got, ok)
	}
	if got, ok := l.Continue("daz"); ok {
		t.Errorf("a word that is not listed continues with %+v", got)
	}
}
