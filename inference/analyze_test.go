package inference_test

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/stemma-nlp/stemma/inference"
	_ "github.com/stemma-nlp/stemma/internal/seeded"
	"github.com/stemma-nlp/stemma/morph"
	"github.com/stemma-nlp/stemma/packs/cs"
	"github.com/stemma-nlp/stemma/packs/de"
	"github.com/stemma-nlp/stemma/packs/en"
)

func analyzeShipped(t rapid.TB, opts morph.Options, words ...string) []morph.Result[morph.Reading] {
	engine, err := inference.New(cs.Pack(), de.Pack(), en.Pack())
	if err != nil {
		t.Fatal(err)
	}
	results, err := engine.Analyze(context.Background(), opts, words)
	if err != nil {
		t.Fatal(err)
	}
	var visited []morph.Result[morph.Reading]
	err = engine.AnalyzeEach(context.Background(), opts, words, func(_ int, r *morph.Result[morph.Reading]) {
		visited = append(visited, morph.Result[morph.Reading]{Candidates: append([]morph.Reading(nil), r.Candidates...), Err: r.Err})
	})
	if err != nil || !reflect.DeepEqual(visited, results) {
		t.Fatalf("AnalyzeEach gives %v, %v; Analyze %v", visited, err, results)
	}
	return results
}

func ExampleEngine_Analyze() {
	engine, _ := inference.New(cs.Pack())
	results, _ := engine.Analyze(context.Background(), morph.Options{}, []string{"ženu"})
	for _, r := range results[0].Candidates {
		fmt.Println(r.Lemma, r.UPOS, r.XPOS, r.Source)
	}
	// Output:
	// žena NOUN NNFS4-----A---- dictionary
	// hnát VERB VB-S---1P-AA--- dictionary
}

func TestAnalyzeBestLemmas(t *testing.T) {
	for language, pairs := range map[string]string{
		"en": "goes:go ties:tie buses:bus lenses:lens dying:die RUNNING:run selfies:selfie googled:google n’t:not cafe\u0301s:café 12,000:12000",
		"de": "Löwen:Löwe isst:essen verstünde:verstehen HÄUSER:Haus Strasse:Straße Muenchen:München eurem:euer " +
			"Coronaimpfungen:Coronaimpfung US-Präsidenten:US-Präsident weiterzuentwickeln:weiterentwickeln",
		"cs": "nejhezčímu:hezký kruzích:kruh PRAZE:Praha z\u030cenou:žena medveda:medvěd prilis:příliš artroplastikou:artroplastika " +
			"Pardubicích:Pardubice nebudeš:být abych:aby Zelenského:Zelenský",
	} {
		for pair := range strings.FieldsSeq(pairs) {
			form, want, _ := strings.Cut(pair, ":")
			if got := analyzeShipped(t, morph.Options{Language: language}, form)[0].Candidates[0]; got.Lemma != want {
				t.Errorf("%s is first read as %v, want lemma %s", form, got, want)
			}
		}
	}
}

func TestAnalyzeTokensThatAreNotWords(t *testing.T) {
	for _, language := range []string{"cs", "de", "en"} {
		for token, want := range map[string][]string{"7305": {"NUM"}, "🦔": {"SYM"}, "?!?": {"PUNCT"}, "https://Example.net/Path": {"SYM", "X", "PROPN"}} {
			if got := analyzeShipped(t, morph.Options{Language: language}, token)[0].Candidates[0]; got.Lemma != token || !slices.Contains(want, got.UPOS) {
				t.Errorf("%s: %s is %v, want %s", language, token, got, want)
			}
		}
	}
}

func TestAnalyzeOptionsAndRefusals(t *testing.T) {
	results := analyzeShipped(t, morph.Options{Top: 2, PredictOnly: true}, " ", "walked", strings.Repeat("a", morph.MaxWordRunes+1))
	if !errors.Is(results[0].Err, morph.ErrInvalid) || !errors.Is(results[2].Err, morph.ErrTooLarge) {
		t.Errorf("the refusals are %v and %v", results[0].Err, results[2].Err)
	}
	if got := results[1].Candidates; len(got) != 2 || got[0].Lemma != "walk" || got[0].Source != morph.SourceGuesser {
		t.Errorf("walked is %v", got)
	}
	if err := analyzeShipped(t, morph.Options{Language: "xx"}, "a")[0].Err; !errors.Is(err, morph.ErrUnknownLanguage) {
		t.Errorf("an unknown language gives %v", err)
	}
}

func TestAnalyzeEachOverSeveralChunks(t *testing.T) {
	words := slices.Repeat([]string{"ženu", "", "Dolnokrčská", "a", "se"}, 1000)
	analyzeShipped(t, morph.Options{Language: "cs"}, words...)
	analyzeShipped(t, morph.Options{Language: "xx"}, words...)

	engine, _ := inference.New(cs.Pack())
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	visited := 0
	err := engine.AnalyzeEach(ctx, morph.Options{}, words, func(int, *morph.Result[morph.Reading]) {
		visited++
		cancel()
	})
	if !errors.Is(err, context.Canceled) || visited == len(words) {
		t.Errorf("a cancelled call visits %d words and returns %v", visited, err)
	}
}

func TestEveryWordHasRankedReadingsWhateverItsBatch(t *testing.T) {
	word := rapid.OneOf(rapid.StringMatching(`[A-ZŽÄ]?[a-eižěäßnou-]{1,12}`), rapid.StringMatching(`\S{1,20}`))
	rapid.Check(t, func(t *rapid.T) {
		opts := morph.Options{Language: rapid.SampledFrom([]string{"cs", "de", "en"}).Draw(t, "language")}
		words := rapid.SliceOfN(word, 1, 4).Draw(t, "words")
		for i, result := range analyzeShipped(t, opts, words...) {
			if strings.TrimSpace(words[i]) == "" {
				continue
			}
			sum, seen := float32(0), map[morph.Reading]bool{}
			for j, r := range result.Candidates {
				if sum += r.Probability; r.Lemma == "" || r.UPOS == "" || j > 0 && r.Probability > result.Candidates[j-1].Probability {
					t.Fatalf("%q has %v", words[i], result.Candidates)
				}
				r.Probability, r.Source = 0, ""
				seen[r] = true
			}
			if len(seen) == 0 || len(seen) < len(result.Candidates) || sum > 1.001 || !reflect.DeepEqual(result, analyzeShipped(t, opts, words[i])[0]) {
				t.Fatalf("%q has %v, %v", words[i], result.Candidates, result.Err)
			}
		}
	})
}
