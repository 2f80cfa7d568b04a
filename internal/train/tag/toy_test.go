package tag

import (
	"context"
	"math/rand/v2"
	"testing"

	"github.com/stemma-nlp/stemma/inference/analyze"
	"github.com/stemma-nlp/stemma/inference/tag"
	"github.com/stemma-nlp/stemma/internal/conllu"
	"github.com/stemma-nlp/stemma/internal/pack"
	trainanalyze "github.com/stemma-nlp/stemma/internal/train/analyze"
)

// toy returns sentences of a language in which no word shows its case: a
// preposition governs it across any number of adjectives. Words in -u are nouns,
// or verbs after "zi". Stems are drawn from the given letters.
func toy(sentences int, letters string, seed uint64) []conllu.Sentence {
	rng := rand.New(rand.NewPCG(seed, 0))
	stem := func() string {
		return string([]byte{letters[rng.IntN(len(letters))], 'a', letters[rng.IntN(len(letters))], 'o', letters[rng.IntN(len(letters))]})
	}
	out := make([]conllu.Sentence, sentences)
	for i := range out {
		verb := stem()
		words := []conllu.Word{{Form: "zi", Lemma: "zi", UPOS: "PRON", XPOS: "P"}, {Form: verb + "u", Lemma: verb + "it", UPOS: "VERB", XPOS: "V"}}
		for range 1 + rng.IntN(2) {
			government := [][2]string{{"ku", "Dat"}, {"od", "Gen"}}[rng.IntN(2)]
			words = append(words, conllu.Word{Form: government[0], Lemma: government[0], UPOS: "ADP", XPOS: "R"})
			for range rng.IntN(3) {
				s := stem()
				words = append(words, conllu.Word{Form: s + "ich", Lemma: s + "i", UPOS: "ADJ", XPOS: "A", Feats: "Case=" + government[1]})
			}
			s := stem()
			words = append(words, conllu.Word{Form: s + "u", Lemma: s, UPOS: "NOUN", XPOS: "N", Feats: "Case=" + government[1]})
		}
		out[i].Words = append(words, conllu.Word{Form: ".", Lemma: ".", UPOS: "PUNCT", XPOS: "Z"})
	}
	return out
}

var toyConfig = Config{Shape: tag.Shape{Bag: 32, Vector: 8, Layers: 1, State: 16, Context: 32}, Epochs: 12, Seed: 1}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func analyzerOf(sentences []conllu.Sentence) *analyze.Analyzer {
	return must(analyze.Load(pack.New("xx", must(trainanalyze.Train(trainanalyze.Data{Sentences: sentences}, trainanalyze.Config{}, nil)))))
}

func taggerOf(data Data, config Config) *tag.Model {
	a := analyzerOf(data.Sentences)
	return must(tag.Load(pack.New("xx", must(Train(context.Background(), a, data, config, nil))), a))
}

// wantAccuracy checks the share of words whose lemma and tag are all right.
func wantAccuracy(t *testing.T, m *tag.Model, gold []conllu.Sentence, atLeast float64) {
	t.Helper()
	var right, all float64
	for _, s := range gold {
		for i, r := range m.Tag(nil, s.Forms()) {
			if IsRight(r, &s.Words[i]) {
				right++
			}
			all++
		}
	}
	if right/all < atLeast {
		t.Errorf("%.3f of the words are right, want at least %.3f", right/all, atLeast)
	}
}
