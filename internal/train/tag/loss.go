package tag

import (
	"slices"

	"github.com/stemma-nlp/stemma/inference/tag"
	"github.com/stemma-nlp/stemma/internal/kernel"
)

// localWeight is how much the network's own loss counts beside the chain's. It
// teaches the network about the readings that the chain never sees.
const localWeight = 0.5

// A loss holds the memory that comparing one sentence with its tags needs.
type loss struct {
	scores, dScores, odds []float32
	// keep is each word's best right reading.
	keep           []int32
	chain          tag.Chain
	all, rightOnly []float32
}

// compare adds the gradient of a sentence's loss. The sentence's words start at
// row first of the batch.
//
// The loss is minus the logarithm of the summed probability of the right
// readings, so a partly tagged word teaches exactly what is known of it.
func (n *network) compare(e *example, first int) {
	l, bag := &n.loss, n.shape.Bag
	l.scores = slices.Grow(l.scores[:0], len(e.Readings))[:len(e.Readings)]
	for i := range e.Words {
		w, context := &e.Words[i], n.contexts.row(first+i)
		trust := 1 + kernel.Dot(context, n.trust.values)
		if n.hidden[first+i] {
			trust = 0
		}
		for k, r := range e.Of(w) {
			l.scores[int(w.Start)+k] = kernel.Dot(context, n.tagRow(int32(r.Tag))[bag:]) + trust*tag.Prior(r)
		}
	}
	l.local(e)
	n.chainGradient(e)
	for i := range e.Words {
		w, context, dContext := &e.Words[i], n.contexts.row(first+i), n.dContexts.row(first+i)
		var dTrust float32
		for k, r := range e.Of(w) {
			// Most readings are out of the question, and have no gradient to speak of.
			if d := l.dScores[int(w.Start)+k]; d*d > 1e-8 {
				kernel.Axpy(dContext, d, n.tags.row(int32(r.Tag))[bag:])
				kernel.Axpy(n.tags.gradient(int32(r.Tag))[bag:], d, context)
				dTrust += d * tag.Prior(r)
			}
		}
		if dTrust != 0 && !n.hidden[first+i] {
			kernel.Axpy(dContext, dTrust, n.trust.values)
			kernel.Axpy(n.trust.grad, dTrust, context)
		}
	}
}

// local sets dScores to the gradient of each word's own softmax, and sets keep.
func (l *loss) local(e *example) {
	l.odds, l.dScores, l.keep = l.odds[:0], l.dScores[:0], l.keep[:0]
	for _, w := range e.Words {
		best := slices.Max(l.scores[w.Start:w.End])
		for _, score := range l.scores[w.Start:w.End] {
			l.odds = append(l.odds, max(score-best, -40))
		}
	}
	kernel.Exp(l.odds, l.odds)
	for _, w := range e.Words {
		var all, right float32
		keep := int32(-1)
		for r := w.Start; r < w.End; r++ {
			if all += l.odds[r]; e.right[r] {
				if right += l.odds[r]; keep < 0 || l.odds[r] > l.odds[keep] {
					keep = r
				}
			}
		}
		for r := w.Start; r < w.End; r++ {
			d := l.odds[r] / all
			if e.right[r] {
				d -= l.odds[r] / right
			}
			l.dScores = append(l.dScores, localWeight*d)
		}
		l.keep = append(l.keep, keep)
	}
}

// chainGradient adds to dScores and to the gradient of the chain's weights the
// difference between the marginals over all paths and over the right ones.
func (n *network) chainGradient(e *example) {
	l, c := &n.loss, &n.loss.chain
	c.Prune(&e.Lattice, l.scores, l.keep)
	c.Describe(&e.Lattice, n.tagset, e.analyzer, &n.vectorIndex)
	c.Weigh(l.scores, n.chain.values)
	l.all = c.Marginals(l.all)
	for k, node := range c.Nodes {
		if !e.right[node.Reading] {
			c.Potentials[k] = 0
		}
	}
	l.rightOnly = c.Marginals(l.rightOnly)
	kernel.Sub(l.all, l.all, l.rightOnly)
	for k, node := range c.Nodes {
		l.dScores[node.Reading] += l.all[k]
		for _, f := range node.Features {
			n.chain.grad[f] += l.all[k]
		}
	}
	for k, edge := range c.Edges {
		for _, f := range edge {
			n.chain.grad[f] += l.all[len(c.Nodes)+k]
		}
	}
}
