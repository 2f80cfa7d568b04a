package tag

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stemma-nlp/stemma/inference/tag"
	"github.com/stemma-nlp/stemma/internal/conllu"
)

func textOf(sentences []conllu.Sentence) (t Text) {
	for i := range sentences {
		t.Add(sentences[i].Forms())
	}
	return t
}

// lossOf works out the loss of n's last batch from the scores and marginals.
func lossOf(n *network) (total float64) {
	first := 0
	for _, e := range n.batch {
		n.compare(e, first)
		first += len(e.Words)
		c := &n.loss.chain
		c.Weigh(n.loss.scores, n.chain.values)
		for i := range e.Words {
			var all, right, rightInChain float64
			for k := n.loss.starts[i]; k < n.loss.starts[i+1]; k++ {
				odds := math.Exp(float64(n.loss.rivalScores[k]))
				if all += odds; n.loss.rivals[k].right {
					right += odds
				}
			}
			// The chance of a right path is that of each word, given those before it.
			marginals := c.Marginals(nil)
			for k := c.Starts[i]; k < c.Starts[i+1]; k++ {
				if e.right[c.Nodes[k].Reading] {
					rightInChain += float64(marginals[k])
				} else {
					c.Potentials[k] = 0
				}
			}
			total -= localWeight*math.Log(right/all) + math.Log(rightInChain)
		}
	}
	return total
}

func TestGradientAgreesWithDifferences(t *testing.T) {
	sentences := toy(40, "bcd", 1)
	for i := range sentences[0].Words {
		sentences[0].Words[i].XPOS, sentences[0].Words[i].Feats = "", ""
	}
	data := Data{Sentences: sentences, Vectors: Describe(nil, textOf(sentences), DefaultVectors)}
	shape := tag.Shape{Bag: 8, Vector: 4, Layers: 2, State: 8, Context: 8}
	s := must(newSession(analyzerOf(sentences), data, shape, 1, nil))
	n, batch := s.network, append(s.full[:3:3], s.partial[0])
	run := func() {
		n.rng = rand.New(rand.NewPCG(7, 7))
		n.gradient(batch)
	}
	parameters := []*parameter{n.features.parameter, n.factors.parameter, n.projection.weights, n.trust, n.chain}
	for _, d := range n.denses() {
		parameters = append(parameters, d.weights, d.bias)
	}
	// Fresh weights leave every unit near the kink of its ReLU, and some parts idle.
	for _, p := range parameters {
		for i := range p.values {
			p.values[i] += float32(0.15 * n.rng.NormFloat64())
		}
		p.transpose()
	}
	run()
	gradients := make([][]float32, len(parameters))
	for i, p := range parameters {
		gradients[i] = slices.Clone(p.grad)
	}
	for i, p := range parameters {
		gradient := gradients[i]
		at := slices.Index(gradient, slices.MaxFunc(gradient, func(a, b float32) int { return cmp.Compare(a*a, b*b) }))
		const step = 2e-3
		lossAt := func(value float32) float64 {
			p.values[at] = value
			run()
			n.tags.forgetUses()
			defer n.tags.forgetUses()
			return lossOf(n)
		}
		value := p.values[at]
		want := (lossAt(value+step) - lossAt(value-step)) / (2 * step)
		p.values[at] = value
		if got := float64(gradient[at]); got == 0 || math.Abs(got-want) > 0.03*math.Abs(want)+0.002 {
			t.Errorf("parameter %d: the gradient is %.5f and differences give %.5f", i, got, want)
		}
	}
}
