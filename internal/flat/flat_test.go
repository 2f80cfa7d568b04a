package flat

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/stemma-nlp/stemma/internal/seeded"
)

func TestRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		small := rapid.SliceOf(rapid.Int8()).Draw(t, "small")
		words := rapid.SliceOf(rapid.String()).Draw(t, "words")
		floats := rapid.SliceOf(rapid.Float32()).Draw(t, "floats")
		var w Writer
		Put(&w, small)
		w.PutStrings(words)
		w.PutJSON(len(words))
		Put(&w, floats)

		r := NewReader(w.Bytes())
		gotSmall, gotWords := Get[int8](r), r.Strings()
		var count int
		r.JSON(&count)
		gotFloats := Get[float32](r)
		if r.Err() != nil || !slices.Equal(gotSmall, small) || !slices.Equal(gotFloats, floats) || count != gotWords.Len() {
			t.Fatalf("got %v, %v, %d words, error %v", gotSmall, gotFloats, gotWords.Len(), r.Err())
		}
		for i, want := range words {
			if got := gotWords.At(i); got != want {
				t.Fatalf("word %d = %q, want %q", i, got, want)
			}
		}
	})
}

func TestFaults(t *testing.T) {
	var w Writer
	Put(&w, []uint32{1, 2, 3, 4})
	for size := range len(w.Bytes()) {
		if r := NewReader(w.Bytes()[:size]); Get[uint32](r) != nil || r.Err() == nil {
			t.Errorf("a file cut to %d bytes was read", size)
		}
	}
	if r := NewReader(w.Bytes()); Get[uint16](r) != nil || r.Err() == nil {
		t.Error("an array was read with the wrong element size")
	}
}

func FuzzReader(f *testing.F) {
	var w Writer
	w.PutStrings([]string{"Haus", "", "Häuser"})
	f.Add(w.Bytes())
	f.Fuzz(func(t *testing.T, data []byte) {
		table := NewReader(data).Strings()
		for i := -1; i <= table.Len(); i++ {
			if s := table.At(i); len(s) > len(data) {
				t.Fatalf("string %d is longer than the file", i)
			}
		}
	})
}
