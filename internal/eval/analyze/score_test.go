package analyze

import (
	"math"
	"testing"

	"github.com/stemma-nlp/stemma/internal/conllu"
)

func TestMemoSuffixesAndItsScore(t *testing.T) {
	word := func(form, lemma, xpos string) conllu.Word {
		return conllu.Word{Form: form, Lemma: lemma, UPOS: "X", XPOS: xpos}
	}
	train := []conllu.Word{word("cities", "city", "NNS"), word("tries", "try", "VBZ"), word("cats", "cat", "NNS"), word("is", "be", "VBZ")}
	test := []conllu.Word{
		word("Parties", "Party", "NNS"), // the first of two suggestions, but for its case
		word("flies", "fly", "VBZ"),     // the second of two
		word("dogs", "dog", "NNS"),      // by the shorter ending s
		word("has", "have", "VBZ"),      // missed: be is remembered whole
	}
	s := Measure(MemoSuffixes(train, 3), test)
	for name, pair := range map[string][2]float64{"coverage": {s.Coverage, 75}, "suggestions": {s.Suggestions, 1.5}, "exact": {s.Exact, 50}, "first": {s.First, 50}} {
		if math.Abs(pair[0]-pair[1]) > 1e-9 {
			t.Errorf("%s is %v, want %v", name, pair[0], pair[1])
		}
	}
}
