package tag

import (
	"math/rand/v2"
	"slices"

	"github.com/stemma-nlp/stemma/inference/analyze"
	"github.com/stemma-nlp/stemma/inference/tag"
	"github.com/stemma-nlp/stemma/internal/kernel"
	"github.com/stemma-nlp/stemma/internal/train/grad"
	"github.com/stemma-nlp/stemma/internal/vectorfile"
)

// Training leaves parts of its input out at random, or the network would learn
// the treebank by heart. These are the chances.
const (
	// dropValues is for single values of vectors, inputs and recurrent states.
	dropValues = 0.3
	// dropWord is for all that is known of a word, dropTags for its possible tags
	// and dropVector for its vector.
	dropWord, dropTags, dropVector = 0.08, 0.1, 0.1
	// dropRowCount is the count at which a word loses its own row half of the time.
	dropRowCount = 4
)

const (
	// rowSpread is the standard deviation of a table's first values.
	rowSpread = 0.05
	// chainRate slows the chain's learning, as four weights add up to each edge's.
	chainRate = 0.5
)

// A network is the tagger as it learns: tag.Weights in full precision, with
// what one batch's gradient needs.
type network struct {
	shape tag.Shape
	rng   *rand.Rand

	vocabulary  *vocabulary
	vectors     *vectorfile.Vectors
	vectorIndex tag.Index
	factorIndex tag.Index
	tagFactors  [][]int32
	tagset      *tag.Tagset

	features, factors *table
	// tags holds the sums of factors for the tags of one batch.
	tags *table
	// projection shortens a word vector to what tagging needs of it.
	projection   dense
	grus         []*gru
	context      dense
	trust, chain *parameter

	batch     []*example
	timetable timetable
	decoys    []uint16
	// terms are the rows that were summed into each word's input.
	terms []term
	// hidden marks the words of the batch that are to be told from context alone.
	hidden                 []bool
	fullVectors, projected matrix
	// layers has the input and then each recurrent layer's states.
	layers, dLayers              []matrix
	vectorDropout                *dropout
	dropouts                     []*dropout
	joined, contexts             matrix
	dJoined, dContexts, dPreRelu matrix
	loss                         loss
}

// A term is a row of a table, as it counted in a word's input.
type term struct {
	table  *table
	word   int
	row    int32
	weight float32
}

func newNetwork(shape tag.Shape, a *analyze.Analyzer, words *vocabulary, vectors *vectorfile.Vectors, vectorIndex tag.Index, rng *rand.Rand) *network {
	n := &network{shape: shape, rng: rng, vocabulary: words, vectors: vectors, vectorIndex: vectorIndex, tagset: tag.NewTagset(a)}
	n.factorIndex, n.tagFactors = factorsOf(a, n.tagset.Len())
	n.features = newTable(words.Len(), shape.Bag, rowSpread, rng)
	n.factors = newTable(n.factorIndex.Len(), shape.Bag+shape.Context, rowSpread, rng)
	n.tags = newTable(n.tagset.Len(), shape.Bag+shape.Context, 0, rng)
	n.projection = newDense(vectors.Dim, shape.Vector, rng)
	for i := range 2 * shape.Layers {
		n.grus = append(n.grus, newGRU(shape.LayerInput(i/2), shape.State, i%2, rng))
	}
	n.context = newDense(shape.Joined(), shape.Context, rng)
	n.trust, n.chain = newParameter(1, shape.Context, 0, rng), newParameter(1, tag.ChainSlots, 0, rng)
	n.layers, n.dLayers = make([]matrix, shape.Layers+1), make([]matrix, shape.Layers+1)
	n.vectorDropout = newDropout(dropValues, vectors.Dim, rng)
	for range n.layers {
		n.dropouts = append(n.dropouts, newDropout(dropValues, shape.Joined(), rng))
	}
	return n
}

// denses lists the dense layers in the order of tag.Network.Each.
func (n *network) denses() []dense {
	var layers []dense
	for _, g := range n.grus {
		layers = append(layers, g.input, g.recurrent)
	}
	return append(layers, n.context)
}

// tagRow returns the sum of a tag's factors.
func (n *network) tagRow(id int32) []float32 {
	row := n.tags.row(id)
	if n.tags.use(id) {
		clear(row)
		for _, factor := range n.tagFactors[id] {
			add(row, n.factors.row(factor))
		}
	}
	return row
}

// gradient adds the gradient of a batch's loss to the parameters'. It
// reorders the batch.
func (n *network) gradient(batch []*example) {
	slices.SortStableFunc(batch, func(a, b *example) int { return len(b.Words) - len(a.Words) })
	lengths := make([]int, len(batch))
	for i, e := range batch {
		lengths[i] = len(e.Words)
	}
	n.batch = batch
	n.timetable.set(lengths)
	words := len(n.timetable.words[0])
	n.embed(words)
	n.encode(words)
	n.drawDecoys(words)
	n.dContexts.reset(words, n.shape.Context)
	first := 0
	for _, e := range batch {
		n.compare(e, first)
		first += len(e.Words)
	}
	n.encodeBackward(words)
	n.embedBackward(words)
}

// embed makes each word's input, leaving parts of it out at random.
func (n *network) embed(words int) {
	input, bag := &n.layers[0], n.shape.Bag
	input.reset(words, n.shape.Input())
	n.fullVectors.reset(words, n.vectors.Dim)
	n.terms, n.hidden = n.terms[:0], n.hidden[:0]
	var tags []int32
	var weights []float32
	for _, e := range n.batch {
		for i := range e.Words {
			w, word := &e.Words[i], len(n.hidden)
			if n.hidden = append(n.hidden, n.chance(dropWord)); n.hidden[word] {
				continue
			}
			if row := e.wordRows[i]; row != noRow && !n.chance(dropRowCount/(dropRowCount+float64(n.vocabulary.counts[row]))) {
				n.terms = append(n.terms, term{n.features, word, row, 1})
			}
			for _, row := range e.rows[e.rowStarts[i]:e.rowStarts[i+1]] {
				n.terms = append(n.terms, term{n.features, word, row, 1})
			}
			if !n.chance(dropTags) {
				tags, weights = e.AppendBag(tags[:0], weights[:0], w)
				for k, id := range tags {
					n.tagRow(id)
					n.terms = append(n.terms, term{n.tags, word, id, weights[k]})
				}
			}
			if w.Vector >= 0 && !n.chance(dropVector) {
				copy(n.fullVectors.row(word), n.vectors.Row(int(w.Vector)))
			}
		}
	}
	for _, t := range n.terms {
		kernel.Axpy(input.row(t.word)[:bag], t.weight, t.table.row(t.row)[:bag])
	}
	n.vectorDropout.forward(&n.fullVectors, n.rng)
	n.projected.resize(words, n.shape.Vector)
	n.projection.forward(n.projected.data, n.fullVectors.data)
	for word := range words {
		copy(input.row(word)[bag:], n.projected.row(word))
	}
}

func (n *network) chance(p float64) bool { return n.rng.Float64() < p }

func (n *network) embedBackward(words int) {
	dInput, bag := &n.dLayers[0], n.shape.Bag
	for _, t := range n.terms {
		kernel.Axpy(t.table.gradient(t.row)[:bag], t.weight, dInput.row(t.word)[:bag])
	}
	for _, id := range n.tags.used {
		for _, factor := range n.tagFactors[id] {
			add(n.factors.gradient(factor), n.tags.gradient(id))
		}
		clear(n.tags.gradient(id))
	}
	n.tags.forgetUses()
	for word := range words {
		copy(n.projected.row(word), dInput.row(word)[bag:])
	}
	n.projection.learn(n.fullVectors.data, n.projected.data)
}

// encode turns the inputs into each word's context.
func (n *network) encode(words int) {
	for i := range n.layers {
		if i > 0 {
			n.layers[i].resize(words, 2*n.shape.State)
			for _, g := range n.grus[2*i-2 : 2*i] {
				g.forward(&n.layers[i], &n.layers[i-1], &n.timetable)
			}
		}
		n.dropouts[i].forward(&n.layers[i], n.rng)
	}
	n.joined.resize(words, n.shape.Joined())
	for word := range words {
		row := n.joined.row(word)
		copy(row[copy(row, n.layers[0].row(word)):], n.layers[n.shape.Layers].row(word))
	}
	n.contexts.resize(words, n.shape.Context)
	n.context.forward(n.contexts.data, n.joined.data)
	kernel.Relu(n.contexts.data, n.contexts.data)
}

func (n *network) encodeBackward(words int) {
	n.dPreRelu.reset(words, n.shape.Context)
	kernel.ReluGrad(n.dPreRelu.data, n.contexts.data, n.dContexts.data)
	n.context.learn(n.joined.data, n.dPreRelu.data)
	n.dJoined.reset(words, n.shape.Joined())
	n.context.passBack(n.dJoined.data, n.dPreRelu.data)
	for i := range n.dLayers {
		n.dLayers[i].reset(words, n.layers[i].width)
	}
	for word := range words {
		row := n.dJoined.row(word)
		copy(n.dLayers[n.shape.Layers].row(word), row[copy(n.dLayers[0].row(word), row):])
	}
	for i := n.shape.Layers; i > 0; i-- {
		n.dropouts[i].apply(&n.dLayers[i])
		for _, g := range n.grus[2*i-2 : 2*i] {
			g.backward(&n.dLayers[i-1], &n.dLayers[i], &n.timetable)
		}
	}
	n.dropouts[0].apply(&n.dLayers[0])
}

// update takes one step against the gradient, and zeroes it.
func (n *network) update(schedule grad.Schedule, step int) {
	var squares float64
	for _, d := range n.denses() {
		squares += float64(kernel.Dot(d.weights.grad, d.weights.grad))
	}
	decayed := schedule.Update(step, squares, len(n.hidden))
	plain := decayed
	plain.Decay = 0
	for _, d := range n.denses() {
		d.weights.update(decayed)
		d.bias.update(plain)
	}
	// The projection keeps no bias, so that a word without a vector adds nothing.
	n.projection.weights.update(decayed)
	n.trust.update(decayed)
	n.factors.update(decayed)
	n.features.update(decayed)
	decayed.Rate *= chainRate
	n.chain.update(decayed)
}
