package derive

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stemma-nlp/stemma/inference/lexicon"
	"github.com/stemma-nlp/stemma/internal/flat"
	"github.com/stemma-nlp/stemma/internal/text"
	"github.com/stemma-nlp/stemma/internal/trie"
	"github.com/stemma-nlp/stemma/morph"
)

const (
	// ruleBreak divides what a rule cuts from what it adds. UTF-8 never has this byte.
	ruleBreak = 0xFF
	// minStem is the fewest bytes that a rule leaves of a root.
	minStem = 2
	// maxRuleCandidates bounds the work for a short root, which many words begin with.
	maxRuleCandidates = 10
	// TailOutcome is the one outcome in the table of derived words' endings.
	TailOutcome = 0
)

// RuleKey returns the suffix replacement that turns root into derived, and
// false if the two share too little for one.
func RuleKey(relation int, root, derived string) (string, bool) {
	stem := text.SharedPrefix(root, derived)
	key := append(AppendEnding(nil, relation, root, len(root)-stem), ruleBreak)
	return string(key) + derived[stem:], stem >= minStem
}

// Rules are suffix replacements, numbered by the trie of their RuleKeys.
type Rules struct {
	Keys trie.Trie
	// byRoot estimates each rule from the root's ending, and byTail estimates
	// any candidate from its own.
	byRoot, byTail endings
	// guesses lists, for each ending of byRoot, the rules to try whether or
	// not they give a known word.
	guesses flat.Lists[uint32]
}

func readRules(r *flat.Reader) Rules {
	return Rules{Keys: trie.Read(r), byRoot: readEndings(r), byTail: readEndings(r), guesses: flat.GetLists[uint32](r)}
}

// A Match is a rule that turns a root into a known word.
type Match struct {
	Rule uint32
	// ID is the word's number in the lexicon, and Word its spelling, which is
	// valid only during the call that is given the match.
	ID   int
	Word []byte
}

// Match calls found for each rule that turns root into a word of the lexicon.
// It walks the two tries together, so rules that lead nowhere cost nothing.
// It spells words in buffer, and returns it for reuse.
func (rules *Rules) Match(l *lexicon.Lexicon, relation int, root string, buffer []byte, found func(Match)) []byte {
	stems := make([]trie.State, 1, 32)
	stems[0] = l.Words.Root()
	for i := range len(root) {
		next, ok := l.Words.Step(stems[i], root[i])
		if !ok {
			break
		}
		stems = append(stems, next)
	}
	m := matcher{rules: &rules.Keys, words: &l.Words, word: buffer, found: found}
	cut, ok := rules.Keys.Step(rules.Keys.Root(), byte(relation))
	for stem := len(root); ok && stem >= minStem; stem-- {
		if added, complete := rules.Keys.Step(cut, ruleBreak); complete && stem < len(stems) {
			m.word = append(m.word[:0], root[:stem]...)
			m.extend(added, stems[stem])
		}
		cut, ok = rules.Keys.Step(cut, root[stem-1])
	}
	return m.word
}

type matcher struct {
	rules, words *trie.Trie
	word         []byte
	found        func(Match)
}

func (m *matcher) extend(rule, word trie.State) {
	if id, ok := m.rules.ID(rule); ok {
		if wordID, ok := m.words.ID(word); ok {
			m.found(Match{Rule: uint32(id), ID: wordID, Word: m.word})
		}
	}
	for b, longer := range m.words.Next(word) {
		if next, ok := m.rules.Step(rule, b); ok {
			m.word = append(m.word, b)
			m.extend(next, longer)
			m.word = m.word[:len(m.word)-1]
		}
	}
}

// propose adds the known words that the rules lead to, and the likeliest rules' guesses.
func (rules *Rules) propose(l *lexicon.Lexicon, in *Inquiry, buffer []byte) []byte {
	in.endings = rules.byRoot.path(in.Relation, in.Root)
	ids := make([]uint32, 0, 32)
	buffer = rules.Match(l, in.Relation, in.Root, buffer, func(m Match) {
		c := Candidate{Word: string(m.Word), Entry: l.Entry(m.ID), Source: morph.SourceRules}
		c.rule, c.hasRule = rules.byRoot.estimate(&in.endings, m.Rule)
		in.Candidates, ids = append(in.Candidates, c), append(ids, m.Rule)
	})
	if in.endings.length > 0 {
		for _, rule := range rules.guesses.At(int(in.endings.ids[in.endings.length-1])) {
			if i := slices.Index(ids, rule); i >= 0 {
				in.Candidates[i].guessed = true
				continue
			}
			buffer = rules.Keys.AppendWord(buffer[:0], int(rule))
			if stem, added, ok := apply(buffer, in.Root); ok {
				c := Candidate{Word: stem + string(added), Source: morph.SourceRules, guessed: true}
				c.rule, c.hasRule = rules.byRoot.estimate(&in.endings, rule)
				in.Candidates = append(in.Candidates, c)
			}
		}
	}
	if len(in.Candidates) > maxRuleCandidates {
		slices.SortStableFunc(in.Candidates, func(a, b Candidate) int { return cmp.Compare(b.rule.LogProb, a.rule.LogProb) })
		in.Candidates = in.Candidates[:maxRuleCandidates]
	}
	for i := range in.Candidates {
		rules.estimateTail(in, &in.Candidates[i])
	}
	return buffer
}

// apply returns what the rule with this key keeps of root and what it adds.
func apply(key []byte, root string) (stem string, added []byte, ok bool) {
	for i := 1; i < len(key) && len(root) >= minStem; i++ {
		if key[i] == ruleBreak {
			return root, key[i+1:], true
		}
		if root[len(root)-1] != key[i] {
			break
		}
		root = root[:len(root)-1]
	}
	return "", nil, false
}

func (rules *Rules) estimateTail(in *Inquiry, c *Candidate) {
	path := rules.byTail.path(in.Relation, c.Word)
	c.tail, _ = rules.byTail.estimate(&path, TailOutcome)
}

// score gives the rules' evidence to a candidate that another model proposed.
func (rules *Rules) score(in *Inquiry, c *Candidate) {
	rules.estimateTail(in, c)
	if c.Entry.Known {
		return
	}
	if key, ok := RuleKey(in.Relation, in.Root, c.Word); ok {
		if rule, ok := rules.Keys.Find(key); ok {
			c.rule, c.hasRule = rules.byRoot.estimate(&in.endings, uint32(rule))
		}
	}
}

// RuleEnding returns the AppendEnding key of what a rule cuts.
func RuleEnding(key string) string { return key[:strings.IndexByte(key, ruleBreak)] }
