package tagset

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/stemma-nlp/stemma/internal/linear"
	_ "github.com/stemma-nlp/stemma/internal/seeded"
	"github.com/stemma-nlp/stemma/morph"
)

func czechInventory() *Inventory {
	g := &Grammar{
		Belonging: map[string][]string{"NOUN": {"Gender"}},
		Kinds:     []Kind{{"NOUN", "Gender=Fem"}, {"NOUN", "Gender=Neut"}, {"VERB", ""}},
		Cells:     map[linear.Feature]CellUse{},
	}
	var tags []Tag
	for row := range rows(`NOUN NNFS1 Case=Nom|Gender=Fem|Number=Sing
NOUN NNFS6 Case=Loc|Gender=Fem|Number=Sing
NOUN NNFP1 Case=Nom|Gender=Fem|Number=Plur
NOUN NNFP6 Case=Loc|Gender=Fem|Number=Plur
NOUN NNNP6 Case=Loc|Gender=Neut|Number=Plur
VERB Vf--- VerbForm=Inf
VERB VB-S3 Number=Sing|Person=3|Polarity=Pos|Tense=Pres|VerbForm=Fin
VERB VB-SN Number=Sing|Person=3|Polarity=Neg|Tense=Pres|VerbForm=Fin
VERB VpQW- Gender=Fem,Neut|Number=Plur,Sing|Tense=Past|VerbForm=Part
VERB VpTP- Gender=Fem,Masc|Number=Plur|Tense=Past|VerbForm=Part
`) {
		g.Cells[g.NewTag(row[0], row[1], row[2]).Cell.Key] = CellUse{100, 100}
		tags = append(tags, g.NewTag(row[0], row[1], row[2]))
	}
	return NewInventory(g, tags)
}

func TestQueryFindsTargets(t *testing.T) {
	v := czechInventory()
	for features, want := range map[string]string{
		"NOUN|Case=Loc|Number=Plur":           "NNFP6 NNNP6",
		" noun | number=plur | case=loc ":     "NNFP6 NNNP6",
		"N;ESS;PL":                            "NNFP6 NNNP6",
		"NN?P6":                               "NNFP6 NNNP6",
		"NN[^F]P6":                            "NNNP6",
		"NNFP6":                               "NNFP6",
		"Gender=Fem|Number=Plur|Case=Loc":     "NNFP6",
		"NOUN|Gender=Fem|Number=Plur":         "NNFP1",
		"NOUN|Gender=Fem|NameType=Geo":        "NNFS1",
		"VERB":                                "Vf---",
		"VERB|Tense=Pres":                     "VB-S3",
		"VERB|Gender=Fem|Person=3|Tense=Pres": "VB-S3",
		"V;NEG":                               "VB-SN",
		"V.PTCP;PST;FEM;SG":                   "VpQW-",
		"V.PTCP;PST;FEM;PL":                   "VpTP-",
	} {
		q, err := v.Query(features)
		if err != nil {
			t.Errorf("%s: %v", features, err)
			continue
		}
		var got []string
		for _, target := range q.Targets {
			got = append(got, target.Tag.XPOS)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s has targets %v, want %s", features, got, want)
		}
	}
}

func TestErrorsNameTheFaultAndTheChoices(t *testing.T) {
	v := czechInventory()
	for features, want := range map[string]string{
		"NOUN|Kase=Loc":                   `unknown feature "Kase": choose Case, Gender`,
		"NOUN|Case=Local":                 `unknown value "Local" of Case: choose Loc or Nom`,
		"Case=Nom|Case=Loc":               "Case is given as both Nom and Loc",
		"NOUN|VERB":                       "both NOUN and VERB",
		"NOUN|Tense=Past":                 "Tense=Past contradicts NOUN, which has no Tense, only Case, Gender or Number",
		"VERB|Tense=Past|VerbForm=Fin":    "Tense=Past contradicts VERB with VerbForm=Fin: choose Pres",
		"N;SG;PL":                         "label SG contradicts",
		"N;PLURAL":                        `unknown UniMorph label "PLURAL": choose 3, ESS`,
		"NNFS1X":                          `"NNFS1X" is no part of speech (NOUN or VERB)`,
		"NN[FS":                           `"NN[FS" is no part of speech`,
		"NOUN|Style=Posh":                 `unknown value "Posh" of Style`,
		strings.Repeat("Case=Nom|", 1000): "the limit is 1024",
	} {
		_, err := v.Query(features)
		if _, ok := errors.AsType[*morph.ItemError](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s gives %v, want %q", features, err, want)
		}
	}
}

func TestInferred(t *testing.T) {
	v := czechInventory()
	for features, want := range map[string]string{
		"NOUN|Case=Loc|Number=Plur": "Gender=Fem",
		"NOUN|Gender=Fem":           "Case=Nom|Number=Sing",
		"NOUN|Case=Nom":             "Gender=Fem|Number=Sing",
	} {
		q, err := v.Query(features)
		if err != nil {
			t.Fatal(err)
		}
		if got := q.Inferred(q.Targets[0].Tag); got != want {
			t.Errorf("%s infers %s, want %s", features, got, want)
		}
	}
}

func TestWildcards(t *testing.T) {
	for _, c := range []struct {
		pattern, tag string
		want         bool
	}{
		{"NN", "NNFS1", true}, {"N?F", "NNFS1", true}, {"NN[MF]", "NNFS1", true}, {"NN[^MF]", "NNFS1", false},
		{"[]-]", "]", true}, {"[a-c]", "b", false}, {"NN???", "NN", true}, {"NNS", "NN", false}, {"[", "[", false}, {"名?", "名詞", true},
	} {
		if got := matchWildcard(c.pattern, c.tag); got != c.want {
			t.Errorf("%s matches %s: %t, want %t", c.pattern, c.tag, got, c.want)
		}
	}
}

func TestBundlesIgnoreOrderAndStayDistinct(t *testing.T) {
	labels := rapid.SliceOfNDistinct(rapid.SampledFrom([]string{"SG", "PL", "NOM", "DAT", "PST", "1", "PSS1S", "LGSPEC1"}), 0, 5, rapid.ID)
	spell := func(labels []string) string {
		upos, feats := FromBundle("N;" + strings.Join(labels, ";"))
		return upos + "|" + feats.String()
	}
	rapid.Check(t, func(t *rapid.T) {
		a, b := labels.Draw(t, "a"), labels.Draw(t, "b")
		same := slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
		if (spell(a) == spell(b)) != same {
			t.Errorf("%v is %s and %v is %s", a, spell(a), b, spell(b))
		}
	})
}

func FuzzQuery(f *testing.F) {
	for _, seed := range []string{"NOUN|Case=Loc,Nom", "N;PL", "NN[^F]?6"} {
		f.Add(seed)
	}
	v := czechInventory()
	f.Fuzz(func(t *testing.T, features string) {
		q, err := v.Query(features)
		if _, refused := errors.AsType[*morph.ItemError](err); refused == (q != nil) {
			t.Errorf("got %v and %v, want a query or a refusal", q, err)
		}
	})
}
