package tag

import (
	"slices"

	"github.com/stemma-nlp/stemma/inference/tag"
)

// weights returns the network as it serves.
func (n *network) weights() *tag.Weights {
	w := &tag.Weights{Shape: n.shape, Chain: slices.Clone(n.chain.values)}
	var arrays []*parameter
	for _, d := range n.denses() {
		arrays = append(arrays, d.weights, d.bias)
	}
	arrays = append(arrays, n.trust)
	w.Network.Each(n.shape, func(array *[]float32, _, _ int) { *array, arrays = slices.Clone(arrays[0].values), arrays[1:] })

	// Serving looks up no affixes for a word that has a row of its own.
	features := matrix{slices.Clone(n.features.values), n.shape.Bag}
	for i, key := range n.vocabulary.keys {
		if key == "" {
			continue
		}
		for _, f := range tag.AppendAffixes(nil, key) {
			if row, ok := n.vocabulary.Find(f); ok {
				add(features.row(i), n.features.row(row))
			}
		}
	}
	vectors := make([]float32, len(n.vectors.Words)*n.shape.Vector)
	n.projection.forward(vectors, n.vectors.Data)
	w.Features = tag.Table{Index: n.vocabulary.Index, Rows: tag.NewRows(features.data, n.shape.Bag)}
	w.Vectors = tag.Table{Index: n.vectorIndex, Rows: tag.NewRows(vectors, n.shape.Vector)}
	w.Factors = tag.Table{Index: n.factorIndex, Rows: tag.NewRows(n.factors.values, n.factors.columns)}
	return w
}
