package inference_test

import (
	"errors"
	"testing"

	"github.com/stemma-nlp/stemma/inference"
	"github.com/stemma-nlp/stemma/morph"
	"github.com/stemma-nlp/stemma/packs/cs"
	"github.com/stemma-nlp/stemma/packs/de"
	"github.com/stemma-nlp/stemma/packs/en"
)

func TestShippedPacksInflectPhrases(t *testing.T) {
	engine, err := inference.New(cs.Pack(), de.Pack(), en.Pack())
	if err != nil {
		t.Fatal(err)
	}
	inflect := func(language, lemma, features string) morph.Result[morph.Inflection] {
		results, err := engine.Inflect(t.Context(), morph.Options{Language: language}, []morph.InflectItem{{Lemma: lemma, Features: features}})
		if err != nil {
			t.Fatal(err)
		}
		return results[0]
	}
	for _, c := range [][4]string{
		{"cs", "Ing. Jan Novák", "Case=Voc", "Ing. Jane Nováku"},
		{"cs", "Jan Novák", "NNMS5-----A----", "Jane Nováku"},
		{"cs", "Jana Nováková", "N;DAT;SG", "Janě Novákové"},
		{"cs", "Nové Město na Moravě", "Case=Loc", "Novém Městě na Moravě"},
		{"cs", "Kuřim", "PROPN|Case=Loc", "Kuřimi"},
		{"de", "das rote Haus", "Case=Dat|Number=Plur", "den roten Häusern"},
		{"de", "ein Beamter", "Case=Dat", "einem Beamten"},
		{"de", "ein Meister", "Case=Dat", "einem Meister"},
		{"cs", "Gustáv", "Case=Dat", "Gustávovi"},
		{"en", "mother-in-law", "NNS", "mothers-in-law"},
		{"en", "pair of scissors", "NOUN|Number=Plur", "pairs of scissors"},
		{"en", "give up", "VBD", "gave up"},
		{"en", "experienced", "ADJ|Degree=Sup", "most experienced"},
	} {
		if r := inflect(c[0], c[1], c[2]); len(r.Candidates) == 0 || r.Candidates[0].Form != c[3] || r.Candidates[0].XPOS == "" {
			t.Errorf("%s + %s = %+v; want %q", c[1], c[2], r, c[3])
		}
	}
	for _, c := range [][2]string{{"Иван Иванов", "Case=Dat"}, {"Jan Novák", "Case=Vocative"}} {
		if r := inflect("cs", c[0], c[1]); !errors.Is(r.Err, morph.ErrInvalid) {
			t.Errorf("%s + %s = %+v; want a refusal", c[0], c[1], r)
		}
	}
}
