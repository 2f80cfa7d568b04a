// Command phrase turns the inflected names or noun phrases of a treebank into a
// table for `stemma eval phrase`, as a check that owes nothing to the grammars:
//
//	go run ./scripts/bench/phrase -lang cs TREEBANK... > names.tsv
package main

import (
	"flag"
	"fmt"
	"log"
	"maps"
	"slices"
	"strings"

	"github.com/stemma-nlp/stemma/internal/conllu"
	"github.com/stemma-nlp/stemma/internal/text"
	"github.com/stemma-nlp/stemma/morph"
)

// An example is a phrase as cited and as a sentence has it.
type example struct{ cited, features, form, kind string }

// A finder returns the example that words start with, and its length in words.
type finder func(words []conllu.Word) (e example, length int)

func main() {
	log.SetFlags(0)
	language := flag.String("lang", "", "`language`: cs or de")
	flag.Parse()
	find := map[string]finder{"cs": czechName, "de": germanPhrase}[*language]
	if find == nil || flag.NArg() == 0 {
		log.Fatal("wanted -lang cs|de and CoNLL-U files")
	}
	forms := map[string][]string{}
	kinds := map[string]string{}
	for _, path := range flag.Args() {
		sentences, err := conllu.ReadFile(path)
		if err != nil {
			log.Fatal(err)
		}
		for _, s := range sentences {
			for words := s.Words; len(words) > 0; {
				e, length := find(words)
				words = words[max(length, 1):]
				if key := e.cited + "\t" + e.features; e.cited != "" {
					forms[key], kinds[key] = append(forms[key], e.form), e.kind
				}
			}
		}
	}
	fmt.Println("lemma\tfeatures\tform\tkind")
	for _, key := range slices.Sorted(maps.Keys(forms)) {
		slices.Sort(forms[key])
		fmt.Printf("%s\t%s\t%s\n", key, strings.Join(slices.Compact(forms[key]), "|"), kinds[key])
	}
}

// only returns the named features of a word.
func only(w conllu.Word, names ...string) morph.Features {
	features, _ := morph.ParseFeatures(w.Feats)
	return slices.DeleteFunc(features, func(f morph.Feature) bool { return !slices.Contains(names, f.Name) })
}

// czechName finds a place, or a run of a person's names, outside the nominative.
func czechName(words []conllu.Word) (example, int) {
	agreement := func(w conllu.Word) morph.Features { return only(w, "Animacy", "Case", "Gender", "Number") }
	features, kind := agreement(words[0]), "person"
	var lemmas, forms []string
	for _, w := range words {
		nameType := only(w, "NameType").Get("NameType")
		if w.UPOS != "PROPN" || len(only(w, "Abbr", "Foreign", "Typo")) > 0 || text.CaseOf(w.Form) != text.Title ||
			!slices.Equal(agreement(w), features) || !slices.Contains([]string{"Giv", "Sur", "Geo"}, nameType) {
			break
		}
		if nameType == "Geo" && len(lemmas) > 0 {
			break
		}
		lemmas, forms = append(lemmas, w.Lemma), append(forms, w.Form)
		if nameType == "Geo" {
			kind = "place"
			break
		}
	}
	if c := features.Get("Case"); len(lemmas) == 0 || c == "" || c == "Nom" || kind == "person" && features.Get("Number") != "Sing" {
		return example{}, len(lemmas)
	}
	return example{strings.Join(lemmas, " "), "PROPN|" + features.String(), strings.Join(forms, " "), kind}, len(lemmas)
}

// germanPhrase finds a definite article, an adjective and a noun. The cited form
// is the nominative singular, in which the adjective ends in -e.
func germanPhrase(words []conllu.Word) (example, int) {
	if len(words) < 3 || words[0].XPOS != "ART" || words[0].Form[0] != 'd' || words[1].XPOS != "ADJA" || words[2].XPOS != "NN" {
		return example{}, 1
	}
	features, noun := only(words[0], "Case", "Number"), words[2]
	article := map[string]string{"Masc": "der", "Fem": "die", "Neut": "das"}[only(noun, "Gender").Get("Gender")]
	adjective, inflected := strings.CutSuffix(words[1].Form, "en")
	// The treebank gives a compound the lemma of its last part, or none.
	if article == "" || !inflected || len(features) != 2 || len(noun.Lemma) < 3 || noun.Lemma[0] != noun.Form[0] || len(noun.Form) > len(noun.Lemma)+4 {
		return example{}, 1
	}
	cited := article + " " + adjective + "e " + noun.Lemma
	return example{cited, "NOUN|" + features.String(), words[0].Form + " " + words[1].Form + " " + noun.Form, features.Get("Number")}, 3
}
