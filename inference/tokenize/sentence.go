package tokenize

import (
	"math/bits"
	"unicode"
	"unicode/utf8"

	"github.com/stemma-nlp/stemma/internal/linear"
	"github.com/stemma-nlp/stemma/internal/text"
)

// A beginning is what comes after a place where a sentence may start. Saved
// models depend on the order.
type beginning uint8

const (
	beginsSmall   beginning = iota
	beginsOpener            // a capitalised word that usually starts a sentence
	beginsCapital           // any other, such as a name
	beginsCaseless
	beginsDigit
	beginsSymbol
	beginsNothing // a mark or emoji that belongs to what came before
)

// A progress describes the sentence so far.
type progress struct {
	// first is its first atom.
	first    int
	brackets int
	quoted   bool
}

func (p *progress) pass(a *atom) {
	switch a.class {
	case opening:
		p.brackets++
	case closing:
		p.brackets = max(p.brackets-1, 0)
	case quote:
		p.quoted = !p.quoted
	default:
	}
}

// markSentences sets startsSentence, from left to right.
func (s *splitter) markSentences() {
	s.markLineEnds()
	var p progress
	for i := 1; i < len(s.atoms); i++ {
		p.pass(&s.atoms[i-1])
		if s.mayStartSentence(i) && s.startsSentence(i, p) {
			s.atoms[i].startsSentence, p = true, progress{first: i}
		}
	}
}

// mayStartSentence rules out most places at a glance.
func (s *splitter) mayStartSentence(i int) bool {
	a, before := &s.atoms[i], s.atoms[i-1].class
	small := a.class == letters && a.capitals == text.Lower && startsSmall(a.key)
	if !a.glued {
		return !small || before > digits && before != comma
	}
	if before.isQuote() || before == closing {
		before = s.gluedBefore(i - 1)
	}
	return before == fullStop || before.terminal() && a.class == letters && !small
}

func startsSmall(key string) bool {
	r, _ := utf8.DecodeRuneInString(key)
	return unicode.IsLower(r)
}

func (s *splitter) startsSentence(i int, p progress) bool {
	end, last := s.endingBefore(i, p.first)
	begin, next, opens := s.beginningAt(i, p)
	a, enclosed := &s.atoms[i], last < i-1
	rule := sentenceRule(end, begin)
	if a.glued && end != afterFullStop {
		// A space is missing in "the end.The", and not in "System.Out".
		forgotten := a.capitals == text.Title && s.at(last-1).capitals == text.Lower
		rule = forgotten && begin == beginsOpener && (end == periodAfterWord || end == afterExclamation)
	}
	// Who starts one sentence with a small letter is likely to start the next so.
	careless := begin == beginsSmall && s.atoms[p.first].class == letters && s.atoms[p.first].capitals == text.Lower
	situation := Situation(end).with(uint8(begin)).with(bit(a.glued) | bit(enclosed)<<1 | bit(rule)<<2 | bit(careless)<<3)
	q, group := s.pose(StartsSentence, i, i+1, situation, rule, int(end)<<1|int(bit(a.glued)))

	word := last
	for word > max(p.first, last-lookBack) && s.atoms[word].class > address {
		word--
	}
	closes := s.Words.usage(s.atoms[word].key).Closes
	left, right := s.word(word), s.word(next)
	length, nextShape := linear.Feature(bits.Len(uint(i-p.first))), s.shape(next).Int(int(opens))
	s.describe(group,
		left, right, s.word(word-1).With(left), left.With(right), right.With(s.word(next+1)),
		left.With(nextShape), right.With(s.shape(next)).With(s.shape(word)), right.Int(int(closes)),
		nextShape.Int(int(closes)), nextShape.With(s.shape(next+1)), nextShape.With(s.word(next+1)),
		s.shape(word).With(s.shape(word-1)).With(nextShape), s.suffix(word, 2).Int(min(len(s.atoms[word].key), 6)),
		s.word(i-1).With(s.shape(i)).With(s.shape(i-1)), s.word(i).With(s.word(i-1)),
		length.Int(int(begin)).Int(int(bit(p.first == 0))), s.word(p.first).With(length).Int(int(begin)),
		s.shape(p.first).Int(int(begin)), s.word(word-1), s.shape(next).With(s.shape(next+1)).With(s.shape(next+2)),
		linear.Feature(min(p.brackets, 1)).Int(int(bit(p.quoted))).Int(int(begin)).Int(int(bit(enclosed))),
		linear.Feature(bits.Len(uint(min(len(s.atoms)-i, 16)))).Int(int(begin)),
	)
	return s.answer(q) || a.afterLineEnd && lineEndRule(end, begin, closes)
}

// beginningAt classifies the atoms from i on. It looks past opening marks, and
// returns the atom that it judged and how often that opens a sentence.
func (s *splitter) beginningAt(i int, p progress) (b beginning, next int, opens Level) {
	a := &s.atoms[i]
	closesQuote := a.class.isQuote() && (i+1 == len(s.atoms) || p.quoted && !s.gluedAt(i+1).inWord())
	if closesQuote || a.class == closing || emoji <= a.class && a.class <= semicolon {
		return beginsNothing, i, 0
	}
	for next = i; next < i+lookBack; next++ {
		if c := s.at(next).class; !c.isQuote() && c != opening && c != dash && c != hyphen {
			break
		}
	}
	switch a = s.at(next); {
	case a.class == digits:
		return beginsDigit, next, 0
	case !a.class.inWord():
		return beginsSymbol, next, 0
	case a.capitals == text.Lower && startsSmall(a.key):
		return beginsSmall, next, 0
	case a.capitals == text.Lower:
		return beginsCaseless, next, 0
	}
	opens = s.Words.usage(a.key).Opens
	if initial := isLetter(a) && s.gluedAt(next+1) == period; opens >= Often && !initial {
		return beginsOpener, next, opens
	}
	return beginsCapital, next, opens
}

// sentenceRule says whether white space between end and begin separates two
// sentences in most languages.
func sentenceRule(end ending, begin beginning) bool {
	switch {
	case begin == beginsNothing:
		return false
	case end == afterFullStop:
		return true
	case end == periodAfterWord, end == periodAfterOther, end == afterExclamation:
		return begin != beginsSmall
	case end == periodAfterUnknown, end == periodAfterTrailing:
		return begin == beginsOpener || begin == beginsCapital || begin == beginsCaseless
	case end == periodAfterLeading, end == periodAfterLabel:
		return false
	}
	return end <= afterEmoji && begin == beginsOpener
}

// lineEndRule says whether a line that was ended on purpose ends its sentence,
// as a heading or an item of a list does. Closes is that of its last word.
func lineEndRule(end ending, begin beginning, closes Level) bool {
	return begin != beginsSmall && begin != beginsNothing &&
		end != afterComma && end != periodAfterLeading && end != periodAfterLabel && (end != afterWord || closes != Never)
}
