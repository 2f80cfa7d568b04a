package tag

import (
	"bytes"
	"context"
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/stemma-nlp/stemma/inference/tag"
	"github.com/stemma-nlp/stemma/internal/conllu"
	"github.com/stemma-nlp/stemma/internal/eval"
	"github.com/stemma-nlp/stemma/internal/kernel"
	"github.com/stemma-nlp/stemma/internal/vectorfile"
)

func TestLearnsGovernmentOfUnknownWords(t *testing.T) {
	m := taggerOf(Data{Sentences: toy(150, "bcdfghjklm", 1)}, toyConfig)
	wantAccuracy(t, m, toy(100, "prstv", 2), 0.98)
}

func TestLearnsFromRawTextAndTreebankWithoutXPOS(t *testing.T) {
	withoutXPOS := func(sentences []conllu.Sentence) []conllu.Sentence {
		for _, s := range sentences {
			for i := range s.Words {
				s.Words[i].XPOS = ""
			}
		}
		return sentences
	}
	m := taggerOf(Data{Sentences: withoutXPOS(toy(150, "bcdfghjklm", 1)), Text: textOf(toy(300, "bdprs", 3))}, toyConfig)
	wantAccuracy(t, m, withoutXPOS(toy(100, "prstv", 2)), 0.98)
}

func TestPartlyTaggedSentencesTeach(t *testing.T) {
	// Only these show that "ke" comes before a verb, and "pro" before a noun.
	var partial []conllu.Sentence
	for _, s := range toy(100, "bcdfghjklm", 3) {
		form := s.Words[1].Form
		stem := form[:len(form)-1]
		partial = append(partial,
			conllu.Sentence{Words: []conllu.Word{{Form: "ke"}, {Form: form, Lemma: stem + "it", UPOS: "VERB"}}},
			conllu.Sentence{Words: []conllu.Word{{Form: "pro"}, {Form: form, Lemma: stem, UPOS: "NOUN"}}})
	}
	m := taggerOf(Data{Sentences: append(toy(200, "bcdfghjklm", 1), partial...)}, toyConfig)
	for before, want := range map[string]string{"ke": "V", "pro": "N"} {
		if got := m.Tag(nil, []string{before, "pasotu"})[1]; got.XPOS != want {
			t.Errorf("after %s the reading is %+v, want XPOS %s", before, got, want)
		}
	}
}

func TestSeedSettlesTheModel(t *testing.T) {
	sentences := toy(60, "bcd", 1)
	a := analyzerOf(sentences)
	file := func(seed uint64) []byte {
		config := toyConfig
		config.Epochs, config.Seed = 2, seed
		data := Data{Sentences: sentences, Text: textOf(toy(100, "prs", 2))}
		data.Vectors = Describe(nil, data.Text, DefaultVectors)
		return must(Train(context.Background(), a, data, config, nil)).Files[tag.WeightsFile]
	}
	if first := file(1); !bytes.Equal(first, file(1)) || bytes.Equal(first, file(2)) {
		t.Error("want equal models from one seed, and different ones from two")
	}
}

func TestProbabilitiesAreCalibrated(t *testing.T) {
	// A quarter of the nouns get a case that nothing foretells.
	noisy := func(seed uint64) []conllu.Sentence {
		sentences := toy(150, "bcdfghjklm", seed)
		for i := 0; i < len(sentences); i += 4 {
			sentences[i].Words[len(sentences[i].Words)-2].Feats = "Case=Ins"
		}
		return sentences
	}
	m := taggerOf(Data{Sentences: noisy(1), Dev: noisy(2)}, toyConfig)
	var calibration eval.Calibration
	for _, s := range noisy(3) {
		for i, r := range m.Tag(nil, s.Forms()) {
			calibration.Add(r.Probability, r.Feats == s.Words[i].Feats && r.Lemma == s.Words[i].Lemma)
		}
	}
	if got := calibration.Expected(); got > 0.02 {
		t.Errorf("the expected calibration error is %.3f", got)
	}
}

func TestTrainsOnOneSentence(t *testing.T) {
	sentence := toy(1, "b", 1)
	for _, r := range taggerOf(Data{Sentences: sentence}, toyConfig).Tag(nil, sentence[0].Forms()) {
		if r.UPOS == "" || !(r.Probability > 0 && r.Probability <= 1) {
			t.Errorf("got %+v", r)
		}
	}
}

func TestTrainStops(t *testing.T) {
	sentences := toy(10, "b", 1)
	a := analyzerOf(sentences)
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	if _, err := Train(ctx, a, Data{Sentences: sentences}, toyConfig, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled training returned %v", err)
	}
	untagged := []conllu.Sentence{{Words: []conllu.Word{{Form: "zi"}}}}
	if _, err := Train(context.Background(), a, Data{Sentences: untagged}, toyConfig, nil); err == nil {
		t.Error("trained on sentences without tags")
	}
}

func TestDescribe(t *testing.T) {
	var text Text
	for range 20 {
		for _, s := range [][]string{{"the", "cat", "sat"}, {"the", "dog", "sat"}, {"we", "ran", "home"}} {
			text.Add(s)
		}
	}
	text.Add([]string{"once"})
	v := Describe(&vectorfile.Vectors{Words: []string{"rare", "home"}, Dim: 2, Data: []float32{1, 0, 0, 1}}, text, DefaultVectors)
	if !slices.Contains(v.Words, "rare") || slices.Contains(v.Words, "once") {
		t.Fatalf("the words are %q", v.Words)
	}
	row := func(word string) []float32 { return v.Row(slices.Index(v.Words, word)) }
	if alike, unlike := kernel.Dot(row("cat"), row("dog")), kernel.Dot(row("cat"), row("ran")); alike < 2*unlike {
		t.Errorf("cat·dog = %v and cat·ran = %v", alike, unlike)
	}
	if got := row("rare")[0]; math.Abs(float64(got)-math.Sqrt2/2) > 1e-6 {
		t.Errorf("the given vector starts with %v", got)
	}
	if got := Describe(nil, text, 3).Words; len(got) != 3 {
		t.Errorf("with a limit of 3 the words are %q", got)
	}
}

func TestExamplesTeachByTheirFeatures(t *testing.T) {
	// The treebank lacks this preposition.
	examples := toy(30, "bcdfghjklm", 4)
	for i, s := range examples {
		noun := s.Words[len(s.Words)-2].Form
		examples[i].Words = []conllu.Word{{Form: []string{"bez", "proti"}[i%2]}, {Form: noun, UPOS: "NOUN", Feats: []string{"Case=Gen", "Case=Dat"}[i%2]}}
	}
	m := taggerOf(Data{Sentences: toy(150, "bcdfghjklm", 1), Examples: examples}, toyConfig)
	for before, want := range map[string]string{"bez": "Case=Gen", "proti": "Case=Dat"} {
		if got := m.Tag(nil, []string{before, "pasotu"})[1]; got.Feats != want {
			t.Errorf("after %s the reading is %+v, want %s", before, got, want)
		}
	}
}
