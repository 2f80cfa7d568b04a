package tokenize

import (
	"slices"
	"strings"

	"github.com/stemma-nlp/stemma/inference/tokenize"
)

// A lesson is a paragraph with its right answers.
type lesson struct {
	text string
	// marks has a bit for each tokenize.Subject that is true of the token that
	// starts at a byte of text.
	marks []uint8
	// weight is how many times the lesson counts.
	weight int
}

func (l lesson) answer(q tokenize.Question) bool { return l.marks[q.Bytes.Start]>>q.Subject&1 == 1 }

const (
	// paragraphSentences bounds the paragraphs of a treebank that marks none.
	paragraphSentences = 100
	// One paragraph in shoutedEvery is taught in capitals as well.
	shoutedEvery = 10
	// exampleWeight lets one example among the hints settle a situation that
	// the treebank lacks.
	exampleWeight = 3
)

func newLessons(sentences []sentence, examples [][]sentence) []lesson {
	var lessons []lesson
	asIs := func(form string) string { return form }
	for paragraphs := 0; len(sentences) > 0; paragraphs++ {
		n := 1
		for n < min(len(sentences), paragraphSentences) && !sentences[n].startsParagraph {
			n++
		}
		lessons = append(lessons, newLesson(sentences[:n], asIs, 1))
		if paragraphs%shoutedEvery == shoutedEvery-1 {
			lessons = append(lessons, newLesson(sentences[:n], strings.ToUpper, 1))
		}
		sentences = sentences[n:]
	}
	for _, example := range examples {
		lessons = append(lessons, newLesson(example, asIs, exampleWeight))
	}
	return lessons
}

func newLesson(paragraph []sentence, spell func(string) string, weight int) lesson {
	var b strings.Builder
	var marks []uint8
	for _, s := range paragraph {
		for i, t := range s.tokens {
			start := b.Len()
			b.WriteString(spell(t.form))
			if t.spaceAfter {
				b.WriteByte(' ')
			}
			marks = slices.Grow(marks, b.Len()-start)[:b.Len()]
			marks[start] = 1 << tokenize.StartsToken
			if i == 0 {
				marks[start] |= 1 << tokenize.StartsSentence
			}
			if t.words != nil {
				marks[start] |= 1 << tokenize.IsMultiword
			}
		}
	}
	return lesson{b.String(), marks, weight}
}
