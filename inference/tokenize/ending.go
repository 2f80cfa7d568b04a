package tokenize

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/stemma-nlp/stemma/internal/text"
)

// An ending is what comes before a place where a sentence may start. Saved
// models depend on the order.
type ending uint8

const (
	// A period is told apart by what it follows.
	periodAfterWord    ending = iota + 1
	periodAfterUnknown        // a word that is not in the table, and may be an abbreviation
	periodAfterLeading
	periodAfterPlain
	periodAfterTrailing
	periodAfterInitial
	periodAfterDotted  // U.S., s.r.o.
	periodAfterOrdinal // a number small enough to be one
	periodAfterLabel   // a number or letter that opens the sentence
	periodAfterOther
	afterEllipsis
	afterExclamation
	afterFullStop
	afterEmoji
	afterColon
	afterComma
	afterWord
	afterOther
)

func (e ending) abbreviates() bool { return periodAfterLeading <= e && e <= periodAfterDotted }

// lookBack bounds every search over atoms, which keeps time linear.
const lookBack = 12

// endingBefore classifies the atoms before i, in the sentence that starts at
// first. It looks past closing marks, footnotes and emoji, and returns the
// atom that it judged.
func (s *splitter) endingBefore(i, first int) (e ending, last int) {
	last = i - 1
	sawEmoji := false
	for last > max(first, i-lookBack) {
		c := s.atoms[last].class
		if !c.isQuote() && c != closing && c != emoji {
			break
		}
		sawEmoji = sawEmoji || c == emoji
		if last-3 > first && s.isFootnote(last-2) {
			last -= 2
		}
		last--
	}
	switch c := s.atoms[last].class; {
	case c == period:
		return s.periodAt(last, first), last
	case c == ellipsis:
		return afterEllipsis, last
	case c == exclamation:
		return afterExclamation, last
	case c == fullStop:
		return afterFullStop, last
	case sawEmoji:
		return afterEmoji, last
	case c == colon || c == semicolon:
		return afterColon, last
	case c == comma:
		return afterComma, last
	case c <= address:
		return afterWord, last
	}
	return afterOther, last
}

// isFootnote reports whether something like "[12]" is glued on at atom i.
func (s *splitter) isFootnote(i int) bool {
	return s.at(i).key == "[" && s.at(i).glued && s.gluedAt(i+1).inWord() && s.gluedAt(i+2) == closing
}

// periodAt classifies the period at atom i, in the sentence that starts at first.
func (s *splitter) periodAt(i, first int) ending {
	word, before := s.at(i-1), s.gluedBefore(i)
	if word.class == period {
		// The two periods of "etc.." are no ellipsis.
		two := before == period && s.gluedAt(i+1) != period
		if two && s.gluedBefore(i-1) == letters && s.periodAfterLetters(i-1).abbreviates() {
			return periodAfterOther
		}
		return afterEllipsis
	}
	if before != letters && before != digits {
		return periodAfterOther
	}
	start := s.dottedStart(i)
	roman := word.capitals == text.Upper && strings.Trim(word.key, "ivx") == ""
	numeral := (word.class == digits || roman) && len(word.key) <= 3
	// The letter of "a. Item", but not of "z. B." or "s. note".
	listLetter := start == i-1 && isLetter(word) && word.capitals == text.Lower && s.at(i+1).capitals != text.Lower && s.gluedAt(i+2) != period
	// The month of "3.10." is an ordinal, and the end of "1,5" or "9:30" is none.
	month := start < i-1 && len(word.key) <= 2
	continues := slices.Contains([]class{comma, period, colon, letters}, s.gluedBefore(i-1))
	switch {
	case start == first && (numeral || listLetter):
		return periodAfterLabel
	case numeral && (month || !continues):
		return periodAfterOrdinal
	case word.class == digits:
		return periodAfterOther
	}
	return s.periodAfterLetters(i)
}

// periodAfterLetters classifies the period at atom i, which is glued to letters.
func (s *splitter) periodAfterLetters(i int) ending {
	word, next := s.at(i-1), s.at(i+1)
	start, key := s.dottedStart(i), word.key
	if start < i-1 {
		key = text.Key(s.text[s.atoms[start].start:word.end])
	}
	usage := s.Words.usage(key)
	if usage.Abbreviation == NoAbbreviation {
		usage.Abbreviation = s.Words.compoundAbbreviation(key)
	}
	if usage.OnlyCapitalised && s.atoms[start].capitals == text.Lower {
		usage.Abbreviation = NoAbbreviation
	}
	// The s of "it's" and of "1990s" is no abbreviation.
	if before := s.gluedBefore(start); before == digits && isLetter(word) || before == apostrophe && s.gluedBefore(start-1).inWord() {
		return periodAfterWord
	}
	goesOn := next.class == digits || next.class == comma || next.class == letters && next.capitals == text.Lower && word.capitals != text.Lower
	switch {
	case usage.Abbreviation == Leading:
		return periodAfterLeading
	case usage.Abbreviation == Trailing:
		return periodAfterTrailing
	case start < i-1, isShort(word) && isShort(next) && next.glued:
		return periodAfterDotted
	case isLetter(word):
		return periodAfterInitial
	case usage.Abbreviation == Plain, usage.Abbreviation == Ambiguous && goesOn:
		return periodAfterPlain
	case usage.Opens == 0:
		return periodAfterUnknown
	}
	return periodAfterWord
}

// dottedStart returns the first atom of "U.S" or "2.1" before the period at atom i.
func (s *splitter) dottedStart(i int) int {
	start := i - 1
	for start > i-lookBack && s.gluedBefore(start) == period && s.gluedBefore(start-1) == s.atoms[start].class &&
		(s.atoms[start].class == digits || isShort(&s.atoms[start]) && isShort(&s.atoms[start-2])) {
		start -= 2
	}
	return start
}

func isLetter(a *atom) bool {
	_, width := utf8.DecodeRuneInString(a.key)
	return a.class == letters && width == len(a.key)
}

// isShort reports whether a is one or two letters.
func isShort(a *atom) bool {
	return a.class == letters && len(a.key) <= 2*utf8.UTFMax && utf8.RuneCountInString(a.key) <= 2
}
