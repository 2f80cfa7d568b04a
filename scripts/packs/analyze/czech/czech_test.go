package czech

import (
	"slices"
	"strings"
	"testing"

	"github.com/stemma-nlp/stemma/internal/conllu"
	train "github.com/stemma-nlp/stemma/internal/train/analyze"
)

func TestParadigmsOfKnownLemmas(t *testing.T) {
	// Each lemma is seen with one form, which must settle its paradigm.
	cases := []struct{ lemma, upos, seen, xpos, want string }{
		{"kruh", "NOUN", "kruhu", "NNIS2", "kruzích/NNIP6"},
		{"matka", "NOUN", "matky", "NNFS2", "matce/NNFS3 matek/NNFP2"},
		{"Luděk", "PROPN", "Luďka", "NNMS2", "Luďkovi/NNMS3 Luďkové/NNMP1"},
		{"píseň", "NOUN", "písně", "NNFS2", "písní/NNFS7"},
		{"kotě", "NOUN", "kotěte", "NNNS2", "koťata/NNNP1"},
		{"pracoviště", "NOUN", "pracovišť", "NNNP2", "pracovištěm/NNNS7"},
		{"sója", "NOUN", "sóju", "NNFS4", "sóji/NNFS2"},
		{"český", "ADJ", "českého", "AAIS2", "čeští/AAMP1"},
		{"dobrý", "ADJ", "dobrá", "AAFS1", "nejlepšímu/AAMS3----3"},
		{"vrátit", "VERB", "vrátil", "VpYS-", "vraťte/Vi-P---2 vrátím/VB-S---1"},
		{"přinést", "VERB", "přinesl", "VpYS-", "přinesou/VB-P---3"},
		{"přijít", "VERB", "přišel", "VpYS-", "přijď/Vi-S---2 přijďme/Vi-P---1 přijďte/Vi-P---2"},
		{"projít", "VERB", "prošel", "VpYS-", "projdi/Vi-S---2 projděte/Vi-P---2"},
		{"odejít", "VERB", "odešel", "VpYS-", "odejdi/Vi-S---2"},
	}
	var s conllu.Sentence
	for _, c := range cases {
		s.Words = append(s.Words, conllu.Word{Form: c.seen, Lemma: c.lemma, UPOS: c.upos, XPOS: padTag(c.xpos)})
	}
	var entries []train.Entry
	if err := Grow(Sources{Treebank: []conllu.Sentence{s}}).Each(func(e train.Entry) { entries = append(entries, e) }); err != nil {
		t.Fatal(err)
	}
	cases = append(cases,
		struct{ lemma, upos, seen, xpos, want string }{lemma: "tvůj", want: "vašimi/PSXP7-P2 tvého/PSZS2-S2"},
		struct{ lemma, upos, seen, xpos, want string }{lemma: "být", want: "nebudeš/VB-S---2F-N není/VB-S---3P-N"},
		struct{ lemma, upos, seen, xpos, want string }{lemma: "tento", want: "těmito/PDXP7"})
	for _, c := range cases {
		for want := range strings.FieldsSeq(c.want) {
			form, xpos, _ := strings.Cut(want, "/")
			if !slices.ContainsFunc(entries, func(e train.Entry) bool {
				return e.Lemma == c.lemma && e.Form == form && strings.HasPrefix(e.Tag.XPOS, xpos)
			}) {
				t.Errorf("%s lacks %s", c.lemma, want)
			}
		}
	}
}

func TestFeatsOf(t *testing.T) {
	for xpos, want := range map[string]string{
		"NNFS4-----A----": "Case=Acc|Gender=Fem|Number=Sing",
		"VB-S---1P-NA---": "Mood=Ind|Number=Sing|Person=1|Polarity=Neg|Tense=Pres|VerbForm=Fin|Voice=Act",
	} {
		if got := featsOf("", xpos, ""); got != want {
			t.Errorf("%s has %s, want %s", xpos, got, want)
		}
	}
}
