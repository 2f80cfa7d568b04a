package english

import (
	"slices"
	"strings"

	"github.com/stemma-nlp/stemma/internal/wordlist"
)

// formZipfGap is how much rarer than a verb its forms may be in the corpus.
// Rarer ones are taken for misspellings.
const formZipfGap = 2.5

// functionWordZipf is the frequency from which a word that WordNet lacks is a function word: any, they.
const functionWordZipf = 4.5

var adjectiveEndings = []string{"y", "ic", "ish", "able", "ible", "ous", "ful", "less", "ive", "al", "esque", "like"}

// impliedLemmas finds the verbs and adjectives that WordNet lacks, and whose
// endings or other forms give them away: nerdy, or refactored and refactoring.
// Without its part of speech, a request for such a word looks impossible.
func impliedLemmas(entries []wordlist.Entry, frequencies []wordlist.Frequency) (implied []wordlist.Entry) {
	labels, zipf := map[string][]string{}, map[string]float32{}
	for _, e := range entries {
		labels[e.Word] = append(labels[e.Word], e.Labels...)
	}
	for _, f := range frequencies {
		zipf[f.Word] = f.Zipf
	}
	is := func(word, label string) bool { return slices.Contains(labels[word], label) }
	conjugates := func(word, stem string) bool {
		// Cared and caring are care's, and tell nothing of car.
		owned := is(stem, "verb") || is(stem+"e", "verb")
		return !owned && !slices.ContainsFunc([]string{stem + "ed", stem + "ing"}, func(form string) bool {
			return zipf[form] < zipf[word]-formZipfGap || zipf[form] == 0 && labels[form] == nil
		})
	}
	for _, e := range entries {
		word := e.Word
		if len(word) < 3 || is(word, "verb") || word != strings.ToLower(word) {
			continue
		}
		if conjugates(word, strings.TrimSuffix(word, "e")) || conjugates(word, word+word[len(word)-1:]) {
			implied = append(implied, wordlist.Entry{Word: word, Labels: []string{"verb"}})
		}
		unclassed := !is(word, "noun") && !is(word, "adverb") && !is(word, "adjective")
		if !is(word, "noun") && is(word+"ly", "adverb") || unclassed && zipf[word] < functionWordZipf && endsIn(word, adjectiveEndings) && !endsIn(word, []string{"ly", "ty", "cy"}) ||
			endsIn(word, adjectiveEndings) && labels[strings.TrimSuffix(word, "y")+"iest"] != nil {
			implied = append(implied, wordlist.Entry{Word: word, Labels: []string{"adjective"}})
		}
		if unclassed && endsIn(word, verbEndings[:3]) {
			implied = append(implied, wordlist.Entry{Word: word, Labels: []string{"verb"}})
		}
	}
	return implied
}
