package tokenize

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stemma-nlp/stemma/inference/tokenize"
	"github.com/stemma-nlp/stemma/internal/conllu"
	"github.com/stemma-nlp/stemma/internal/pack"
)

// treebank reads a sentence from each string, in which "~" glues two tokens,
// "_" is a space inside one, and "del=de+el" is a multiword token.
func treebank(notations ...string) []conllu.Sentence {
	sentences := make([]conllu.Sentence, len(notations))
	for i, notation := range notations {
		s := &sentences[i]
		for field := range strings.FieldsSeq(strings.ReplaceAll(notation, "~", "~ ")) {
			field, glued := strings.CutSuffix(field, "~")
			form, words, isMultiword := strings.Cut(strings.ReplaceAll(field, "_", " "), "=")
			misc := map[bool]string{true: "SpaceAfter=No"}[glued]
			if !isMultiword {
				s.Words = append(s.Words, conllu.Word{Form: form, Misc: misc})
				continue
			}
			start := len(s.Words)
			for word := range strings.SplitSeq(words, "+") {
				s.Words = append(s.Words, conllu.Word{Form: word})
			}
			s.Multiwords = append(s.Multiwords, conllu.Multiword{Start: start, End: len(s.Words), Form: form, Misc: misc})
		}
	}
	return sentences
}

// checkSplit writes "+" between words, "|" between tokens and "¶" after a sentence.
func checkSplit(t *testing.T, data Data, in, want string) {
	t.Helper()
	component, err := Train(data, 1, nil)
	if err != nil {
		t.Fatal(err)
	}
	model, err := tokenize.Load(pack.New("xx", component))
	if err != nil {
		t.Fatal(err)
	}
	got := ""
	for _, s := range model.Split(in) {
		for _, token := range s.Tokens {
			for _, w := range token.Words {
				got += w.Form + "+"
			}
			got = strings.TrimSuffix(got, "+") + "|"
		}
		got = strings.TrimSuffix(got, "|") + "¶"
	}
	if got != want {
		t.Errorf("%q\n got %s\nwant %s", in, got, want)
	}
}

func TestLearnsTheTreebanksConventions(t *testing.T) {
	joined := treebank("A red-hot pan~.", "An ice-cold sea~.", "A far-off land~.")
	checkSplit(t, Data{Treebank: joined}, "A sky-blue hat, 3.5 cm.", "A|sky-blue|hat|,|3.5|cm|.¶")
	split := treebank("A red~-~hot pan~.", "An ice~-~cold sea~.", "A far~-~off land~.")
	checkSplit(t, Data{Treebank: split}, "A sky-blue hat, 3.5 cm.", "A|sky|-|blue|hat|,|3.5|cm|.¶")
}

func TestLearnsSpacesInTokens(t *testing.T) {
	var notations []string
	for i := range 12 {
		notations = append(notations, fmt.Sprintf("Il a %d_%d00 vaches~.", 10+i, 1+i%9))
	}
	checkSplit(t, Data{Treebank: treebank(notations...)}, "Elle a 75 000 amis.", "Elle|a|75 000|amis|.¶")
}

func TestLearnsMultiwordEndings(t *testing.T) {
	data := Data{Treebank: treebank("Hay que verlo=ver+lo del=de+el todo~.", "Quiero hacerlo=hacer+lo solo~.", "Voy a darlo=dar+lo al polo~.")}
	checkSplit(t, data, "Del pelo, COMERLO.", "De+el|pelo|,|COMER+LO|.¶")
}

func TestCorpusTeachesAbbreviations(t *testing.T) {
	data := Data{Treebank: treebank("The dog barked .", "The cat slept .")}
	const in = "The dog bit Lt. Dan. The cat slept."
	checkSplit(t, data, in, "The|dog|bit|Lt|.¶Dan|.¶The|cat|slept|.¶")
	data.Corpus = slices.Values(slices.Repeat([]string{"The men saw Lt. Dan and gave Dan a hand."}, 10))
	checkSplit(t, data, in, "The|dog|bit|Lt.|Dan|.¶The|cat|slept|.¶")
}

func TestHints(t *testing.T) {
	hints, err := ReadHints(strings.NewReader("# German\nleading vgl.\nplain -str\nmultiword zum=zu+dem\nexample Am 3. Mai|. || Ja|.\n"), "hints")
	if err != nil {
		t.Fatal(err)
	}
	data := Data{Treebank: treebank("Er geht zu dem Haus~.", "Sie bleibt~."), Hints: hints}
	checkSplit(t, data, "Zum 9. Juni, vgl. Ringstr. 4", "Zu+dem|9.|Juni|,|vgl.|Ringstr.|4¶")
	for in, want := range map[string]string{"\ntitle Dr": `hints, line 2: found "title"`, "multiword zum": `hints, line 1: found "zum"`} {
		if _, err := ReadHints(strings.NewReader(in), "hints"); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got error %v, want %s", in, err, want)
		}
	}
}

func TestTrainingIsRepeatable(t *testing.T) {
	data := Data{Treebank: treebank("Dr. No isn't=is+n't in~.", "He can't=ca+n't~!", "don't=do+n't co-operate", "A red~-~hot pan~.")}
	first, _ := Train(data, 1, nil)
	second, _ := Train(data, 1, nil)
	if a, b := first.Files["model"], second.Files["model"]; len(a) == 0 || !bytes.Equal(a, b) {
		t.Error("two runs gave different models")
	}
}

func FuzzHints(f *testing.F) {
	f.Add("leading a.b\nmultiword ab=a+b\nexample || a|b | c ||")
	f.Fuzz(func(t *testing.T, in string) {
		if hints, err := ReadHints(strings.NewReader(in), "hints"); err == nil {
			if _, err := Train(Data{Treebank: treebank("a b~."), Hints: hints}, 1, nil); err != nil {
				t.Error(err)
			}
		}
	})
}
