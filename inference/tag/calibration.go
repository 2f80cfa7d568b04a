package tag

import (
	"github.com/stemma-nlp/stemma/inference/analyze"
	"github.com/stemma-nlp/stemma/internal/linear"
)

// Evidence is what is known of the chance that a chosen reading is right.
type Evidence [6]float32

// A Calibration turns the chain's opinion, which takes for granted that one of
// the readings is right, into the chance that lemma and tag are.
type Calibration struct {
	// Weights give the log-odds from the Evidence.
	Weights Evidence
	// Rescue is the share of wrong choices for which another reading is right.
	Rescue float32
}

// evidenceOf describes a reading by its marginal, by the lead of the network's
// best reading over its second, and by what the analyser says of it.
func evidenceOf(r analyze.Reading, marginal, lead float32) Evidence {
	const margin, maxLead = 1e-3, 12
	return Evidence{
		1,
		roughLog(marginal+margin) - roughLog(max(1-marginal, 0)+margin),
		min(lead, maxLead),
		Prior(r),
		float32(count(r.Source == analyze.Listed)),
		float32(count(!r.Source.InDictionary())),
	}
}

// Probability returns the chance that a reading with this evidence is right.
func (c *Calibration) Probability(e Evidence) float32 {
	var logOdds float32
	for i, w := range c.Weights {
		logOdds += float32(w * e[i])
	}
	return linear.Sigmoid(logOdds)
}
