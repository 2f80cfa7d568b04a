package inflect

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/stemma-nlp/stemma/inference/inflect/tagset"
	"github.com/stemma-nlp/stemma/internal/charmodel"
	"github.com/stemma-nlp/stemma/internal/linear"
	"github.com/stemma-nlp/stemma/morph"
)

const (
	// negligible is the probability below which a predicted form is dropped.
	negligible = 0.001
	// secondOpinions is how many of the script model's forms the character models score.
	secondOpinions = 6
	// The weights of each character model's score and of the script model's, which
	// knows less when the lemma has no other forms. They were tuned on the
	// development sets of SIGMORPHON 2017.
	charWeight, scriptWeight, loneScriptWeight = 0.28, 0.6, 0.3
	// leastLogProb keeps a character model from vetoing an irregular form.
	leastLogProb = -12
)

// predict offers the models' forms of w.word for a tag, which share weight. In
// an exceptional cell it offers only forms that people write.
func (w *workspace) predict(tag *tagset.Tag, weight float32) {
	w.search.Start(w.Scripts, &w.word, &tag.Cell, "")
	scripted := len(w.search.Candidates)
	if w.Chars != nil {
		w.scoreWithChars(tag)
	} else if w.scores = append(w.scores[:0], 0)[:min(scripted, 1)]; scripted > 1 {
		w.scores = w.Scripts.Weights.Scores(w.scores[:0], w.search.Choice())
	}
	linear.Softmax(w.scores)
	for i, p := range w.scores {
		c := &w.search.Candidates[i]
		if p < negligible || w.Exceptional(tag) && (!c.SeenInCell() || c.Form != w.key && w.Scripts.Frequencies.Zipf(c.Form) == 0) {
			continue
		}
		source := morph.SourceRules
		if i >= scripted {
			source = morph.SourceSeq
		}
		w.offer(strings.Clone(c.Form), tag, source, float32(weight*p), false)
	}
}

// scoreWithChars adds the character models' forms to the candidates. It gives
// those and the script model's best a weighted sum of all three models' scores.
func (w *workspace) scoreWithChars(tag *tagset.Tag) {
	query := CharQuery(w.key, tag)
	var finalists []int
	for _, form := range w.Chars.Propose([]charmodel.Query{query})[0] {
		finalists = append(finalists, w.search.Add(form))
	}
	scripts := w.Scripts.Weights.Scores(nil, w.search.Choice())
	order := make([]int, len(scripts))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scripts[b], scripts[a]) })
	finalists = append(finalists, order[:min(len(order), secondOpinions)]...)
	slices.Sort(finalists)
	finalists = slices.Compact(finalists)

	w.scores = append(w.scores[:0], slices.Repeat([]float32{-math.MaxFloat32 / 2}, len(scripts))...)
	weight := float32(scriptWeight)
	if len(w.word.Forms) == 0 {
		weight = loneScriptWeight
	}
	queries := make([]charmodel.Query, len(finalists))
	for k, i := range finalists {
		query.Target = w.search.Candidates[i].Form
		queries[k], w.scores[i] = query, float32(weight*scripts[i])
	}
	for m, model := range w.Chars {
		for k, logProb := range model.Score(Directed(m, queries)) {
			w.scores[finalists[k]] += float32(charWeight * max(logProb, leastLogProb))
		}
	}
}
