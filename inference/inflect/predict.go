package inflect

import (
	"cmp"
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
	// secondOpinions is how many of the script model's forms the character model scores.
	secondOpinions = 6
)

var charLimits = charmodel.Limits{Top: 8, Margin: 9, Depth: 9}

// CharTags returns what the character model is told of a tag.
func CharTags(t *tagset.Tag) []string {
	tags := []string{t.UPOS}
	for _, f := range t.Features {
		tags = append(tags, f.Name+"="+f.Value)
	}
	if len(t.Features) == 0 && t.XPOS != "" {
		tags = append(tags, t.XPOS)
	}
	return tags
}

// predict offers the models' forms of w.word for a tag, which share weight.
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
		if p < negligible {
			continue
		}
		source := morph.SourceRules
		if i >= scripted {
			source = morph.SourceSeq
		}
		w.offer(strings.Clone(w.search.Candidates[i].Form), tag, source, float32(weight*p))
	}
}

// scoreWithChars adds the character model's forms to the candidates, and scores
// them all by a weighted mean of the two models' log-probabilities.
func (w *workspace) scoreWithChars(tag *tagset.Tag) {
	query := charmodel.Query{Word: w.key, Tags: CharTags(tag)}
	logProbs := map[int]float32{}
	for _, output := range w.Chars.Search([]charmodel.Query{query}, charLimits)[0] {
		if output.Word != "" {
			logProbs[w.search.Add(output.Word)] = output.LogProb
		}
	}
	w.scores = w.Scripts.Weights.Scores(w.scores[:0], w.search.Choice())
	order := make([]int, len(w.scores))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(w.scores[b], w.scores[a]) })
	order = slices.DeleteFunc(order[:min(len(order), secondOpinions)], func(i int) bool { _, scored := logProbs[i]; return scored })
	queries := make([]charmodel.Query, len(order))
	for k, i := range order {
		query.Target = w.search.Candidates[i].Form
		queries[k] = query
	}
	for k, logProb := range w.Chars.Score(queries) {
		logProbs[order[k]] = logProb
	}
	for i := range w.scores {
		logProb, scored := logProbs[i]
		if !scored {
			logProb = charmodel.Floor
		}
		w.scores[i] = float32((1-w.Settings.CharWeight)*w.scores[i]) + float32(w.Settings.CharWeight*logProb)
	}
}
