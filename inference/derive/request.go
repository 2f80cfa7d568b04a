package derive

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/stemma-nlp/stemma/internal/text"
	"github.com/stemma-nlp/stemma/morph"
)

// Request checks an item. It returns the root as the caller spelled it, or a
// *morph.ItemError.
func (m *Model) Request(item morph.DeriveItem) (r Request, spelling string, err error) {
	if spelling, err = text.Word(item.Word); err != nil {
		return r, "", err
	}
	if r.Relation, err = m.relation(item.Relation); err != nil {
		return r, "", err
	}
	r.Root = text.Key(spelling)
	return r, spelling, m.checkLetters(spelling)
}

func (m *Model) relation(name morph.Relation) (int, error) {
	trimmed := strings.TrimSpace(string(name))
	for i, known := range m.Relations {
		if strings.EqualFold(trimmed, string(known)) {
			return i, nil
		}
	}
	if trimmed == "" {
		return 0, morph.Refuse(morph.ErrInvalid, "no relation is given: choose %s", text.Choices(m.Relations))
	}
	return 0, morph.Refuse(morph.ErrInvalid, "unknown relation %.40q: choose %s", name, text.Choices(m.Relations))
}

// wordSigns may stand inside a word: hyphens, apostrophes, the Catalan dot, and the joiners of Persian and Indic scripts.
const wordSigns = "-‐‑'’·\u200c\u200d"

func (m *Model) checkLetters(word string) error {
	letters := 0
	for _, r := range word {
		switch {
		case unicode.IsLetter(r):
			letters++
			if latin := r < utf8.RuneSelf; (!latin || !m.latin) && !unicode.In(r, m.scripts...) {
				return morph.Refuse(morph.ErrInvalid, "the word has the %s letter %q, and this language is written in %s",
					text.Script(r), r, text.Choices(m.Scripts))
			}
		case !unicode.IsMark(r) && !unicode.IsDigit(r) && !strings.ContainsRune(wordSigns, r):
			return morph.Refuse(morph.ErrInvalid, "the word has %q in it; give one word at a time", r)
		}
	}
	if letters == 0 {
		return morph.Refuse(morph.ErrInvalid, "the word has no letters")
	}
	return nil
}
