package tokenize

import (
	"github.com/stemma-nlp/stemma/internal/linear"
	"github.com/stemma-nlp/stemma/internal/text"
)

// markTokens sets startsToken, from left to right, and counts the tokens.
func (s *splitter) markTokens() (count int) {
	// quoted is set after an apostrophe that opens a quotation.
	token, first, quoted := 0, 0, false
	for i := range s.atoms {
		a := &s.atoms[i]
		if a.startsSentence {
			first, quoted = i, false
		}
		if a.startsToken = a.startsSentence || !s.mayJoin(i) || s.startsToken(i, token, first, quoted); a.startsToken {
			token = i
			count++
			if a.class == apostrophe || a.key == "‘" {
				quoted = !s.gluedBefore(i).inWord() && s.gluedAt(i+1).inWord()
			}
		}
	}
	return count
}

// mayJoin rules out most places at a glance.
func (s *splitter) mayJoin(i int) bool {
	a, b := &s.atoms[i-1], &s.atoms[i]
	if !b.glued {
		gap := s.text[a.end:b.start]
		return s.Settings.SpacesInTokens && a.class.inWord() && b.class.inWord() && (gap == " " || gap == "\u00A0" || gap == "\u202F")
	}
	whole := func(c class) bool { return c == address || c == emoji }
	return !whole(a.class) && !whole(b.class)
}

// A joint is the coarse facts about a place between two atoms.
type joint struct {
	left, right class
	// beyond is the class on the far side of a mark that touches a word: none,
	// letters or digits.
	beyond class
	// period classifies a period that touches the word before it.
	period ending
	// alike is set for a mark that repeats, and for a period before a small letter.
	alike bool
	// inside is set when left is not the first atom of its token.
	inside bool
	// final is set when right is the period that ends the sentence.
	final, spaced bool
}

func (s *splitter) jointAt(i, token, first int) joint {
	a, b := &s.atoms[i-1], &s.atoms[i]
	j := joint{left: a.class, right: b.class, spaced: !b.glued}
	mark := i
	switch {
	case a.class.inWord() && b.class.inWord():
		return j
	case a.class.inWord():
		j.beyond, j.final = s.gluedAt(i+1), b.class == period && s.endsSentence(i)
	case b.class.inWord():
		mark, j.beyond, j.inside = i-1, s.gluedBefore(i-1), token < i-1
	default:
		j.alike = a.key == b.key
		// The period of "etc.." that belongs to the word starts no ellipsis.
		j.inside = token < i-1 && s.atoms[token].class.inWord()
		return j
	}
	if j.beyond != letters && j.beyond != digits || j.final {
		j.beyond = none
	}
	if s.atoms[mark].class == period && s.gluedBefore(mark) != none {
		j.period = s.periodAt(mark, first)
		if j.period == periodAfterLeading || j.period == periodAfterTrailing {
			j.period = periodAfterPlain
			if s.dottedStart(mark) < mark-1 {
				j.period = periodAfterDotted
			}
		}
		j.alike = s.gluedAt(mark+1) == letters && s.at(mark+1).capitals == text.Lower
	}
	return j
}

// endsSentence reports whether only closing marks follow atom i in its sentence.
func (s *splitter) endsSentence(i int) bool {
	for next := i + 1; next < i+lookBack; next++ {
		a := s.at(next)
		if a.class == none || a.startsSentence {
			return true
		}
		if s.isFootnote(next) {
			next += 2
		} else if !a.class.isQuote() && a.class != closing && a.class != emoji {
			break
		}
	}
	return false
}

func (j joint) situation() Situation {
	flags := bit(j.alike) | bit(j.inside)<<1 | bit(j.final)<<2 | bit(j.spaced)<<3
	return Situation(j.left).with(uint8(j.right)).with(uint8(j.beyond)).with(uint8(j.period)).with(flags)
}

// joins says whether the atoms are one token in most treebanks.
func (j joint) joins() bool {
	switch {
	case j.spaced, j.final:
		return false
	case j.left.inWord() && j.right.inWord():
		return j.left == j.right || !j.left.isUnspaced() && !j.right.isUnspaced()
	case j.left.inWord():
		return j.period.abbreviates() || j.infix(j.left, j.right, j.beyond)
	case j.right.inWord():
		return j.inside && (j.left != period || j.infix(j.beyond, j.left, j.right))
	case j.left == exclamation:
		return j.right == exclamation
	}
	return j.alike && !j.inside && (j.left == period || j.left == apostrophe || j.left >= hyphen)
}

// infix says whether a mark holds what stands on its two sides together.
func (j joint) infix(before, mark, after class) bool {
	switch {
	case after == none:
		return false
	case before == digits && after == digits:
		return mark == period || mark == comma || mark == colon || mark == apostrophe || mark == connector
	case mark == period:
		return j.period == periodAfterDotted || j.alike && j.period != periodAfterPlain && before == letters
	}
	return mark == connector || mark == apostrophe && after == letters
}

// startsToken decides about atom i. The token and the sentence before it start
// at the atoms token and first.
func (s *splitter) startsToken(i, token, first int, quoted bool) bool {
	j := s.jointAt(i, token, first)
	pair := int(j.left)<<8 | int(j.right)
	if j.left.isUnspaced() && j.right.isUnspaced() {
		pair = 0
	}
	q, group := s.pose(StartsToken, i, i+1, j.situation(), !j.joins(), pair<<2|int(bit(j.final))<<1|int(bit(j.spaced)))
	if j.period == periodAfterPlain && j.beyond == none && s.teacher == nil {
		// A treebank's exceptions among known abbreviations are slips.
		return q.Usual
	}
	a, b, c, d := s.word(i-2), s.word(i-1), s.word(i), s.word(i+1)
	shapes, situation := s.shape(i-1).With(s.shape(i)), linear.Feature(q.Situation)
	sofar := linear.Feature(min(i-token, 6))
	s.describe(group,
		b.With(situation), c.With(situation), b.With(c), a.With(b).With(c), b.With(c).With(d),
		a.With(b).With(sofar), c.With(d).With(s.shape(i+1)), a.With(situation), d.With(situation),
		shapes.With(s.shape(i+1)), shapes.With(s.shape(i-2)).With(sofar),
		shapes.With(s.shape(i-3)).With(s.shape(i-2)).With(s.shape(i+1)).With(s.shape(i+2)),
		s.suffix(i-1, 1).With(c).Int(int(bit(quoted))).With(s.shape(i+1)),
		c.With(d).With(s.word(i+2)), linear.Feature(min(len(s.atoms[i-1].key), 8)).With(situation),
	)
	return s.answer(q)
}
