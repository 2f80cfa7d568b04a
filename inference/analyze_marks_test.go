package inference_test

import (
	"strings"
	"testing"

	"github.com/stemma-nlp/stemma/inference"
	"github.com/stemma-nlp/stemma/morph"
	"github.com/stemma-nlp/stemma/packs/cs"
)

func TestAnalyzeWordsWithMarksInside(t *testing.T) {
	for _, c := range []struct{ language, upos, feature, pairs string }{
		{"cs", "NOUN", "Animacy=Inan", "e-mail=e-mail E-mail=e-mail e-maily=e-mail e-mailu=e-mail e-mailem=e-mail e-shop=e-shop " +
			"e-shopech=e-shop e-receptem=e-recept e-learningu=e-learning fast-foodu=fast-food"},
		{"cs", "NOUN", "", "e-knihy=e-kniha wi-fi=wi-fi sci-fi=sci-fi"},
		{"de", "NOUN", "Number=Plur", "Kolleg*innen=Kolleg*in Student:innen=Student:in Entwickler_innen=Entwickler_in Ärzt*innen=Ärzt*in " +
			"Lehrer/-innen=Lehrer/-in Bürger·innen=Bürger·in Influencer*innen=Influencer*in IT-Expert*innen=IT-Expert*in KUND*INNEN=Kund*in"},
		{"de", "NOUN", "Number=Sing", "Lehrer*in=Lehrer*in"},
		{"de", "DET", "Number=Sing", "ein*e=ein eine*n=ein"},
		{"en", "ADJ", "", "state-owned=state-owned blue-eyed=blue-eyed"},
		{"en", "VERB", "", "re-elected=re-elect"},
	} {
		for pair := range strings.FieldsSeq(c.pairs) {
			form, lemma, _ := strings.Cut(pair, "=")
			got := analyzeShipped(t, morph.Options{Language: c.language}, form)[0].Candidates[0]
			if got.Lemma != lemma || got.UPOS != c.upos || !strings.Contains(got.Feats, c.feature) {
				t.Errorf("%s is first read as %v, want %s %s %s", form, got, lemma, c.upos, c.feature)
			}
		}
	}
}

func TestTagCzechLoansEncliticsAndImperatives(t *testing.T) {
	engine, err := inference.New(cs.Pack())
	if err != nil {
		t.Fatal(err)
	}
	for sentence, want := range map[string]string{
		"Pošlete mi e-mail.":        "poslat já e-mail .",
		"Tys to věděl.":             "ty být ten vědět .",
		"Viděls ho?":                "vidět být on ?",
		"Udělalas to?":              "udělat být ten ?",
		"Vím, žes přišel.":          "vědět , že být přijít .",
		"Cos dělal?":                "co být dělat ?",
		"Douglas má hlas a puls.":   "Douglas mít hlas a puls .",
		"Přijď zítra, přijďte oba.": "přijít zítra , přijít oba .",
	} {
		results, err := engine.Tag(t.Context(), morph.Options{}, []morph.TagItem{{Text: sentence, OneSentence: true}})
		if err != nil {
			t.Fatal(err)
		}
		var lemmas []string
		for _, token := range results[0].Candidates[0].Tokens {
			for _, word := range token.Words {
				lemmas = append(lemmas, word.Lemma)
			}
		}
		if got := strings.Join(lemmas, " "); got != want {
			t.Errorf("%s has the lemmas %s, want %s", sentence, got, want)
		}
	}
}
