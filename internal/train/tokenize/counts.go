package tokenize

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/stemma-nlp/stemma/internal/text"
)

// A tally counts where a word stands.
type tally struct {
	all int
	// opening and inner count it with a capital, at and after the start of a sentence.
	opening, inner int
	// closing counts it as the last word of a sentence.
	closing int
	// dotted counts it before a period. Of those, continued has a small letter
	// or a comma next, numbered a digit, and final nothing.
	dotted, continued, numbered, final int
	// followers count the capitalised words after that period.
	followers map[*tally]int
	// abbreviated counts the treebank's tokens that hold the period, inside a sentence.
	abbreviated int
}

// wordCounts are tallies by key, of a treebank and a corpus together.
type wordCounts struct {
	tallies map[string]*tally
	total   int
}

func (c *wordCounts) of(word string) *tally {
	key := text.Key(word)
	t := c.tallies[key]
	if t == nil {
		t = &tally{}
		c.tallies[strings.Clone(key)] = t
	}
	return t
}

func countWords(sentences []sentence, corpus iter.Seq[string]) *wordCounts {
	c := &wordCounts{tallies: map[string]*tally{}}
	for _, s := range sentences {
		c.addSentence(s)
	}
	if corpus != nil {
		for paragraph := range corpus {
			c.addParagraph(paragraph)
		}
	}
	return c
}

func notLetter(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) }

// isWord allows the periods of "e.g".
func isWord(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool { return r != '.' && notLetter(r) })
}

func (c *wordCounts) add(word string, opens, inside bool) *tally {
	t := c.of(word)
	t.all++
	c.total++
	if text.CaseOf(word) != text.Lower {
		if opens {
			t.opening++
		} else if inside {
			t.inner++
		}
	}
	return t
}

func (c *wordCounts) addSentence(s sentence) {
	var last *tally
	first := true
	for i, token := range s.tokens {
		word := strings.TrimRight(token.form, ".")
		if !isWord(word) {
			if strings.ContainsFunc(word, unicode.IsDigit) {
				first, last = false, nil
			}
			continue
		}
		last, first = c.add(word, first, true), false
		// The period is in the token or, as Czech has it, the next one.
		period := i
		if word == token.form && !token.spaceAfter && i+1 < len(s.tokens) && s.tokens[i+1].form == "." {
			period++
		}
		if strings.HasSuffix(s.tokens[period].form, ".") && period+1 < len(s.tokens) && (period == i || isWord(s.tokens[period+1].form)) {
			last.abbreviated++
		}
	}
	if last != nil {
		last.closing++
	}
}

// addParagraph counts raw text, in which only some sentence ends are sure:
// those after a word too long to be an abbreviation.
func (c *wordCounts) addParagraph(paragraph string) {
	const longWord = 6
	var dotted *tally
	opens, inside := true, false
	for field := range strings.FieldsSeq(paragraph) {
		rest := strings.TrimLeftFunc(field, unicode.IsPunct)
		word := strings.TrimRightFunc(rest, unicode.IsPunct)
		marks := rest[len(word):]
		var t *tally
		if isWord(word) {
			t = c.add(word, opens, inside && rest == field)
		}
		if dotted != nil {
			dotted.follow(word, t)
		}
		dotted = nil
		stops := strings.ContainsAny(marks, ".!?")
		opens, inside = stops && t != nil && utf8.RuneCountInString(word) >= longWord, word != "" && (marks == "" || marks == ",")
		if t == nil || !stops {
			continue
		}
		t.closing++
		if marks[0] == '.' && !strings.HasPrefix(marks, "..") {
			t.dotted++
			if strings.ContainsAny(marks, ",;:") {
				t.continued++
			} else if marks == "." {
				dotted = t
			}
		}
	}
	if dotted != nil {
		dotted.final++
	}
}

// follow counts the word after t's period. Its tally is nil unless it is letters.
func (t *tally) follow(word string, next *tally) {
	switch r, _ := utf8.DecodeRuneInString(word); {
	case unicode.IsLower(r):
		t.continued++
	case unicode.IsDigit(r):
		t.numbered++
	case next != nil:
		if t.followers == nil {
			t.followers = map[*tally]int{}
		}
		t.followers[next]++
	}
}
