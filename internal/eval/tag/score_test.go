package tag

import (
	"strings"
	"testing"

	"github.com/stemma-nlp/stemma/internal/conllu"
	"github.com/stemma-nlp/stemma/morph"
)

// segmented reads "zum=zu+dem Haus / Ja" as two sentences with a multiword token.
func segmented(notation string) []conllu.Sentence {
	var answer []morph.Sentence
	for sentence := range strings.SplitSeq(notation, "/") {
		var s morph.Sentence
		for token := range strings.FieldsSeq(sentence) {
			form, words, isMultiword := strings.Cut(token, "=")
			if !isMultiword {
				words = form
			}
			t := morph.Token{Form: form}
			for w := range strings.SplitSeq(words, "+") {
				t.Words = append(t.Words, morph.Word{Form: w})
			}
			s.Tokens = append(s.Tokens, t)
		}
		answer = append(answer, s)
	}
	return Convert(answer)
}

func TestSegmentation(t *testing.T) {
	for _, c := range []struct {
		gold, system             string
		tokens, sentences, words Count
	}{
		{"a b / c", "a b / c", Count{3, 3, 3}, Count{2, 2, 2}, Count{3, 3, 3}},
		{"a b / c / d", "ab c / d", Count{4, 3, 2}, Count{3, 2, 1}, Count{4, 3, 2}},
		{"I don't=do+n't", "I do n't", Count{2, 3, 1}, Count{1, 1, 1}, Count{3, 3, 3}},
		{"Zum=Zu+dem Haus", "Zum=zu+der Haus", Count{2, 2, 2}, Count{1, 1, 1}, Count{3, 3, 2}},
		{"a bc=b+c d", "ab=a+b cd=c+d", Count{3, 2, 0}, Count{1, 1, 1}, Count{4, 4, 4}},
		{"ab cd=bc+d", "a bc d", Count{2, 3, 0}, Count{1, 1, 1}, Count{3, 3, 2}},
	} {
		s, err := Compare(segmented(c.gold), segmented(c.system), nil)
		if err != nil || s.Tokens != c.tokens || s.Sentences != c.sentences || s.Words != c.words {
			t.Errorf("%q against %q: tokens %v, sentences %v, words %v, error %v", c.system, c.gold, s.Tokens, s.Sentences, s.Words, err)
		}
	}
}

func TestColumns(t *testing.T) {
	gold := []conllu.Sentence{{Words: []conllu.Word{
		{Form: "Dogs", Lemma: "dog", UPOS: "NOUN", XPOS: "NNS", Feats: "Number=Plur|Typo=Yes"},
		{Form: "bark", UPOS: "VERB", XPOS: "VBP", Feats: "Tense=Pres"},
	}}}
	system := Retag(gold, func([]string) []morph.Reading {
		return []morph.Reading{
			{Lemma: "Dog", UPOS: "NOUN", XPOS: "NNS", Feats: "Number=Plur"},
			{Lemma: "any", UPOS: "VERB", XPOS: "VB"},
		}
	})
	s, err := Compare(gold, system, Vocabulary{"bark": true})
	if err != nil {
		t.Fatal(err)
	}
	want := map[string]float64{"UPOS": 100, "XPOS": 50, "UFeats": 50, "AllTags": 50, "Lemmas": 50, "UPOS+Lemma": 50, "Unknown AllTags": 100}
	for _, m := range s.Measures() {
		if f1, ok := want[m.Name]; ok && f1 == m.F1() {
			delete(want, m.Name)
		}
	}
	if len(want) > 0 {
		t.Errorf("%+v lacks %v", s, want)
	}
}

func TestDifferentTextIsRefused(t *testing.T) {
	for _, system := range []string{"a x", "a", "a b c"} {
		if _, err := Compare(segmented("a b"), segmented(system), nil); err == nil {
			t.Errorf("%q was scored against \"a b\"", system)
		}
	}
}
