package analyze

import (
	"math/bits"
	"unicode"
	"unicode/utf8"

	"github.com/stemma-nlp/stemma/internal/linear"
	"github.com/stemma-nlp/stemma/internal/wordform"
)

// The templates of the ranker's features. Saved models depend on their values.
const (
	featNone linear.Feature = iota + 1
	featOrigins
	featTag
	featTagCase
	featCasing
	featEnding
	featScript
	featClass
	featCount
	featShare
	featPair
	featGuess
	featSibling
	featHead
	featListed
	featAttested
	featLemmaEnding
	featLemmaLength
	featOutline
)

// numbers packs small numbers into one feature, at the cost of one hash.
func numbers(template linear.Feature, a, b, c, d int) linear.Feature {
	return template.Int(a<<42 | b<<28 | c<<14 | d)
}

func flag(b bool) int {
	if b {
		return 1
	}
	return 0
}

// share returns part of whole on a scale of half bits: 0 for none, 1 for all,
// and more for less.
func share(part, whole int) int {
	if part == 0 {
		return 0
	}
	return min(bits.Len64(uint64(whole)*uint64(whole)/(uint64(part)*uint64(part))), 20)
}

func magnitude(count, limit int) int { return min(wordform.Magnitude(count), limit) }

// ending returns the last letters of s.
func ending(s string, letters int) string {
	at := len(s)
	for ; letters > 0 && at > 0; letters-- {
		_, size := utf8.DecodeLastRuneInString(s[:at])
		at -= size
	}
	return s[at:]
}

// outline hashes a token with each run of digits or of letters as one.
func outline(key string) linear.Feature {
	f, last := featOutline, rune(0)
	for _, r := range key {
		if unicode.IsDigit(r) {
			r = '0'
		} else if unicode.IsLetter(r) {
			r = 'a'
		}
		if r != last {
			f, last = f.Int(int(r)), r
		}
	}
	return f
}

// describe fills the choice with the features of the candidates.
func (w *Workspace) describe() {
	key, word := view(w.key), &w.word
	listed, capital := flag(word.class != 0), int(word.capital)
	// state says how well the form is known.
	state := listed | magnitude(word.count, 5)<<1 | flag(word.all > word.count)<<4 | int(word.shape)<<5
	endings := [...]linear.Feature{featEnding.Text(ending(key, 1)), featEnding.Text(ending(key, 2)), featEnding.Text(ending(key, 3))}
	if word.shape != wordform.Word {
		endings[2] = outline(key)
	}
	class := featClass.Int(word.class)

	w.choice.Reset()
	var buf [24]linear.Feature
	for i := range w.candidates {
		c := &w.candidates[i]
		l, traits := &w.lemmas[c.Lemma], w.Traits(c.Tag)
		tag, upos, casing, origins := int(c.Tag), int(traits.UPOS), int(c.Casing), int(c.origins)
		known := int(c.origins & (fromLexicon | fromCorpus))
		pair, pairSameCase := w.pairCounts(c, traits)
		listedFit, listedMagnitude := w.lexemeFit(l.listed, c, traits)
		attestedFit, attestedMagnitude := w.lexemeFit(l.attested, c, traits)
		fs := append(buf[:0],
			numbers(featOrigins, origins, state, 0, 0),
			numbers(featOrigins, known, state, upos, 1),
			numbers(featTag, 0, tag, 0, 0),
			numbers(featTag, 1+known, tag, listed, 0),
			numbers(featTagCase, tag, capital, casing, 0),
			numbers(featCasing, upos, capital, casing, known|listed<<2|flag(word.all > 0)<<3),
			featScript.Int(int(c.Script)<<16|tag),
			endings[1].Int(tag),
			numbers(featPair, share(pair, word.all), magnitude(word.all, 6), known, 0),
			numbers(featPair, share(pairSameCase, word.allSameCase), magnitude(word.allSameCase, 5), flag(capital > 0), 1),
			numbers(featListed, listedFit, listedMagnitude, known, listed),
			numbers(featAttested, attestedFit, min(attestedMagnitude, 8), known, listed|flag(word.all > 0)<<1),
			numbers(featAttested, attestedFit, listedFit, upos, 4+known),
		)
		if word.count > 0 {
			fs = append(fs,
				numbers(featCount, magnitude(c.counts.Total(), 10), magnitude(word.count, 12), known, 0),
				numbers(featShare, share(c.counts.Total(), word.count), magnitude(word.count, 6), 0, 0),
				numbers(featShare, share(w.inCase(c.counts), word.sameCase), magnitude(word.sameCase, 6), flag(capital > 0), 1))
		}
		if word.class != 0 {
			fs = append(fs, class.Int(tag))
		} else {
			spelled := view(w.lemmaText[l.start:l.end])
			fs = append(fs, endings[0].Int(tag), endings[2].Int(tag),
				featLemmaEnding.Text(ending(spelled, 3)).Int(int(traits.Kin)),
				numbers(featLemmaLength, min(len(spelled), 12), upos, flag(c.Script == 0), capital))
		}
		for slot, g := range c.guessed {
			if c.origins&(fromLexiconGuesser<<slot) != 0 {
				fs = append(fs,
					numbers(featGuess, slot, int(g.chance)/6, known|listed<<2, 0),
					numbers(featGuess, 2+slot, int(g.chance)/16, int(g.group), int(min(g.endingBytes, 7))<<2|capital))
			}
		}
		if c.origins&fromSibling != 0 {
			fs = append(fs, numbers(featSibling, int(c.sibling)/8, known, listed, 0))
		}
		if c.origins&fromHead != 0 {
			fs = append(fs, numbers(featHead, int(min(c.headLetters, 9)), upos, flag(capital > 0), 0))
		}
		w.choice.Add(linear.NoClass, fs...)
	}
	w.choice.Add(linear.NoClass, numbers(featNone, state, capital, 0, 0), numbers(featNone, listed, magnitude(word.all, 12), 0, 1))
}

// pairCounts returns how often the corpus has the form with the lemma and UPOS
// of c, whatever the tag, and how often of that in the form's case.
func (w *Workspace) pairCounts(c *candidate, traits wordform.Traits) (all, sameCase int) {
	for _, item := range w.attested {
		if routeOf(item.Analysis) == c.Route && w.Traits(item.Analysis.Tag()).UPOS == traits.UPOS {
			all += wordform.Counts(item.Value).Total()
			sameCase += w.inCase(wordform.Counts(item.Value))
		}
	}
	return all, sameCase
}

// How a reading fits what a dictionary knows of its lemma, from worst to best.
const (
	lemmaUnknown = iota
	otherUPOS
	otherCasing
	otherKin
	kinUnknown
	sameKin
)

// lexemeFit returns the best fit of c with some lexemes, and the magnitude of
// the lexeme that gives it.
func (w *Workspace) lexemeFit(lexemes span, c *candidate, traits wordform.Traits) (best, magnitude int) {
	for _, item := range w.lexemes[lexemes.start:lexemes.end] {
		fit, other := sameKin, w.Traits(item.Analysis.Tag())
		switch {
		case other.UPOS != traits.UPOS:
			fit = otherUPOS
		case item.Analysis.Casing() != c.Casing:
			fit = otherCasing
		case other.Partial:
			fit = kinUnknown
		case other.Kin != traits.Kin:
			fit = otherKin
		}
		if fit > best {
			best, magnitude = fit, int(item.Value)
		}
	}
	return best, magnitude
}
