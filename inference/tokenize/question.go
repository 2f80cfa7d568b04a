package tokenize

import (
	"slices"

	"github.com/stemma-nlp/stemma/internal/linear"
	"github.com/stemma-nlp/stemma/morph"
)

// A Subject is what a question asks.
type Subject uint8

// The subjects of questions.
const (
	StartsSentence Subject = iota + 1
	StartsToken
	IsMultiword
)

// A Situation is a subject and the coarse facts that its rule looks at. Saved
// models depend on how these are numbered.
type Situation uint64

func (s Situation) with(fact uint8) Situation { return s<<8 | Situation(fact) }

func bit(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}

// A Question is one decision about the text.
type Question struct {
	Subject Subject
	// Bytes is the atom, or for IsMultiword the token, that is asked about.
	Bytes     morph.Span
	Situation Situation
	// Rule is the answer in most languages, and Usual that of this model.
	Rule, Usual bool
}

// A Teacher knows the right answer to a question. The features are those that
// Model.Exceptions scores; they are valid only during the call.
type Teacher func(q Question, features []linear.Feature) bool

// pose starts a question about atoms[first:end]. It returns the feature that
// each of the question's own must start from, which keeps what was learned in
// one group of situations from leaking into another.
func (s *splitter) pose(subject Subject, first, end int, situation Situation, rule bool, group int) (Question, linear.Feature) {
	situation = situation.with(uint8(subject))
	_, reversed := slices.BinarySearch(s.Reversed, situation)
	q := Question{
		Subject: subject, Situation: situation, Rule: rule, Usual: rule != reversed,
		Bytes: morph.Span{Start: s.atoms[first].start, End: s.atoms[end-1].end},
	}
	// Every question has the first feature, which so learns that exceptions are rare.
	s.features = append(s.features[:0], 0, linear.Feature(subject).Int(int(situation)))
	return q, linear.Feature(subject).Int(group).Int(int(bit(q.Usual)))
}

// describe adds facts to the question that was posed last. Each is told from
// the others by its place.
func (s *splitter) describe(group linear.Feature, facts ...linear.Feature) {
	for _, fact := range facts {
		s.features = append(s.features, (group + linear.Feature(len(s.features))).With(fact))
	}
}

// answer departs from the usual answer when the odds are for an exception.
func (s *splitter) answer(q Question) bool {
	if s.teacher != nil {
		return s.teacher(q, s.features)
	}
	return q.Usual != (s.Exceptions.Score(s.features) > 0)
}

// word is the fact of how atom i is spelled. All numbers of one length are alike.
func (s *splitter) word(i int) linear.Feature {
	a := s.at(i)
	if a.class == digits && len(a.key) > 1 || a.class == address {
		return s.shape(i)
	}
	const enough = 32
	return linear.Feature(0).Text(a.key[:min(len(a.key), enough)])
}

// shape is the fact of atom i's class, capitals and size, and of the gap before it.
func (s *splitter) shape(i int) linear.Feature {
	a := s.at(i)
	size := min(len(a.key), 2)
	if a.class == digits {
		size = min(len(a.key), 5)
	}
	return linear.Feature(a.class)<<12 | linear.Feature(a.capitals)<<8 | linear.Feature(size)<<4 | linear.Feature(bit(a.glued))
}

// suffix is the fact of atom i's last n bytes.
func (s *splitter) suffix(i, n int) linear.Feature {
	key := s.at(i).key
	return linear.Feature(0).Text(key[max(len(key)-n, 0):])
}
