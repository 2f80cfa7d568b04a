package derive

import (
	"math"
	"math/rand/v2"
	"slices"
	"sort"

	"github.com/stemma-nlp/stemma/inference/derive"
	"github.com/stemma-nlp/stemma/inference/lexicon"
)

// Pairs come from dictionaries, so they show neither impossible requests nor
// words that dictionaries lack. The rankers learn those from made-up examples,
// which number these shares of the real ones.
const (
	impossibleShare = 0.25
	coinedShare     = 0.06
	unlistedShare   = 0.06
)

// rareZipf is the frequency below which a word may well be in no dictionary.
const rareZipf = 3

// A sampler draws words of the lexicon.
type sampler struct {
	ids []int
	// upTo holds the running sum of their weights.
	upTo []float64
}

func newSampler(l *lexicon.Lexicon, weight func(lexicon.Entry) float64) sampler {
	var s sampler
	var sum float64
	for id := range l.Words.Len() {
		if w := weight(l.Entry(id)); w > 0 {
			sum += w
			s.ids, s.upTo = append(s.ids, id), append(s.upTo, sum)
		}
	}
	return s
}

func (s sampler) draw(rng *rand.Rand) int {
	return s.ids[sort.SearchFloat64s(s.upTo, rng.Float64()*s.upTo[len(s.upTo)-1])]
}

// impossibleExamples draws listed words that lack the label of a relation's
// roots, common ones more often. It avoids the requests in taken, and adds to it.
func impossibleExamples(real []example, s *derive.Settings, taken map[derive.Request]bool, l *lexicon.Lexicon, rng *rand.Rand) []example {
	counts := make([]float64, len(s.Relations))
	for _, e := range real {
		counts[e.Relation]++
	}
	var made []example
	for relation, label := range s.RootLabels {
		words := newSampler(l, func(e lexicon.Entry) float64 {
			if label == 0 || !e.Listed || e.Labels&label != 0 {
				return 0
			}
			return math.Pow(10, 0.7*float64(e.Zipf))
		})
		for range min(int(impossibleShare*counts[relation]), len(words.ids)) {
			if r := (derive.Request{Root: l.Words.Word(words.draw(rng)), Relation: relation}); !taken[r] {
				taken[r] = true
				made = append(made, example{Request: r})
			}
		}
	}
	return made
}

// coin returns e with the first letters of another root before its words, which
// makes words that no dictionary has. It reports false if they do not all begin alike.
func coin(e example, other string, l *lexicon.Lexicon) (example, bool) {
	letters := []rune(other)
	prefix := string(letters[:min(len(letters), 3)])
	coined := example{Request: derive.Request{Root: prefix + e.Root, Relation: e.Relation}, answers: slices.Clone(e.answers)}
	for i, a := range coined.answers {
		if _, ok := derive.RuleKey(e.Relation, e.Root, a.Word); !ok {
			return e, false
		}
		coined.answers[i].Word = prefix + a.Word
	}
	return coined, len(e.answers) > 0 && !l.Find(coined.Root).Known
}

// An unlister makes an inquiry look as if dictionaries lacked its answers.
type unlister struct {
	lexicon *lexicon.Lexicon
	// rare draws, for each relation, rare words without the label of its derived words.
	rare []sampler
}

func newUnlister(s *derive.Settings, l *lexicon.Lexicon) unlister {
	u := unlister{lexicon: l}
	for _, label := range s.DerivedLabels {
		u.rare = append(u.rare, newSampler(l, func(e lexicon.Entry) float64 {
			if e.Labels&label != 0 || e.Zipf >= rareZipf || e.HasVector {
				return 0
			}
			return 1
		}))
	}
	return u
}

// unlist gives the answers the entries of rare words, or none at all.
func (u unlister) unlist(in *derive.Inquiry, e *example, rng *rand.Rand) {
	rare := u.rare[in.Relation]
	unknown := len(rare.ids) == 0 || rng.IntN(2) == 0
	for i := range in.Candidates {
		if c := &in.Candidates[i]; e.share(c.Word) > 0 {
			var entry lexicon.Entry
			if !unknown {
				entry = u.lexicon.Entry(rare.draw(rng))
			}
			c.Disguise(entry)
		}
	}
	in.Candidates = slices.DeleteFunc(in.Candidates, func(c derive.Candidate) bool { return !c.Proposed() })
}
