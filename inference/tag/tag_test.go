package tag_test

import (
	"bytes"
	"cmp"
	"errors"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"

	"github.com/stemma-nlp/stemma/inference/analyze"
	"github.com/stemma-nlp/stemma/inference/tag"
	"github.com/stemma-nlp/stemma/internal/pack"
	"github.com/stemma-nlp/stemma/morph"
	"github.com/stemma-nlp/stemma/packs/cs"
	"github.com/stemma-nlp/stemma/packs/de"
	"github.com/stemma-nlp/stemma/packs/en"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func shipped(p func() *pack.Pack) func() *tag.Model {
	return sync.OnceValue(func() *tag.Model { return must(tag.Load(p(), must(analyze.Load(p())))) })
}

var taggers = map[string]func() *tag.Model{"en": shipped(en.Pack), "de": shipped(de.Pack), "cs": shipped(cs.Pack)}

// Each word is a form, or form/lemma/want, where want is a UPOS, an XPOS or a feature.
var sentences = map[string][]string{
	"en": {
		"He lives/live/VBZ as if two lives/life/NNS were not enough .",
		"I saw/see/VBD a saw/saw/NOUN in the shed/shed/NOUN .",
		"They were/be/Number=Plur blorfing/blorf/VBG the snarky grumbles/grumble/NOUN .",
		"THE BATTERY/battery/NOUN DIED/die/VBD AFTER TWO DAYS/day/NNS",
		"great food/food/NOUN , loved/love/VERB it 😍",
		"It costs/cost/VBZ $ 4.99/4.99/NUM at www.example.com .",
	},
	"de": {
		"Wir essen/essen/VVFIN ,/,/$, weil das Essen/Essen/NN warm ist .",
		"Die Frau gibt der/der/Case=Dat Nachbarin die Schlüsselanhänger/Schlüsselanhänger/NOUN .",
		"Siehst/sehen/Person=2 du , wer dich/du/PRON sucht/suchen/VVFIN ?",
		"Ich sollte/sollen/Person=1 früher schlafen/schlafen/VVINF 😴",
		"DIE ZIMMER/Zimmer/NOUN WAREN/sein/VAFIN SAUBER/sauber/ADJD",
		"Gib/geben/Mood=Imp mir 20/20/NUM Minuten/Minute/Number=Plur .",
	},
	"cs": {
		"Vidím starou/starý/Case=Acc ženu/žena/NNFS4-----A---- se/s/ADP psem/pes/Case=Ins .",
		"Po artroplastice/artroplastika/NNFS6-----A---- se/se/PRON vrátil/vrátit/VERB domů .",
		"Ty/ty/PRON tomu nerozumíš/rozumět/Polarity=Neg ?",
		"Zuzano/Zuzana/Case=Voc , zavolej/zavolat/Mood=Imp mi 🙂",
		"Stálo to 1250/1250/NUM korun/koruna/Case=Gen .",
		"VLÁDA/vláda/Case=Nom SCHVÁLILA/schválit/VERB NOVÝ ZÁKON/zákon/Case=Acc",
	},
}

func formsOf(sentence string) []string {
	forms := strings.Fields(sentence)
	for i := range forms {
		forms[i], _, _ = strings.Cut(forms[i], "/")
	}
	return forms
}

func TestShippedTaggers(t *testing.T) {
	for language, list := range sentences {
		for _, sentence := range list {
			words := strings.Fields(sentence)
			for i, r := range taggers[language]().Tag(nil, formsOf(sentence)) {
				want := strings.Split(words[i], "/")
				if len(want) > 1 && (r.Lemma != want[1] || !slices.Contains(append(strings.Split(r.Feats, "|"), r.UPOS, r.XPOS), want[2])) {
					t.Errorf("%s: want %s, got %+v", strings.Join(formsOf(sentence), " "), words[i], r)
				}
			}
		}
	}
}

func TestDecomposedAccentsChangeNothing(t *testing.T) {
	for _, sentence := range sentences["cs"] {
		m := taggers["cs"]()
		if got, want := m.Tag(nil, formsOf(norm.NFD.String(sentence))), m.Tag(nil, formsOf(sentence)); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestLongSentenceIsTaggedInWindows(t *testing.T) {
	const copies = 200
	short := formsOf(sentences["en"][1])
	readings := taggers["en"]().Tag(nil, slices.Repeat(short, copies))
	if len(readings) != copies*len(short) {
		t.Fatalf("got %d readings for %d forms", len(readings), copies*len(short))
	}
	for i, r := range readings {
		if want := readings[i%len(short)]; r.Lemma != want.Lemma || r.UPOS != want.UPOS {
			t.Fatalf("word %d is %+v, want %+v", i, r, want)
		}
	}
}

func checkReadings(t rapid.TB, m *tag.Model, forms []string) {
	best, all := m.Tag(nil, forms), m.Readings(forms)
	if len(best) != len(forms) || len(all) != len(forms) {
		t.Fatalf("%d forms got %d readings and %d lists", len(forms), len(best), len(all))
	}
	for i, readings := range all {
		var sum float32
		for _, r := range readings {
			if sum += r.Probability; r.UPOS == "" || r.Lemma == "" && forms[i] != "" || !(r.Probability >= 0) {
				t.Fatalf("%q has the reading %+v", forms[i], r)
			}
		}
		sorted := slices.IsSortedFunc(readings, func(a, b morph.Reading) int { return cmp.Compare(b.Probability, a.Probability) })
		if readings[0] != best[i] || !sorted || sum > 1.0001 {
			t.Fatalf("%q has the best reading %+v and the list %+v", forms[i], best[i], readings)
		}
	}
}

func TestEveryFormGetsRankedReadings(t *testing.T) {
	for language, list := range sentences {
		form := rapid.OneOf(rapid.SampledFrom(formsOf(strings.Join(list, " "))), rapid.String())
		rapid.Check(t, func(t *rapid.T) { checkReadings(t, taggers[language](), rapid.SliceOfN(form, 0, 8).Draw(t, "forms")) })
	}
	checkReadings(t, taggers["de"](), []string{strings.Repeat("Donau", 20_000), "\xff", ""})
}

func TestAnswersDoNotDependOnOtherCalls(t *testing.T) {
	m := taggers["cs"]()
	var want [][][]morph.Reading
	for _, sentence := range sentences["cs"] {
		want = append(want, m.Readings(formsOf(sentence)))
	}
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			for i, sentence := range slices.Backward(sentences["cs"]) {
				if got := m.Readings(formsOf(sentence)); !reflect.DeepEqual(got, want[i]) {
					t.Errorf("got %v, want %v", got, want[i])
				}
			}
		})
	}
	group.Wait()
}

// smallWeights returns a valid file whose values are arbitrary.
func smallWeights() []byte {
	w := tag.Weights{Shape: tag.Shape{Bag: 2, Vector: 1, Layers: 1, State: 2, Context: 2}, Chain: make([]float32, tag.ChainSlots)}
	w.Network.Each(w.Shape, func(array *[]float32, rows, columns int) { *array = slices.Repeat([]float32{0.5}, rows*columns) })
	word := tag.NewIndex(tag.AppendAffixes(nil, "a")[:1])
	w.Features = tag.Table{Index: word, Rows: tag.NewRows([]float32{1, 2}, 2)}
	return w.Bytes()
}

func loadWeights(a *analyze.Analyzer, data []byte) (*tag.Model, error) {
	return tag.Load(pack.New("en", pack.Component{Name: tag.Component, Files: map[string][]byte{tag.WeightsFile: data}}), a)
}

func TestDamagedWeightsAreRefused(t *testing.T) {
	a, sound := must(analyze.Load(en.Pack())), smallWeights()
	if _, err := loadWeights(a, sound); err != nil {
		t.Fatal(err)
	}
	for _, data := range [][]byte{nil, sound[:len(sound)/2], bytes.Replace(sound, []byte(`"State":2`), []byte(`"State":3`), 1)} {
		if _, err := loadWeights(a, data); !errors.Is(err, morph.ErrDamagedPack) {
			t.Errorf("a file of %d bytes gave %v", len(data), err)
		}
	}
}

// FuzzWeights overwrites part of a sound file, which must then be refused or
// give one reading for each form.
func FuzzWeights(f *testing.F) {
	a, sound := must(analyze.Load(en.Pack())), smallWeights()
	for at := 0; at < 1024; at += 52 {
		f.Add(uint16(at), []byte{0xFF, 0xFF, 0xFF, 0xFF})
	}
	f.Fuzz(func(t *testing.T, at uint16, patch []byte) {
		data := slices.Clone(sound)
		copy(data[at%2048:], patch)
		if m, err := loadWeights(a, data); err == nil {
			if forms := formsOf(sentences["en"][1]); len(m.Readings(forms)) != len(forms) {
				t.Error("a form has no readings")
			}
		}
	})
}

func BenchmarkTag(b *testing.B) {
	for language, list := range sentences {
		b.Run(language, func(b *testing.B) {
			m, forms := taggers[language](), formsOf(strings.Join(list, " "))
			var readings []morph.Reading
			for b.Loop() {
				readings = m.Tag(readings[:0], forms)
			}
			b.ReportMetric(float64(b.N*len(forms))/b.Elapsed().Seconds(), "words/s")
		})
	}
}
