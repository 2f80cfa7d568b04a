package analyze

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stemma-nlp/stemma/inference/analyze"
	"github.com/stemma-nlp/stemma/internal/conllu"
	"github.com/stemma-nlp/stemma/internal/pack"
)

// toyTreebank has a sentence for each of some nouns, declined like žena.
func toyTreebank() (sentences []conllu.Sentence) {
	for stem := range strings.FieldsSeq("žen ryb lamp škol map kos stěn vod hlav vln brán cen změn prác vran slam pen skal tráv kráv") {
		var s conllu.Sentence
		for i, c := range [][3]string{{"a", "1", "Nom"}, {"y", "2", "Gen"}, {"ou", "7", "Ins"}} {
			s.Words = append(s.Words, conllu.Word{
				Form: stem + c[0], Lemma: stem + "a", UPOS: "NOUN", XPOS: "NNFS" + c[1] + "-----A----", Feats: "Case=" + c[2] + "|Gender=Fem|Number=Sing",
			})
			if i == 0 {
				s.Words = append(s.Words, conllu.Word{Form: "je", Lemma: "být", UPOS: "AUX", XPOS: "VB-S---3P-AA---", Feats: "Number=Sing|Person=3"})
			}
		}
		sentences = append(sentences, s)
	}
	return append(sentences,
		conllu.Sentence{Words: []conllu.Word{{Form: "zimy", Lemma: "zima", UPOS: "NOUN"}}},
		conllu.Sentence{Words: []conllu.Word{{Form: "hrady", Lemma: "hrad", UPOS: "NOUN", XPOS: "NNIP1-----A----", Feats: "Animacy=Inan|Case=Nom|Gender=Masc|Number=Plur"}}},
		conllu.Sentence{Words: []conllu.Word{{Form: "hradu", Lemma: "hrad", UPOS: "NOUN", XPOS: "NNIS2-----A----", Feats: "Animacy=Inan|Case=Gen|Gender=Masc|Number=Sing"}}})
}

func trained(t *testing.T, lexicons ...Lexicon) *analyze.Analyzer {
	t.Helper()
	c, err := Train(Data{Sentences: toyTreebank(), Lexicons: lexicons}, Config{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	a, err := analyze.Load(pack.New("cs", c))
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func readingsOf(a *analyze.Analyzer, form string) (shown []string) {
	w := a.NewWorkspace()
	for _, r := range w.Analyze(nil, form) {
		p := a.Public(r, string(w.AppendLemma(nil, form, r)))
		shown = append(shown, fmt.Sprint(p.Lemma, " ", p.UPOS, " ", strings.TrimRight(p.XPOS, "-"), " ", p.Source))
	}
	return shown
}

func TestBestReadings(t *testing.T) {
	a := trained(t)
	for form, want := range map[string]string{
		"ženou":   "žena NOUN NNFS7-----A dictionary",
		"ŽENOU":   "žena NOUN NNFS7-----A dictionary",
		"je":      "být AUX VB-S---3P-AA dictionary",
		"bundou":  "bunda NOUN NNFS7-----A guesser",
		"zimy":    "zima NOUN NNFS2-----A guesser",
		"42":      "42 NUM  guesser",
		"?!":      "?! PUNCT  guesser",
		"😀":       "😀 SYM  guesser",
		"a@b.org": "a@b.org SYM  guesser",
	} {
		if got := readingsOf(a, form)[0]; got != want {
			t.Errorf("%s is %q, want %q", form, got, want)
		}
	}
	if got := readingsOf(a, "skolou"); !slices.Contains(got, "škola NOUN NNFS7-----A guesser") {
		t.Errorf("skolou is not respelled: %q", got)
	}
}

func TestRankingAheadChangesNoAnswer(t *testing.T) {
	a := trained(t)
	b := *a
	b.Ranked = analyze.Ranked{}
	for _, s := range toyTreebank() {
		for _, w := range s.Words {
			if got, want := a.NewWorkspace().Analyze(nil, w.Form), b.NewWorkspace().Analyze(nil, w.Form); !slices.Equal(got, want) {
				t.Errorf("%s is %v ahead of time and %v anew", w.Form, got, want)
			}
		}
	}
}

func TestWithoutForgetsOnlyItsSentences(t *testing.T) {
	b := Without(trained(t), toyTreebank()[:1])
	for form, want := range map[string]string{"ženou": "žena NOUN NNFS7-----A guesser", "rybou": "ryba NOUN NNFS7-----A dictionary", "je": "být AUX VB-S---3P-AA dictionary"} {
		if got := readingsOf(b, form)[0]; got != want {
			t.Errorf("%s is %q, want %q", form, got, want)
		}
	}
}

func TestTrainingRepeats(t *testing.T) {
	first, _ := Train(Data{Sentences: toyTreebank()}, Config{Seed: 3}, nil)
	second, _ := Train(Data{Sentences: toyTreebank()}, Config{Seed: 3}, nil)
	if len(first.Files) == 0 || !reflect.DeepEqual(first, second) {
		t.Error("two runs differ")
	}
}

func TestTrainRefusals(t *testing.T) {
	untagged := []conllu.Sentence{{Words: []conllu.Word{{Form: "a"}}}}
	if _, err := Train(Data{Sentences: untagged}, Config{}, nil); err == nil {
		t.Error("an untagged treebank was accepted")
	}
	if _, err := Train(Data{Sentences: toyTreebank()}, Config{MinCount: -1}, nil); err == nil {
		t.Error("a negative threshold was accepted")
	}
}

func readDictionary(t *testing.T, content string) (entries []Entry, err error) {
	path := filepath.Join(t.TempDir(), "words.txt")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	err = DictionaryFile(path, toyTreebank())(func(e Entry) { entries = append(entries, e) })
	return entries, err
}

func TestDictionaryFileLayouts(t *testing.T) {
	want := []Entry{{Form: "mámy", Lemma: "máma", Tag: analyze.Tag{UPOS: "NOUN", XPOS: "NNFS2-----A----", Feats: "Case=Gen|Gender=Fem|Number=Sing"}}}
	for name, content := range map[string]string{
		"all columns":     "mámy\tmáma\tNOUN\tNNFS2-----A----\tCase=Gen|Gender=Fem|Number=Sing\n",
		"no XPOS":         "mámy\tmáma\tnoun\t_\tNumber=Sing|Case=Gen|Gender=Fem\r\n",
		"MorfFlex":        "máma-1_,h_^(matka)\tNNFS2-----A----\tmámy\n",
		"tag last":        "mámy máma NNFS2-----A----\n",
		"with its header": "My words\nTag;Form;Lemma\n\nNNFS2-----A----;mámy;máma\n",
	} {
		if got, err := readDictionary(t, content); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestFormsBeforeLemmasAreNoticed(t *testing.T) {
	got, err := readDictionary(t, "mámy\tNNFS2-----A----\tmáma\nmámou\tNNFS7-----A----\tmáma\n")
	if err != nil || len(got) != 2 || got[1].Form != "mámou" || got[1].Lemma != "máma" {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestPositionalTagsThatTheTreebankLacks(t *testing.T) {
	got, err := readDictionary(t, "Praha_;G\tNNFP7-----A----\tPrahami\nstát-2_:W\tVB-P---3P-AA---\tstanou\nach\tII-------------\tach\n")
	want := []Entry{
		{Form: "Prahami", Lemma: "Praha", Tag: analyze.Tag{UPOS: "PROPN", XPOS: "NNFP7-----A----", Feats: "Case=Ins|Gender=Fem|Number=Plur"}},
		{Form: "stanou", Lemma: "stát", Tag: analyze.Tag{UPOS: "AUX", XPOS: "VB-P---3P-AA---", Feats: "Aspect=Perf|Number=Plur|Person=3"}},
		{Form: "ach", Lemma: "ach", Tag: analyze.Tag{UPOS: "X", XPOS: "II-------------"}},
	}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestDictionaryFileErrorsNameTheLine(t *testing.T) {
	const good = "mámy\tmáma\tNOUN\nmámou\tmáma\tNOUN\n"
	for content, cause := range map[string]string{
		good + "psa\tpes\tNOMEN\n":            "UPOS",
		good + "psa\tpes\tNOUN\t_\tGenitiv\n": "Genitiv",
		good + "psa\tpes\n":                   "no tag",
	} {
		if _, err := readDictionary(t, content); err == nil || !strings.Contains(err.Error(), "3") || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q gives %v, want line 3 and %q", content, err, cause)
		}
	}
}

func TestLexiconAnswersBothWays(t *testing.T) {
	a := trained(t, func(add func(Entry)) error {
		add(Entry{Form: "psi", Lemma: "pes", Tag: analyze.Tag{UPOS: "NOUN", XPOS: "NNMP1-----A----"}})
		add(Entry{Form: "psové", Lemma: "pes", Tag: analyze.Tag{UPOS: "NOUN", XPOS: "NNMP1-----A----"}})
		return nil
	})
	var forms []string
	for _, c := range a.Cells(nil, "pes") {
		form, _ := c.Script.Apply("pes")
		forms = append(forms, form)
	}
	if !slices.Equal(forms, []string{"psi", "psové"}) || !slices.Contains(readingsOf(a, "Psi"), "pes NOUN NNMP1-----A dictionary") {
		t.Errorf("pes has %q, and Psi is %q", forms, readingsOf(a, "Psi"))
	}
	if got := readingsOf(a, "vlkopsi"); !slices.Contains(got, "vlkopes NOUN NNMP1-----A guesser") {
		t.Errorf("vlkopsi is not read through its head: %q", got)
	}
}

func FuzzDictionaryFile(f *testing.F) {
	f.Add("máma-1_:T\tNNFS2-----A----\tmámy\n")
	f.Add("form,lemma,upos\na,b,X\n")
	f.Fuzz(func(t *testing.T, content string) {
		entries, _ := readDictionary(t, content)
		for _, e := range entries {
			if e.Form == "" || e.Lemma == "" || e.Tag.UPOS == "" {
				t.Errorf("incomplete entry %+v", e)
			}
		}
	})
}

func FuzzDamagedComponent(f *testing.F) {
	c, _ := Train(Data{Sentences: toyTreebank()}, Config{}, nil)
	names := []string{analyze.InventoryFile, analyze.LexiconFile, analyze.CorpusFile, analyze.RankerFile, analyze.RankedFile}
	for i := range 200 {
		f.Add(uint8(i), uint32(i*i*37), byte(i*91))
	}
	f.Fuzz(func(t *testing.T, file uint8, at uint32, value byte) {
		damaged := pack.Component{Name: c.Name, Files: map[string][]byte{}}
		for i, name := range names {
			if damaged.Files[name] = c.Files[name]; i == int(file)%len(names) {
				damaged.Files[name] = slices.Clone(c.Files[name])
				damaged.Files[name][int(at)%len(c.Files[name])] = value
			}
		}
		if a, err := analyze.Load(pack.New("cs", damaged)); err == nil {
			for _, form := range []string{"ženou", "Bundou", "skolou", "velerybou", "42"} {
				if len(readingsOf(a, form)) == 0 {
					t.Errorf("%s has no reading", form)
				}
			}
			a.Cells(nil, "žena")
		}
	})
}

func TestAnalyzeDoesNotAllocate(t *testing.T) {
	w := trained(t).NewWorkspace()
	readings, lemma := make([]analyze.Reading, 0, 64), make([]byte, 0, 64)
	allocations := testing.AllocsPerRun(5, func() {
		for _, form := range []string{"ženou", "Bundou", "skolou", "velerybou", "42"} {
			w.AppendLemma(lemma, form, w.Analyze(readings, form)[0])
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}
