package charmodel

import (
	"math/rand/v2"
	"testing"

	"github.com/stemma-nlp/stemma/internal/charmodel"
	"github.com/stemma-nlp/stemma/internal/nn"
	"github.com/stemma-nlp/stemma/internal/pack"
)

func TestLearnsRulesAndCopiesUnseenStems(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	var examples []Example
	for range 60 {
		stem := ""
		for range 2 + rng.IntN(3) {
			stem += string("abdeikst"[rng.IntN(8)])
		}
		examples = append(examples,
			Example{Word: stem + "y", Tags: []string{"NOUN"}, Target: stem + "iness"},
			Example{Word: stem + "t", Tags: []string{"NOUN"}, Target: stem + "tness"},
			Example{Word: stem, Tags: []string{"NOT"}, Target: "un" + stem})
	}
	w, err := Train(t.Context(), examples, Config{EncoderWidth: 16, DecoderWidth: 16, Epochs: 10, BatchSize: 8, Rate: 0.02, LetterDropout: 0.03})
	if err != nil {
		t.Fatal(err)
	}
	c := pack.Component{Name: "test", Files: map[string][]byte{}}
	if err := w.Save(c.Files); err != nil {
		t.Fatal(err)
	}
	m, err := charmodel.Load(pack.New("xx", c), "test", nn.Int8)
	if err != nil {
		t.Fatal(err)
	}
	unseen := []Example{
		{Word: "sisšaby", Tags: []string{"NOUN"}, Target: "sisšabiness"},
		{Word: "kadet", Tags: []string{"NOUN"}, Target: "kadetness"},
		{Word: "besaked", Tags: []string{"NOT"}, Target: "unbesaked"},
	}
	for i, outputs := range m.Search(unseen, charmodel.Limits{Top: 1, Depth: 8}) {
		if len(outputs) != 1 || outputs[0].Word != unseen[i].Target {
			t.Errorf("%v: got %v", unseen[i], outputs)
		}
	}
}
