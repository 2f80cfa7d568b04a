package czech

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/stemma-nlp/stemma/internal/linear"
	"github.com/stemma-nlp/stemma/internal/text"
)

const (
	// candidateWords of the frequency list are tried as lemmas.
	candidateWords = 400_000
	// A grown lemma needs minAttested different forms, unless it is an adverb. If
	// it is likely, one of them must be no surer lexeme's; if it is only possible,
	// minAttested of them.
	minAttested      = 3
	likely, possible = 0.6, 0.1
	// A word is a plain spelling of one that is commoner by this much on the Zipf scale.
	plainSpellingGap = 0.3
	// Words that are too rare for the corpus are names more often than those that
	// the judge learned from. Within this doubt about the log-odds they are both.
	rareNameDoubt = 1.5
)

// A lexeme is a hypothesis that was accepted.
type lexeme struct {
	hypothesis
	// spelled is the lemma as the treebank would write it.
	spelled, upos string
	seen          *observation
	// probability is the judge's, for a lexeme that is not seen.
	probability float32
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
	accented := g.accentedZipfs(words)
	for _, word := range words[:min(len(words), candidateWords)] {
		if isPlainWord(word) && len(word) > 2 && !isClosed[word] && accented[word] < g.zipf[word]+plainSpellingGap {
			isCandidate[word] = true
		}
	}
	var grown []lexeme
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
				// A lemma whose forms are spelled otherwise is judged as a new one.
				if best := bestFits(hypotheses, upos, o); len(best) > 0 {
					isKnown = true
					h := hypotheses[likeliest(best, scores)]
					for _, s := range o.spellings() {
						lexemes = append(lexemes, lexeme{hypothesis: h, spelled: s[0], upos: s[1], seen: o})
					}
				}
			}
		}
		best := slices.Index(scores, slices.Max(scores[:len(hypotheses)]))
		h, p := hypotheses[best], 1-scores[len(hypotheses)]
		if forms := h.attested(); !isKnown && p >= possible && (len(forms) >= minAttested || h.paradigm.upos == "ADV") &&
			!slices.ContainsFunc(forms, func(form string) bool { return isClosed[form] }) {
			grown = append(grown, lexeme{hypothesis: h, upos: h.paradigm.upos, probability: p})
		}
	}
	for _, l := range explainAway(lexemes, grown) {
		lexemes = append(lexemes, g.spell(l, names)...)
	}
	return dropNegatives(lexemes)
}

// accentedZipfs returns, for each spelling without diacritics, the frequency of
// the commonest word that has some.
func (g *grower) accentedZipfs(words []string) map[string]float32 {
	zipfs := map[string]float32{}
	for _, word := range words {
		bare := strings.Map(func(r rune) rune {
			if unicode.Is(unicode.Mn, r) {
				return -1
			}
			return r
		}, norm.NFD.String(word))
		if bare != word {
			zipfs[bare] = max(zipfs[bare], g.zipf[word])
		}
	}
	return zipfs
}

// explainAway returns the grown lexemes that account for words which the known
// and the likelier ones do not.
func explainAway(known, grown []lexeme) []lexeme {
	explained := map[string]bool{}
	explain := func(l *lexeme) {
		for _, f := range l.forms {
			explained[f.text] = true
		}
	}
	for i := range known {
		explain(&known[i])
	}
	slices.SortStableFunc(grown, func(a, b lexeme) int { return cmp.Compare(b.probability, a.probability) })
	return slices.DeleteFunc(grown, func(l lexeme) bool {
		own := slices.DeleteFunc(l.attested(), func(form string) bool { return explained[form] })
		if len(own) == 0 || l.probability < likely && (len(own) < minAttested || explained[l.lemma]) {
			return true
		}
		explain(&l)
		return false
	})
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

// spell returns a grown lexeme as a common word, as a name, or as both.
func (g *grower) spell(l lexeme, names linear.Model) (spelled []lexeme) {
	l.spelled, _ = g.rules["lemma"].rewrite(l.lemma)
	name := l
	name.spelled = text.Capitalise(l.spelled)
	if l.upos != "NOUN" {
		if strings.HasPrefix(l.forms[0].tags[0], "AU") && !g.isCommonNoun(&l.hypothesis) {
			return []lexeme{name}
		}
		return []lexeme{l}
	}
	score, doubt := names.Score(g.nameFeatures(&l.hypothesis, true)), float32(0)
	if g.capitalShare(l.attested()...) == 0 {
		doubt = rareNameDoubt
	}
	if score <= doubt/2 {
		spelled = append(spelled, l)
	}
	if name.upos = "PROPN"; score > -doubt {
		spelled = append(spelled, name)
	}
	return spelled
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
