package tag

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/stemma-nlp/stemma/internal/kernel"
	"github.com/stemma-nlp/stemma/internal/text"
	"github.com/stemma-nlp/stemma/internal/train"
	"github.com/stemma-nlp/stemma/internal/vectorfile"
)

// DefaultVectors is the usual limit of Describe. Each word takes about 40 bytes
// of the pack.
const DefaultVectors = 120_000

// A word's neighbour is counted as itself if it is among the commonest words,
// else by its ending if that is among the commonest, else as any other.
const (
	neighbourWords   = 80
	neighbourEndings = 47
	neighbourKinds   = neighbourWords + neighbourEndings + 1
	// A profile has the kinds to the left, those to the right, and the patterns
	// of capitals inside a sentence.
	profileWidth = 2*neighbourKinds + int(text.Mixed) + 1
	// minTextCount is how often the text must have a word that has no vector.
	minTextCount = 2
	// These scales give the parts of a profile about the weight of a given vector.
	neighbourScale, capitalsScale = 8, 4
)

// A Text is raw text that has been cut into words. The zero value is empty.
type Text struct {
	// forms are the different forms, and numbers finds one among them.
	forms   []string
	numbers map[string]int32
	// words are the numbers of all forms in order, with a stop around each sentence.
	words []int32
	// starts has the place in words of each sentence.
	starts []int
}

// stop is the number of the form that stands between sentences.
const stop = 0

// Add appends a sentence.
func (t *Text) Add(forms []string) {
	if len(forms) == 0 {
		return
	}
	if t.numbers == nil {
		t.forms, t.numbers, t.words = []string{stop: ""}, map[string]int32{}, []int32{stop}
	}
	t.starts = append(t.starts, len(t.words))
	for _, form := range forms {
		number, ok := t.numbers[form]
		if !ok {
			form, number = strings.Clone(form), int32(len(t.forms))
			t.numbers[form], t.forms = number, append(t.forms, form)
		}
		t.words = append(t.words, number)
	}
	t.words = append(t.words, stop)
}

// Describe returns what is known, apart from any treebank, of the commonest
// words up to a limit: each one's given vector, and its profile in the text.
// Word vectors tell much about topic; a word's immediate neighbours and its
// capitals tell more about its grammar. given may be nil, and t empty.
func Describe(given *vectorfile.Vectors, t Text, limit int) *vectorfile.Vectors {
	given = cmp.Or(given, &vectorfile.Vectors{})
	formCounts, keys, counts := make([]int, len(t.forms)), make([]string, len(t.forms)), map[string]int{}
	for _, number := range t.words {
		formCounts[number]++
	}
	for number, form := range t.forms {
		keys[number] = text.Key(form)
		counts[keys[number]] += formCounts[number]
	}
	ranked := train.Commonest(counts, len(counts))

	// The two lists are both by frequency, and take turns.
	out, rows := &vectorfile.Vectors{Dim: max(given.Dim, 1)}, map[string]int{}
	admit := func(key string) {
		if _, ok := rows[key]; !ok && len(rows) < limit {
			rows[key], out.Words = len(rows), append(out.Words, key)
		}
	}
	for i := range max(len(given.Words), len(ranked)) {
		if i < len(given.Words) {
			admit(given.Words[i])
		}
		if i < len(ranked) && counts[ranked[i]] >= minTextCount {
			admit(ranked[i])
		}
	}
	if len(t.words) > 0 {
		out.Dim = given.Dim + profileWidth
	}
	out.Data = make([]float32, len(out.Words)*out.Dim)
	copyCentred(out, rows, given)
	if len(t.words) > 0 {
		writeProfiles(out, rows, t, keys, neighbourKindsOf(ranked))
	}
	return out
}

// copyCentred starts each row with its word's given vector, less the mean and
// scaled so that each value varies by about 1.
func copyCentred(out *vectorfile.Vectors, rows map[string]int, given *vectorfile.Vectors) {
	mean := make([]float32, given.Dim)
	for i := range given.Words {
		kernel.Axpy(mean, 1/float32(len(given.Words)), given.Row(i))
	}
	for i, key := range given.Words {
		if row, ok := rows[key]; ok {
			vector := out.Row(row)[:given.Dim]
			kernel.Sub(vector, given.Row(i), mean)
			kernel.Scale(vector, float32(math.Sqrt(float64(given.Dim))), vector)
		}
	}
}

// neighbourKindsOf gives a kind to each key of a list by frequency.
func neighbourKindsOf(ranked []string) map[string]int {
	ending := func(key string) string {
		if r, _ := utf8.DecodeLastRuneInString(key); unicode.IsNumber(r) {
			return "0"
		}
		runes := []rune(key)
		return string(runes[max(len(runes)-2, 0):])
	}
	kinds, counts := make(map[string]int, len(ranked)), map[string]int{}
	for i, key := range ranked {
		if kinds[key] = i; i >= neighbourWords {
			counts[ending(key)]++
		}
	}
	endings := train.Commonest(counts, neighbourEndings)
	for _, key := range ranked[min(neighbourWords, len(ranked)):] {
		kinds[key] = neighbourWords + 1 + slices.Index(endings, ending(key))
	}
	return kinds
}

// writeProfiles ends each row with its word's profile. keys has the key of each
// form of t.
func writeProfiles(out *vectorfile.Vectors, rows map[string]int, t Text, keys []string, kinds map[string]int) {
	type form struct {
		// profile is nil for a form that keeps no vector.
		profile  []float32
		kind     int
		capitals text.Case
		// goesOn says that a capital after this form is not there to open a sentence.
		goesOn bool
	}
	forms := make([]form, len(keys))
	for number, key := range keys {
		r, _ := utf8.DecodeRuneInString(key)
		forms[number] = form{kind: kinds[key], capitals: text.CaseOf(t.forms[number]), goesOn: unicode.IsLetter(r) || r == ','}
		if row, ok := rows[key]; ok {
			forms[number].profile = out.Row(row)[out.Dim-profileWidth:]
		}
	}
	for i, number := range t.words[1:] {
		left, right := &forms[t.words[i]], &forms[number]
		if left.profile != nil {
			left.profile[neighbourKinds+right.kind]++
		}
		if right.profile != nil {
			right.profile[left.kind]++
			if left.goesOn {
				right.profile[2*neighbourKinds+int(right.capitals)]++
			}
		}
	}
	for i := range out.Words {
		profile := out.Row(i)[out.Dim-profileWidth:]
		toRootShares(profile[:neighbourKinds], neighbourScale)
		toRootShares(profile[neighbourKinds:2*neighbourKinds], neighbourScale)
		toRootShares(profile[2*neighbourKinds:], capitalsScale)
	}
}

// toRootShares replaces counts by the square roots of their shares, which are
// smaller when there are few counts to go by.
func toRootShares(counts []float32, scale float32) {
	total := float32(2)
	for _, c := range counts {
		total += c
	}
	for i, c := range counts {
		counts[i] = scale * float32(math.Sqrt(float64(c/total)))
	}
}
