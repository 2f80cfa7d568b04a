package czech

import (
	"maps"
	"slices"
	"strings"

	"github.com/stemma-nlp/stemma/internal/linear"
	"github.com/stemma-nlp/stemma/internal/wordform"
)

const (
	featBias linear.Feature = iota + 1
	featEnding
	featCell
	featAttested
	featNeighbour
	featPrefix
	featCapitals
)

// probes are endings that tell paradigms apart. How often a word's stem has
// each shows whether the word is a lemma, or a form of some other.
var probes = strings.Fields("a e ě i o u y ý á é í ů ou em ům ám ím ovi ech ích ách ami emi ého ího ové ová at it et ět ovat l t")

// relative puts the frequency of a form beside that of the word. For a form
// that is missing, it says how surprising that is.
func relative(zipf, word float32) int {
	if zipf == 0 {
		return 100 + int(word*2)
	}
	return int(min(max(word-zipf+1.5, 0), 4.5) * 2)
}

// capitalShare says how often a corpus has the forms with a capital: 0 if it
// lacks them, and else by the share and the amount of evidence.
func (g *grower) capitalShare(forms ...string) int {
	lower, capital := 0, 0
	for _, f := range forms {
		lower, capital = lower+g.capitals[f][0], capital+g.capitals[f][1]
	}
	if lower+capital == 0 {
		return 0
	}
	return 1 + 9*capital/(2*(lower+capital)) + 5*min(wordform.Magnitude(lower+capital)/2, 2)
}

// describe fills c with the hypotheses and, last, that word is no lemma.
func (g *grower) describe(c *linear.Choice, word string, hypotheses []hypothesis) {
	c.Reset()
	zipf := g.zipf[word]
	stem, last := lastLetters(word, 1)
	if !strings.Contains("aáeéěiíouůyý", last) {
		stem, last = word, ""
	}
	c.Shared = append(c.Shared, featBias, featCapitals.Int(g.capitalShare(word)))
	for n := 1; n <= 5; n++ {
		_, end := lastLetters(word, n)
		c.Shared = append(c.Shared, featEnding.Text(end))
	}
	for i, probe := range probes {
		if z := g.zipf[stem+probe]; z > 0 && probe != last {
			c.Shared = append(c.Shared, featNeighbour.Text(last).Int(i).Int(relative(z, zipf)/2))
		}
	}
	for _, prefix := range []string{"ne", "nej"} {
		if rest, ok := strings.CutPrefix(word, prefix); ok {
			c.Shared = append(c.Shared, featPrefix.Text(prefix).Int(min(relative(g.zipf[rest], zipf), 100)))
		}
	}
	for i := range hypotheses {
		h := &hypotheses[i]
		c.Add(2+h.paradigm.id, h.features(zipf)...)
	}
	c.Add(0)
}

// features describe how well the forms of h are attested.
func (h *hypothesis) features(zipf float32) (features []linear.Feature) {
	seen, attested := []string{h.lemma}, 0
	for _, f := range h.forms {
		if slices.Contains(seen, f.text) {
			continue
		}
		seen = append(seen, f.text)
		level := relative(f.zipf, zipf)
		features = append(features,
			featCell.Int(h.paradigm.id).Int(f.place).Int(level/2),
			featCell.Text(f.tags[0][:2]).Text(f.tags[0][3:5]).Int(level))
		if f.zipf > 0 {
			attested++
		}
	}
	return append(features, featAttested.Text(h.paradigm.upos).Int(8*attested/len(seen)).Int(int(zipf*2)))
}

// attested returns the different forms of h that the frequency list has.
func (h *hypothesis) attested() (forms []string) {
	for _, f := range h.forms {
		if f.zipf > 0 && !slices.Contains(forms, f.text) {
			forms = append(forms, f.text)
		}
	}
	return forms
}

// nameFeatures describe a noun for the decision whether it is a name.
func (g *grower) nameFeatures(h *hypothesis, useCorpus bool) []linear.Feature {
	share := 0
	if useCorpus {
		share = g.capitalShare(h.attested()...)
	}
	features := append(h.features(g.zipf[h.lemma]), featBias.Int(h.paradigm.id), featCapitals.Int(share))
	for n := 2; n <= 4; n++ {
		_, end := lastLetters(h.lemma, n)
		features = append(features, featEnding.Text(end).Int(h.paradigm.id))
	}
	return features
}

const judgeEpochs = 3

// trainJudges learns which hypothesis is right, and which nouns are names, from
// the lemmas that the treebank and UniMorph have and the words that they have
// only as forms.
func (g *grower) trainJudges() (paradigms, names linear.Model) {
	isWord := map[string]bool{}
	for form := range g.formCounts {
		isWord[form] = true
	}
	for key := range g.lexemes {
		isWord[key.lemma] = true
	}
	var choices []linear.Choice
	var rights [][]int
	var nouns [][]linear.Feature
	var isName []bool
	for _, word := range slices.Sorted(maps.Keys(isWord)) {
		if g.zipf[word] == 0 || !isPlainWord(word) {
			continue
		}
		hypotheses := g.hypotheses(word)
		var right []int
		isLemma := false
		for _, upos := range openClasses {
			o := g.lexemes[lexemeKey{word, upos}]
			if o == nil {
				continue
			}
			best := bestFits(hypotheses, upos, o)
			right, isLemma = append(right, best...), true
			if spelled := o.spellings(); upos == "NOUN" && len(best) > 0 && len(best) <= 2 && len(spelled) == 1 {
				nouns = append(nouns, g.nameFeatures(&hypotheses[best[0]], len(nouns)%3 > 0))
				isName = append(isName, spelled[0][1] == "PROPN")
			}
		}
		if !isLemma {
			right = []int{len(hypotheses)}
		}
		if len(right) > 0 && len(hypotheses) > 0 {
			var c linear.Choice
			g.describe(&c, word, hypotheses)
			choices, rights = append(choices, c), append(rights, right)
		}
	}
	config := linear.Config{Bits: 20, Rate: 0.1, Damping: 0.3}
	paradigmTrainer, nameTrainer := linear.NewTrainer(config), linear.NewTrainer(config)
	for _, i := range linear.Shuffled(len(choices), judgeEpochs, 1) {
		paradigmTrainer.Learn(&choices[i], rights[i]...)
	}
	for _, i := range linear.Shuffled(len(nouns), judgeEpochs, 1) {
		nameTrainer.LearnBinary(nouns[i], isName[i])
	}
	return paradigmTrainer.Model(), nameTrainer.Model()
}

// spellings returns the lemma's spellings with their UPOS, but not those that
// are too rare beside the others to trust.
func (o *observation) spellings() [][2]string {
	most := slices.Max(slices.Collect(maps.Values(o.tokens)))
	all := slices.SortedFunc(maps.Keys(o.tokens), func(a, b [2]string) int { return slices.Compare(a[:], b[:]) })
	return slices.DeleteFunc(all, func(s [2]string) bool { return 20*o.tokens[s] < most })
}
