package tag

import (
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/stemma-nlp/stemma/inference/tag"
	"github.com/stemma-nlp/stemma/internal/conllu"
	"github.com/stemma-nlp/stemma/internal/text"
	"github.com/stemma-nlp/stemma/morph"
)

// uncalibrated takes the chain's marginal at its word.
var uncalibrated = tag.Calibration{Weights: tag.Evidence{1: 1}, Rescue: 1}

// IsRight is the event that a reading's probability is the chance of: it has the
// word's tag, and its lemma if that is known.
func IsRight(r morph.Reading, w *conllu.Word) bool {
	return r.UPOS == w.UPOS && r.XPOS == w.XPOS && r.Feats == w.Feats && (w.Lemma == "" || r.Lemma == text.NFC(w.Lemma))
}

// calibrate fits the probabilities of m to the fully tagged words of sentences
// that neither it nor its analyser has seen.
func calibrate(m *tag.Model, sentences []conllu.Sentence) tag.Calibration {
	var evidence []tag.Evidence
	var right []bool
	wrong, rescued := 1, 1
	for _, s := range sentences {
		forms := s.Forms()
		all := m.Evidence(forms)
		for i, readings := range m.Readings(forms) {
			w := &s.Words[i]
			if w.UPOS == "" || w.XPOS == "" && readings[0].XPOS != "" {
				continue
			}
			evidence = append(evidence, all[i])
			at := slices.IndexFunc(readings, func(r morph.Reading) bool { return IsRight(r, w) })
			if right = append(right, at == 0); at != 0 {
				wrong++
			}
			if at > 0 {
				rescued++
			}
		}
	}
	return tag.Calibration{Weights: fitLogistic(evidence, right), Rescue: float32(rescued) / float32(wrong)}
}

// fitLogistic is logistic regression by Newton's method. A penalty on the
// weights keeps them finite when there are few words, or no wrong ones.
func fitLogistic(evidence []tag.Evidence, right []bool) tag.Evidence {
	const size, rounds, penalty = len(tag.Evidence{}), 12, 1.0
	var c tag.Calibration
	for range rounds {
		gradient, hessian, x := mat.NewVecDense(size, nil), mat.NewSymDense(size, nil), mat.NewVecDense(size, nil)
		for i, w := range c.Weights {
			gradient.SetVec(i, penalty*float64(w-uncalibrated.Weights[i]))
			hessian.SetSym(i, i, penalty)
		}
		for k, e := range evidence {
			for i, v := range e {
				x.SetVec(i, float64(v))
			}
			p := float64(c.Probability(e))
			hessian.SymRankOne(hessian, p*(1-p), x)
			if right[k] {
				p--
			}
			gradient.AddScaledVec(gradient, p, x)
		}
		if x.SolveVec(hessian, gradient) != nil {
			return uncalibrated.Weights
		}
		for i := range c.Weights {
			c.Weights[i] -= float32(x.AtVec(i))
		}
	}
	return c.Weights
}
