package tag

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/stemma-nlp/stemma/internal/conllu"
	"github.com/stemma-nlp/stemma/internal/text"
)

// A span is a range of bytes in a layout's text.
type span struct{ start, end int }

// A word has the span of its token.
type word struct {
	*conllu.Word
	span
	inMultiword bool
}

// A layout places sentences, tokens and words in their text, less its white space.
type layout struct {
	text              []byte
	sentences, tokens []span
	words             []word
	// lines holds the first line of each sentence.
	lines []int
}

func layOut(sentences []conllu.Sentence) *layout {
	l := &layout{}
	for i := range sentences {
		start := len(l.text)
		for t := range sentences[i].Tokens() {
			token := span{start: len(l.text)}
			for _, r := range t.Form {
				if !text.IsSpace(r) {
					l.text = utf8.AppendRune(l.text, r)
				}
			}
			token.end = len(l.text)
			l.tokens = append(l.tokens, token)
			for k := range t.Words {
				l.words = append(l.words, word{&t.Words[k], token, len(t.Words) > 1})
			}
		}
		l.sentences, l.lines = append(l.sentences, span{start, len(l.text)}), append(l.lines, sentences[i].Line)
	}
	return l
}

func sameText(gold, system *layout) error {
	at := 0
	for at < min(len(gold.text), len(system.text)) && gold.text[at] == system.text[at] {
		at++
	}
	if at == max(len(gold.text), len(system.text)) {
		return nil
	}
	return fmt.Errorf("the texts differ: the gold data %s, and the system's output %s", gold.describe(at), system.describe(at))
}

func (l *layout) describe(at int) string {
	i := slices.IndexFunc(l.sentences, func(s span) bool { return at < s.end })
	if i < 0 {
		return "ends"
	}
	for at > 0 && !utf8.RuneStart(l.text[at]) {
		at--
	}
	return fmt.Sprintf("has %.20q in the sentence at line %d", l.text[at:], l.lines[i])
}

func compareSpans(gold, system []span) Count {
	c := Count{Gold: len(gold), System: len(system)}
	for len(gold) > 0 && len(system) > 0 {
		g, s := gold[0], system[0]
		c.add(g == s)
		if g.start <= s.start {
			gold = gold[1:]
		}
		if s.start <= g.start {
			system = system[1:]
		}
	}
	return c
}

// align pairs the words that have the same span. Around multiword tokens,
// whose words have no spans of their own, it pairs them by their forms.
func align(gold, system []word, pair func(gold, system *conllu.Word)) {
	for len(gold) > 0 && len(system) > 0 {
		g, s := gold[0], system[0]
		switch {
		case g.inMultiword || s.inMultiword:
			end := s.end
			if g.inMultiword {
				end = g.end
			}
			// A plain word that starts before the multiword token stays out.
			if !s.inMultiword && s.start < g.start {
				system = system[1:]
			} else if !g.inMultiword && g.start < s.start {
				gold = gold[1:]
			}
			goldWords, systemWords := overlap(gold, system, end)
			alignForms(gold[:goldWords], system[:systemWords], pair)
			gold, system = gold[goldWords:], system[systemWords:]
		case g.span == s.span:
			pair(g.Word, s.Word)
			gold, system = gold[1:], system[1:]
		case g.start <= s.start:
			gold = gold[1:]
		default:
			system = system[1:]
		}
	}
}

// overlap counts the words of each side up to end, which it moves on to the end
// of every multiword token that it meets.
func overlap(gold, system []word, end int) (g, s int) {
	within := func(words []word) bool {
		return len(words) > 0 && (words[0].end <= end || words[0].inMultiword && words[0].start < end)
	}
	for within(gold[g:]) || within(system[s:]) {
		var w word
		if g < len(gold) && (s == len(system) || gold[g].start <= system[s].start) {
			w, g = gold[g], g+1
		} else {
			w, s = system[s], s+1
		}
		if w.inMultiword {
			end = max(end, w.end)
		}
	}
	return g, s
}

// alignForms pairs a longest common subsequence of forms, in any letter case.
func alignForms(gold, system []word, pair func(gold, system *conllu.Word)) {
	// common[g][s] is the length of that for gold[g:] and system[s:].
	common := make([][]int, len(gold)+1)
	common[len(gold)] = make([]int, len(system)+1)
	for g := range slices.Backward(gold) {
		common[g] = make([]int, len(system)+1)
		for s := range slices.Backward(system) {
			common[g][s] = max(common[g+1][s], common[g][s+1])
			if strings.EqualFold(gold[g].Form, system[s].Form) {
				common[g][s] = common[g+1][s+1] + 1
			}
		}
	}
	for g, s := 0, 0; g < len(gold) && s < len(system); {
		switch {
		case strings.EqualFold(gold[g].Form, system[s].Form):
			pair(gold[g].Word, system[s].Word)
			g, s = g+1, s+1
		case common[g][s] == common[g+1][s]:
			g++
		default:
			s++
		}
	}
}
