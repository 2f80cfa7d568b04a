package main

import (
	"regexp"

	"github.com/stemma-nlp/stemma/inference/analyze"
	"github.com/stemma-nlp/stemma/internal/pack"
	"github.com/stemma-nlp/stemma/internal/wordlist"
)

// An enclitic is a word that is written as an ending of an open class. The
// ending alone would not do as a hint: viděls has it, but so has puls.
type enclitic struct {
	ending, word string
	// hosts matches the XPOS of the words that take it.
	hosts *regexp.Regexp
}

// maxHosts keeps the tokeniser under 1 MB.
const maxHosts = 5000

// addTo adds a multiword token for each of the commonest hosts, which the
// analyser of p finds among the words of a frequency list.
func (e *enclitic) addTo(multiwords map[string][]string, p *pack.Pack, frequencyPath string) error {
	analyzer, err := analyze.Load(p)
	if err != nil {
		return err
	}
	frequencies, err := wordlist.ReadFrequencies(frequencyPath)
	if err != nil {
		return err
	}
	zipf := make(map[string]float32, len(frequencies))
	for _, f := range frequencies {
		zipf[f.Word] = f.Zipf
	}
	w, hosts := analyzer.NewWorkspace(), 0
	var readings []analyze.Reading
	for _, f := range frequencies {
		readings = w.Analyze(readings[:0], f.Word)
		// A token that is a tenth as common as its host is a word of its own.
		token, best := f.Word+e.ending, readings[0]
		if best.Source.InDictionary() && e.hosts.MatchString(w.Tag(best.Tag).XPOS) && zipf[token] < f.Zipf-1 {
			multiwords[token] = []string{f.Word, e.word}
			if hosts++; hosts == maxHosts {
				break
			}
		}
	}
	return nil
}
