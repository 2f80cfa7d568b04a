package czech

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/stemma-nlp/stemma/internal/linear"
	"github.com/stemma-nlp/stemma/internal/text"
)

const (
	// candidateWords of the frequency list are tried as lemmas.
	candidateWords = 400_000
	// A grown lemma needs minProbability, and minAttested different forms unless
	// it is an adverb.
	minProbability = 0.6
	minAttested    = 3
	// Words that are too rare for the corpus are names more often than those that
	// the judge learned from; this is added to their log-odds.
	rareNameBias = 1.5
)

// A lexeme is a hypothesis that was accepted.
type lexeme struct {
	hypothesis
	// spelled is the lemma as the treebank would write it.
	spelled, upos string
	seen          *observation
}

// frequency returns how often a billion words have a middling form of the
// lexeme, as its commonest is often shared with another word.
func (l *lexeme) frequency() int {
	var zipfs []float32
	for i, f := range l.forms {
		if !slices.ContainsFunc(l.forms[:i], func(g form) bool { return g.text == f.text }) {
			zipfs = append(zipfs, f.zipf)
		}
	}
	slices.Sort(zipfs)
	return int(math.Pow(10, float64(zipfs[len(zipfs)*2/3])))
}

// grow returns the lexemes of the open classes: all that the treebank and
// UniMorph have, and those of the frequency list that the judges accept.
func (g *grower) grow(words []string, isClosed map[string]bool) (lexemes []lexeme) {
	paradigms, names := g.trainJudges()
	isCandidate := map[string]bool{}
	for key := range g.lexemes {
		isCandidate[key.lemma] = true
	}
	for _, word := range words[:min(len(words), candidateWords)] {
		if isPlainWord(word) && len(word) > 2 && !isClosed[word] {
			isCandidate[word] = true
		}
	}
	var choice linear.Choice
	var scores []float32
	for _, word := range slices.Sorted(maps.Keys(isCandidate)) {
		hypotheses := g.hypotheses(word)
		if len(hypotheses) == 0 {
			continue
		}
		g.describe(&choice, word, hypotheses)
		scores = paradigms.Scores(scores[:0], &choice)
		linear.Softmax(scores)
		isKnown := false
		for _, upos := range openClasses {
			if o := g.lexemes[lexemeKey{word, upos}]; o != nil {
				isKnown = true
				if best := bestFits(hypotheses, upos, o); len(best) > 0 {
					h := hypotheses[likeliest(best, scores)]
					for _, s := range o.spellings() {
						lexemes = append(lexemes, lexeme{h, s[0], s[1], o})
					}
				}
			}
		}
		if !isKnown {
			lexemes = append(lexemes, g.judge(hypotheses, scores, names)...)
		}
	}
	return dropNegatives(lexemes)
}

func likeliest(indices []int, scores []float32) int {
	best := indices[0]
	for _, i := range indices {
		if scores[i] > scores[best] {
			best = i
		}
	}
	return best
}

// judge returns the lexeme of a word that only the frequency list has, if it
// is a lemma.
func (g *grower) judge(hypotheses []hypothesis, scores []float32, names linear.Model) []lexeme {
	best := slices.Index(scores, slices.Max(scores[:len(hypotheses)]))
	h := &hypotheses[best]
	l := lexeme{hypothesis: *h, spelled: h.lemma, upos: h.paradigm.upos}
	if 1-scores[len(hypotheses)] < minProbability || len(h.attested()) < minAttested && l.upos != "ADV" {
		return nil
	}
	l.spelled, _ = g.rules["lemma"].rewrite(l.spelled)
	switch {
	case l.upos == "NOUN" && g.isName(h, names):
		l.spelled, l.upos = text.Capitalise(l.spelled), "PROPN"
	case strings.HasPrefix(h.forms[0].tags[0], "AU") && !g.isCommonNoun(h):
		l.spelled = text.Capitalise(l.spelled)
	}
	return []lexeme{l}
}

func (g *grower) isName(h *hypothesis, names linear.Model) bool {
	score := names.Score(g.nameFeatures(h, true))
	if g.capitalShare(h.attested()...) == 0 {
		score += rareNameBias
	}
	return score > 0
}

// dropNegatives drops the grown lexemes that are another one with ne- or nej-.
func dropNegatives(lexemes []lexeme) []lexeme {
	isLexeme := map[lexemeKey]bool{}
	for _, l := range lexemes {
		isLexeme[lexemeKey{l.lemma, l.upos}] = true
	}
	return slices.DeleteFunc(lexemes, func(l lexeme) bool {
		positive, negative := strings.CutPrefix(l.lemma, "ne")
		return negative && l.paradigm.upos != "NOUN" && !l.seen.inTreebank() &&
			(isLexeme[lexemeKey{positive, l.upos}] || strings.HasPrefix(positive, "j") && strings.HasSuffix(positive, "ší"))
	})
}

// isCommonNoun reports whether the corpus mostly has a possessive in lower case.
func (g *grower) isCommonNoun(h *hypothesis) bool {
	share := g.capitalShare(h.attested()...)
	return share > 0 && (share-1)%5 < 2
}
