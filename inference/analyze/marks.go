package analyze

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/stemma-nlp/stemma/internal/text"
	"github.com/stemma-nlp/stemma/internal/wordform"
)

// Treebanks show too few words with a mark inside for the ranker to learn them:
// they cut tokens at hyphens, and are older than Kolleg*innen. So rules decide.

// unknownWord reports whether the proposed form is a word that no dictionary has.
func (w *Workspace) unknownWord() bool {
	return w.word.shape == wordform.Word && w.word.class == 0 && w.word.all == 0
}

// endingMarks set an ending off from its word. The longer come first.
var endingMarks = [...]string{"/-", "/", "*", ":", "_", "·"}

// cutAtEndingMark cuts a form that is letters, one such mark, and letters.
func cutAtEndingMark(form string) (stem, ending string, ok bool) {
	notLetter := func(r rune) bool { return !unicode.IsLetter(r) }
	notInStem := func(r rune) bool { return notLetter(r) && r != '-' }
	for _, mark := range endingMarks {
		if stem, ending, ok = strings.Cut(form, mark); ok {
			last, _ := utf8.DecodeLastRuneInString(stem)
			return stem, ending, unicode.IsLetter(last) && ending != "" &&
				!strings.ContainsFunc(stem, notInStem) && !strings.ContainsFunc(ending, notLetter)
		}
	}
	return "", "", false
}

// appendUnmarked appends the readings of the word that stem and ending spell
// together. Their lemmas keep the mark if some of the ending is left after it:
// Kolleg*innen has Kolleg*in, and ein*e has ein.
func (w *Workspace) appendUnmarked(dst []Reading, stem, ending string) []Reading {
	start, joined := len(dst), stem+ending
	dst = w.Analyze(dst, joined)
	id, listed := w.Lexicon.Dictionary.Words.Find(text.Key(joined))
	ending, kept := text.Key(ending), dst[:start]
	for _, r := range dst[start:] {
		script := w.Script(r.Script)
		if rest, fits := script.Apply(ending); r.respelled == 0 && (!fits || rest == "" || !script.EndOnly()) {
			if !listed {
				continue
			}
			r.respelled = uint32(id) + 1
		}
		r.Source = max(r.Source, Respelled)
		kept = append(kept, r)
	}
	w.inflectPlurals(kept[start:])
	kept = kept[:start+len(slices.DeleteFunc(kept[start:], func(r Reading) bool { return r.Probability == 0 }))]
	slices.SortStableFunc(kept[start:], func(a, b Reading) int { return cmp.Compare(b.Probability, a.Probability) })
	renumberLemmas(kept[start:])
	return kept
}

// inflectPlurals gives the whole chance of each plural that is guessed to be its
// own lemma to the best other lemma with its tag, as a marked ending inflects.
func (w *Workspace) inflectPlurals(readings []Reading) {
	for i := range readings {
		r := &readings[i]
		if r.Script != 0 || r.Source != Guessed || !strings.Contains(w.Tag(r.Tag).Feats, "Number=Plur") {
			continue
		}
		if j := slices.IndexFunc(readings, func(other Reading) bool { return other.Tag == r.Tag && other.Script != 0 }); j >= 0 {
			readings[j].Probability, r.Probability = readings[j].Probability+r.Probability, 0
		}
	}
}

// doubt is the share of its chance that a reading keeps when the last part of a
// hyphenated word speaks against it.
const doubt = 0.01

// favourLastPart moves the chances in w.scores to the readings that a
// hyphenated word's last part bears out, if that is a known noun, name or
// adjective. Where that part is uninflected, the whole may still be of another
// class, as the adjective long-term is.
func (w *Workspace) favourLastPart() {
	key := view(w.key)
	hyphen := strings.LastIndexByte(key, '-')
	if hyphen <= 0 || hyphen == len(key)-1 {
		return
	}
	letters := utf8.RuneCountInString(key[hyphen+1:])
	if letters < minHeadLetters {
		w.keepUninflected()
		return
	}
	isHead := func(c candidate) bool { return int(c.headLetters) >= letters }
	var favoured float32
	var uninflected, noun bool
	isFavoured := func(c candidate) bool {
		upos := w.Tag(c.Tag).UPOS
		return isHead(c) && (upos == "NOUN" || upos == "PROPN" || upos == "ADJ")
	}
	for i, c := range w.candidates {
		if isFavoured(c) {
			favoured += w.scores[i]
			uninflected, noun = uninflected || c.Script == 0, noun || w.Tag(c.Tag).UPOS == "NOUN"
		}
	}
	if favoured == 0 {
		return
	}
	var freed float32
	for i, c := range w.candidates {
		// A name would have a capital in its last part too.
		upos := w.Tag(c.Tag).UPOS
		otherClass := !noun || upos != "NOUN" && (upos != "PROPN" || w.word.capital > text.Title)
		if isHead(c) || c.respelled != 0 || uninflected && c.Script == 0 && otherClass {
			continue
		}
		freed += float32(w.scores[i] * (1 - doubt))
		w.scores[i] *= doubt
	}
	// A frequent last part has a surer ranking of its own than the whole has.
	w.lastPart = w.Ranked.append(w.lastPart[:0], view(w.form[bytes.LastIndexByte(w.form, '-')+1:]))
	var sum float32
	for i, c := range w.candidates {
		if isFavoured(c) {
			if len(w.lastPart) > 0 {
				w.scores[i] = Floor
			}
			if j := slices.IndexFunc(w.lastPart, func(r Reading) bool { return r.Tag == c.Tag && r.Script == c.Script }); j >= 0 {
				w.scores[i] = w.lastPart[j].Probability
			}
			sum += w.scores[i]
		}
	}
	for i, c := range w.candidates {
		if isFavoured(c) {
			w.scores[i] = w.scores[i] / sum * (favoured + freed)
		}
	}
}

// keepUninflected makes the form the lemma of its guessed tags, for a last part
// that is too short to have a stem and an ending: wi-fi.
func (w *Workspace) keepUninflected() {
	w.scores = w.scores[:len(w.candidates)]
	for i := range len(w.candidates) {
		c := w.candidates[i]
		if c.Source != Guessed || c.Script == 0 || c.Casing == wordform.Spelled {
			continue
		}
		l := w.lemmaOf(Route{Casing: c.Casing})
		if l < 0 {
			continue
		}
		if w.add(c.Tag, l, Guessed, 0); len(w.scores) < len(w.candidates) {
			w.scores = append(w.scores, 0)
		}
		j := slices.IndexFunc(w.candidates, func(other candidate) bool { return other.Tag == c.Tag && int(other.Lemma) == l })
		moved := float32(w.scores[i] * (1 - doubt))
		w.scores[i] -= moved
		w.scores[j] += moved
	}
}
