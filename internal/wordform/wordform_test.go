package wordform

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/stemma-nlp/stemma/internal/editscript"
	"github.com/stemma-nlp/stemma/internal/flat"
	_ "github.com/stemma-nlp/stemma/internal/seeded"
	"github.com/stemma-nlp/stemma/internal/text"
)

func build(t rapid.TB, rows [][3]string) (*Inventory, []byte) {
	numbers := NewInventoryBuilder(nil)
	b := NewDictionaryBuilder(numbers)
	for _, row := range rows {
		b.Add(Entry{Form: row[0], Lemma: row[1], Tag: numbers.Tag(Tag{UPOS: row[2]}, false), Counts: NewCounts(1, 0)})
	}
	v, err := numbers.Inventory()
	if err != nil {
		t.Fatal(err)
	}
	var w flat.Writer
	b.Write(&w)
	return v, w.Bytes()
}

func TestDictionaryAgreesWithItsRowsBothWays(t *testing.T) {
	word := rapid.StringOfN(rapid.RuneFrom([]rune("abžAŽ")), 1, 4, -1)
	row := rapid.Custom(func(t *rapid.T) [3]string {
		return [3]string{word.Draw(t, "form"), word.Draw(t, "lemma"), rapid.SampledFrom([]string{"NOUN", "VERB"}).Draw(t, "upos")}
	})
	rapid.Check(t, func(t *rapid.T) {
		rows := rapid.SliceOfN(row, 0, 100).Draw(t, "rows")
		v, file := build(t, rows)
		r := flat.NewReader(file)
		d := ReadDictionary(r)
		want, wantKeys := map[[3]string]int{}, map[[3]string]int{}
		for _, row := range rows {
			want[[3]string{text.Key(row[0]), row[1], row[2]}]++
			wantKeys[[3]string{text.Key(row[0]), text.Key(row[1]), row[2]}]++
		}
		analysed, generated := map[[3]string]int{}, map[[3]string]int{}
		for key, items := range d.Forms() {
			for _, item := range items {
				lemma, _ := v.Script(item.Analysis.Script()).Apply(key)
				analysed[[3]string{key, item.Analysis.Casing().Apply(lemma), v.Tag(item.Analysis.Tag()).UPOS}] += Counts(item.Value).Total()
			}
		}
		for key := range d.Lemmas() {
			for item := range d.Paradigm(key) {
				form, _ := v.Script(item.Analysis.Script()).Apply(key)
				generated[[3]string{form, key, v.Tag(item.Analysis.Tag()).UPOS}] += Counts(item.Value).Total()
			}
		}
		if r.Err() != nil || !maps.Equal(analysed, want) || !maps.Equal(generated, wantKeys) {
			t.Fatalf("error %v\nanalysed %v\ngenerated %v\nwant %v", r.Err(), analysed, generated, want)
		}
	})
}

func TestGuesserPrefersTheLongestEndingAndKeepsTheShorter(t *testing.T) {
	numbers := NewInventoryBuilder(nil)
	var examples []Example
	for _, pair := range [][2]string{{"cats", "cat"}, {"dogs", "dog"}, {"pens", "pen"}, {"cities", "city"}, {"parties", "party"}, {"1990s", "1990s"}} {
		a := NewAnalysis(numbers.Tag(Tag{UPOS: "NOUN"}, false), numbers.Script(editscript.Between(pair[0], pair[1])), Lower)
		examples = append(examples, Example{Key: pair[0], Analysis: a, Weight: 1})
	}
	v, _ := numbers.Inventory()
	for _, c := range []struct {
		config GuesserConfig
		want   string
	}{
		{GuesserConfig{EndingLength: 3, MinCount: 2}, "3 [pony ponie ponies]"},
		{GuesserConfig{EndingLength: 1, MinCount: 2}, "1 [ponie pony ponies]"},
		{GuesserConfig{EndingLength: 3, MinCount: 3}, "1 [ponie pony ponies]"},
	} {
		var w flat.Writer
		WriteGuesser(&w, v, examples, c.config)
		g := ReadGuesser(flat.NewReader(w.Bytes()))
		items, ending := g.Guess(nil, "ponies", Group(Word), 10)
		var lemmas []string
		for _, item := range items {
			lemma, _ := v.Script(item.Analysis.Script()).Apply("ponies")
			lemmas = append(lemmas, lemma)
		}
		if got := fmt.Sprint(ending, lemmas); got != c.want {
			t.Errorf("%+v gives %s, want %s", c.config, got, c.want)
		}
	}
}

func TestShapeOf(t *testing.T) {
	for shape, keys := range map[Shape][]string{
		Word:        {"žena", "e-mail", "21st", "東京", "u.s.", "xbox"},
		Number:      {"42", "3,5", "10:30", "½", "15."},
		Punctuation: {"?!", "–", "(", "..."},
		Symbol:      {"§", "€", "+", "%"},
		Emoticon:    {":-)", ";)", ":d", "😀", "👩‍💻", "<3", "xd"},
		Address:     {"https://example.org/a", "www.example.org", "jan@example.cz", "example.com"},
	} {
		for _, key := range keys {
			if got := ShapeOf(key); got != shape {
				t.Errorf("ShapeOf(%q) = %d, want %d", key, got, shape)
			}
		}
	}
}

func TestChanceRoundsDownAndIsClose(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := rapid.Float32Range(0.0001, 1).Draw(t, "p")
		if got := NewChance(p).Probability(); got > p || got < 0.91*p || p-got > 0.022 {
			t.Fatalf("%v became %v", p, got)
		}
	})
}

func FuzzDamagedDictionary(f *testing.F) {
	_, file := build(f, [][3]string{{"cats", "cat", "NOUN"}, {"cat", "cat", "NOUN"}, {"went", "go", "VERB"}})
	f.Add(file, "cat")
	f.Fuzz(func(t *testing.T, file []byte, key string) {
		r := flat.NewReader(slices.Clone(file))
		d := ReadDictionary(r)
		id, _ := d.Words.Find(key)
		found := len(d.Analyses(nil, id)) + len(d.Lexemes(nil, key)) + len(slices.Collect(d.Paradigm(key)))
		if found > cmp.Or(len(file), 1) {
			t.Errorf("%d items from %d bytes", found, len(file))
		}
	})
}
