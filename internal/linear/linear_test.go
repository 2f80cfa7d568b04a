package linear

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/stemma-nlp/stemma/internal/flat"
	_ "github.com/stemma-nlp/stemma/internal/seeded"
)

const ending Feature = 1

func describePlural(c *Choice, noun string) {
	c.Reset()
	c.Shared = append(c.Shared, ending.Text(noun[len(noun)-1:]), ending.Text(noun[len(noun)-2:]))
	for class := range 3 {
		c.Add(class)
	}
}

func TestSavedModelGeneralises(t *testing.T) {
	nouns, classes := []string{"cat", "dog", "box", "bus", "city", "lady", "day"}, []int{0, 0, 1, 1, 2, 2, 0}
	trainer, choice := NewTrainer(Config{Bits: 12}), new(Choice)
	for _, i := range Shuffled(len(nouns), 30, 1) {
		describePlural(choice, nouns[i])
		trainer.Learn(choice, classes[i])
	}
	var w flat.Writer
	trainer.Model().Write(&w)
	model := Read(flat.NewReader(w.Bytes()))
	for noun, want := range map[string]int{"rat": 0, "fox": 1, "party": 2, "way": 0} {
		describePlural(choice, noun)
		scores := model.Scores(nil, choice)
		if got := slices.Index(scores, slices.Max(scores)); got != want {
			t.Errorf("%s has class %d, want %d", noun, got, want)
		}
	}
}

func TestAnyRightCandidateWillDo(t *testing.T) {
	trainer, choice := NewTrainer(Config{}), new(Choice)
	for i := range 3 {
		choice.Add(NoClass, ending.Int(i))
	}
	var probability float32
	for range 200 {
		probability = trainer.Learn(choice, 0, 2)
	}
	if probability < 0.95 || probability > 1 {
		t.Errorf("the right candidates have probability %v, want nearly 1", probability)
	}
}

func TestBinaryProbabilityIsTheFrequency(t *testing.T) {
	trainer, features := NewTrainer(Config{}), []Feature{ending}
	for _, i := range Shuffled(100, 20, 1) {
		trainer.LearnBinary(features, i < 80)
	}
	if got := Sigmoid(trainer.Model().Score(features)); math.Abs(float64(got)-0.8) > 0.03 {
		t.Errorf("probability = %v, want 0.8", got)
	}
}

func TestFeaturesTellValuesApart(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := rapid.String().Draw(t, "a"), rapid.String().Draw(t, "b")
		if a != b && ending.Text(a).Text(b) == ending.Text(b).Text(a) {
			t.Error("order is lost")
		}
		if ending.Text(a) == (ending + 1).Text(a) {
			t.Error("the template is lost")
		}
	})
}

func TestReadRefusesOddTable(t *testing.T) {
	var w flat.Writer
	flat.Put(&w, make([]int8, 3))
	r := flat.NewReader(w.Bytes())
	if score := Read(r).Score([]Feature{ending}); r.Err() == nil || score != 0 {
		t.Errorf("got score %v and error %v, want 0 and an error", score, r.Err())
	}
}
