package analyze

import (
	"reflect"
	"slices"
	"testing"

	"github.com/stemma-nlp/stemma/inference/analyze"
	"github.com/stemma-nlp/stemma/internal/conllu"
	"github.com/stemma-nlp/stemma/internal/pack"
)

func TestATreebankAddsToItsBase(t *testing.T) {
	noun := analyze.Tag{UPOS: "NOUN", XPOS: "NNIS6-----A----", Feats: "Case=Loc"}
	listed := []Entry{
		{Form: "iPhonu", Lemma: "iPhone", Tag: noun},
		{Form: "lesu", Lemma: "les", Tag: noun, Frequency: 64},
		{Form: "lese", Lemma: "les", Tag: noun, Frequency: 64},
		{Form: "Mostě", Lemma: "Most", Tag: noun, Frequency: 2},
	}
	base := trained(t, func(add func(Entry)) error {
		for _, e := range listed {
			add(e)
		}
		return nil
	})
	for xpos, shown := range map[string][3]string{"Db": {"Db", "NNIS6-----A", "NNFS7-----A"}, "": {}} {
		treebank := []conllu.Sentence{{Words: []conllu.Word{{Form: "včera", Lemma: "včera", UPOS: "ADV", XPOS: xpos}}}}
		c, err := Train(Data{Sentences: treebank, Base: base}, Config{}, nil)
		if err != nil {
			t.Fatal(err)
		}
		a, err := analyze.Load(pack.New("cs", c))
		if err != nil {
			t.Fatal(err)
		}
		for form, want := range map[string]string{
			"včera":  "včera ADV " + shown[0] + " dictionary",
			"iPhonu": "iPhone NOUN " + shown[1] + " dictionary",
			"Mostě":  "Most NOUN " + shown[1] + " dictionary",
			"ženou":  "žena NOUN " + shown[2] + " dictionary",
			"skolou": "škola NOUN " + shown[2] + " guesser",
		} {
			if got := readingsOf(a, form); !slices.Contains(got, want) {
				t.Errorf("%s is %q, want %q", form, got, want)
			}
		}
		var got []Entry
		for e := range lexiconEntries(a) {
			got = append(got, Entry{Form: e.Form, Lemma: e.Lemma, Tag: noun, Frequency: e.Frequency})
		}
		want := slices.Clone(listed)
		want[0].Form, want[3].Form = "iphonu", "mostě"
		if !reflect.DeepEqual(got, want) {
			t.Errorf("the lexicon is %v, want %v", got, want)
		}
	}
}
