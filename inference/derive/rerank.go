package derive

import (
	"errors"
	"fmt"
	"math"

	"github.com/stemma-nlp/stemma/internal/text"
	"github.com/stemma-nlp/stemma/morph"
)

// Rerank orders an outside decoder's hypotheses with FREQ, the ranker over
// SEQ's score and corpus frequency. Words keep their spelling.
func (m *Model) Rerank(item morph.RerankItem) ([]morph.Derivation, error) {
	if len(item.Hypotheses) > morph.MaxHypotheses {
		return nil, morph.Refuse(morph.ErrTooLarge, "the item has %d hypotheses; the limit is %d", len(item.Hypotheses), morph.MaxHypotheses)
	}
	in := &Inquiry{seqBest: -math.MaxFloat32}
	for i, h := range item.Hypotheses {
		word, err := text.Word(h.Word)
		if refusal, ok := errors.AsType[*morph.ItemError](err); ok {
			refusal.Message = fmt.Sprintf("hypothesis %d: %s", i+1, refusal.Message)
			return nil, refusal
		}
		if !(h.LogProb <= 0) {
			return nil, morph.Refuse(morph.ErrInvalid, "hypothesis %d: %g is not the logarithm of a probability", i+1, h.LogProb)
		}
		score := max(h.LogProb, -math.MaxFloat32)
		in.Candidates = append(in.Candidates, Candidate{
			Word: word, Entry: m.lexicon.Find(text.Key(word)), Source: morph.SourceSeq, fromSeq: true, seqScore: score,
		})
		in.seqBest = max(in.seqBest, score)
	}
	m.Rank(m.freq, []*Inquiry{in})
	ranked := make([]morph.Derivation, len(in.Candidates))
	for i := range ranked {
		ranked[i] = in.Candidates[i].derivation()
	}
	return ranked, nil
}
