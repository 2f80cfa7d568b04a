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
	unlistedShare   = 0.2
	unlabelledShare = 0.05
	newRootShare    = 0.04
)

// rareZipf is the frequency below which a word may well be in no dictionary.
const rareZipf = 2.5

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

// unlabelledWords draws listed words that lack a label, common ones more often.
func unlabelledWords(l *lexicon.Lexicon, label uint16) sampler {
	return newSampler(l, func(e lexicon.Entry) float64 {
		if label == 0 || !e.Listed || e.Labels&label != 0 {
			return 0
		}
		return math.Pow(10, 0.7*float64(e.Zipf))
	})
}

// impossibleExamples draws words that lack the label of a relation's roots.
// It avoids the requests in taken, and adds to it.
func impossibleExamples(real []example, s *derive.Settings, taken map[derive.Request]bool, l *lexicon.Lexicon, rng *rand.Rand) []example {
	counts := make([]float64, len(s.Relations))
	for _, e := range real {
		counts[e.Relation]++
	}
	var made []example
	for relation, label := range s.RootLabels {
		words := unlabelledWords(l, label)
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

// An unlister makes an inquiry look as if word lists knew less of its words.
type unlister struct {
	lexicon *lexicon.Lexicon
	// For each relation, rare draws rare words without the label of its derived
	// words, and unlabelled draws listed words without that of its roots.
	rare, unlabelled []sampler
	// corpusOnly draws words that no list has.
	corpusOnly sampler
}

func newUnlister(s *derive.Settings, l *lexicon.Lexicon) *unlister {
	u := &unlister{lexicon: l, corpusOnly: newSampler(l, func(e lexicon.Entry) float64 {
		if e.Listed || e.HasVector {
			return 0
		}
		return math.Pow(10, float64(e.Zipf))
	})}
	for relation, label := range s.DerivedLabels {
		u.unlabelled = append(u.unlabelled, unlabelledWords(l, s.RootLabels[relation]))
		u.rare = append(u.rare, newSampler(l, func(e lexicon.Entry) float64 {
			if e.Labels&label != 0 || e.Zipf >= rareZipf || e.HasVector {
				return 0
			}
			return 1
		}))
	}
	return u
}

// unlist changes a share of the inquiries that it is given, and reports whether it did.
func (u *unlister) unlist(in *derive.Inquiry, e *example, rng *rand.Rand) bool {
	root, best := u.lexicon.Find(e.Root), u.lexicon.Find(e.answers[0].Word)
	switch roots := u.unlabelled[in.Relation]; {
	case rng.Float64() < unlabelledShare && len(roots.ids) > 0 && best.Listed:
		// Only an answer that is listed itself can make up for the root's label.
		root.Labels = u.lexicon.Entry(roots.draw(rng)).Labels
		in.DisguiseRoot(root)
		return true
	case rng.Float64() < newRootShare && len(u.corpusOnly.ids) > 0:
		in.DisguiseRoot(u.lexicon.Entry(u.corpusOnly.draw(rng)))
	case best.Zipf < rareZipf && rng.Float64() < unlistedShare:
	case rng.Float64() >= unlistedShare/4:
		return false
	}
	rare := u.rare[in.Relation]
	unknown := len(rare.ids) == 0 || rng.IntN(3) == 0
	for i := range in.Candidates {
		if c := &in.Candidates[i]; e.share(c.Word) > 0 {
			var entry lexicon.Entry
			if !unknown {
				entry = u.lexicon.Entry(rare.draw(rng))
				entry.Zipf = max(entry.Zipf, min(c.Entry.Zipf, 1.5*rareZipf)*rng.Float32())
			}
			c.Disguise(entry)
		}
	}
	in.Candidates = slices.DeleteFunc(in.Candidates, func(c derive.Candidate) bool { return !c.Proposed() })
	// A dictionary may lack a regular word, and hardly one that only it could suggest.
	return slices.ContainsFunc(in.Candidates, func(c derive.Candidate) bool { return c.Word == e.answers[0].Word })
}
