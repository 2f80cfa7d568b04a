package analyze

import (
	"math/rand/v2"
	"strings"

	"github.com/stemma-nlp/stemma/inference/analyze"
	"github.com/stemma-nlp/stemma/internal/conllu"
	"github.com/stemma-nlp/stemma/internal/linear"
	"github.com/stemma-nlp/stemma/internal/text"
	"github.com/stemma-nlp/stemma/internal/wordform"
)

const (
	folds  = 8
	epochs = 2
	// A fold is made of runs of at most maxRunSentences, each like one text.
	maxRunSentences = 150
	// Frequent forms are easy, so each is sampled to about maxRepeats a fold.
	maxRepeats = 12
	// A partly tagged word says less, so only one in partialOneIn is used.
	partialOneIn = 8
	// One word in variantOneIn is also shown in each way that people vary their
	// typing and treebanks seldom do: without diacritics, in capitals, in lower case.
	variantOneIn = 50
	// The lexicon's tokens that are not words are shown otherShapeRepeats times,
	// up to maxOtherShapes examples.
	otherShapeRepeats, maxOtherShapes = 10, 2000
)

// An example is a token and the analyser that has not seen it.
type example struct {
	token
	workspace *analyze.Workspace
}

// trainRanker fits the ranker of a. It calls step after each fold and epoch.
func trainRanker(a *analyze.Analyzer, sentences []conllu.Sentence, seed uint64, step func()) linear.Model {
	examples := append(jackknife(a, sentences, rand.New(rand.NewPCG(seed, 0)), step), otherShapes(a)...)
	trainer := linear.NewTrainer(linear.Config{Bits: 18, Rate: 0.15, Damping: 1})
	var right []int
	seen := 0
	for _, i := range linear.Shuffled(len(examples), epochs, seed) {
		e := &examples[i]
		choice := e.workspace.Describe(e.form)
		right = right[:0]
		for c := range choice.Len() - 1 {
			id, lemma := e.workspace.Candidate(c)
			if tag := a.Tag(id); string(lemma) == e.lemma && (tag == e.tag || e.partial && tag.UPOS == e.tag.UPOS) {
				right = append(right, c)
			}
		}
		if len(right) == 0 {
			right = append(right, choice.Len()-1)
		}
		trainer.Learn(choice, right...)
		if seen++; seen%len(examples) == 0 {
			step()
		}
	}
	return trainer.Model()
}

func jackknife(a *analyze.Analyzer, sentences []conllu.Sentence, random *rand.Rand, step func()) []example {
	run := min(max(len(sentences)/(4*folds), 1), maxRunSentences)
	var heldOut [folds][]conllu.Sentence
	for i, s := range sentences {
		heldOut[i/run%folds] = append(heldOut[i/run%folds], s)
	}
	var pairs []string
	for _, pair := range a.Settings.Respellings {
		pairs = append(pairs, pair[1], pair[0])
	}
	plain, wantXPOS := strings.NewReplacer(pairs...), hasXPOS(sentences)
	var examples []example
	for _, fold := range heldOut {
		workspace := Without(a, fold).NewWorkspace()
		counts := map[string]int{}
		for t := range tokens(fold, wantXPOS) {
			counts[t.form]++
		}
		for t := range tokens(fold, wantXPOS) {
			if random.IntN(counts[t.form]) >= maxRepeats || t.partial && random.IntN(partialOneIn) > 0 {
				continue
			}
			examples = append(examples, example{t, workspace})
			variant := t
			switch random.IntN(variantOneIn) {
			case 0:
				// A bare spelling that is itself in use would only teach noise.
				if bare := plain.Replace(t.form); !isAttested(a, bare) {
					variant.form = bare
				}
			case 1:
				variant.form = strings.ToUpper(t.form)
			case 2:
				variant.form = strings.ToLower(t.form)
			}
			if variant.form != t.form {
				examples = append(examples, example{variant, workspace})
			}
		}
		step()
	}
	return examples
}

func isAttested(a *analyze.Analyzer, form string) bool {
	_, ok := a.Corpus.Dictionary.Words.Find(text.Key(form))
	return ok
}

// otherShapes returns examples of the lexicon's numbers, emoji, addresses and
// signs, which an old treebank lacks: each as a known and as an unknown token.
func otherShapes(a *analyze.Analyzer) (examples []example) {
	hiding := *a
	hiding.Hidden = map[string]bool{}
	workspaces := [...]*analyze.Workspace{a.NewWorkspace(), hiding.NewWorkspace()}
	for key, items := range a.Lexicon.Dictionary.Forms() {
		if len(examples) >= maxOtherShapes {
			break
		}
		if wordform.ShapeOf(key) == wordform.Word || isAttested(a, key) || items[0].Analysis.Script() != 0 {
			continue
		}
		hiding.Hidden[key] = true
		form := items[0].Analysis.Casing().Apply(key)
		for i := range otherShapeRepeats {
			examples = append(examples, example{token{form: form, lemma: form, tag: a.Tag(items[0].Analysis.Tag())}, workspaces[i%2]})
		}
	}
	return examples
}
