package nn

import (
	"math"
	"math/rand/v2"
)

// A Builder writes a new graph with random weights. Its methods panic on
// shapes that do not fit, which is a fault of the program.
type Builder struct {
	Graph *Graph
	rng   *rand.Rand
}

// NewBuilder starts a graph whose weights are drawn from rng.
func NewBuilder(rng *rand.Rand) *Builder { return &Builder{Graph: &Graph{}, rng: rng} }

func (b *Builder) add(n Node) Value {
	v, err := b.Graph.Append(n)
	if err != nil {
		panic(err)
	}
	return v
}

func (b *Builder) uniform(count int, limit float64) []float32 {
	weights := make([]float32, count)
	for i := range weights {
		weights[i] = float32((2*b.rng.Float64() - 1) * limit)
	}
	return weights
}

// Input adds an input of floats.
func (b *Builder) Input(name string, width int) Value {
	return b.add(Node{Op: Input, Name: name, Width: width})
}

// Index adds an input of integers.
func (b *Builder) Index(name string) Value { return b.add(Node{Op: Index, Name: name, Width: 1}) }

// Embed looks index up in a new table.
func (b *Builder) Embed(index Value, rows, width int) Value {
	return b.add(Node{Op: Gather, Args: []Value{index}, Width: width, Weights: b.uniform(rows*width, 0.5)})
}

// Dense adds a fully connected layer, initialised as Glorot and Bengio do.
func (b *Builder) Dense(x Value, width int) Value {
	in := b.Graph.Nodes[x].Width
	weights := b.uniform(in*width, math.Sqrt(6/float64(in+width)))
	return b.add(Node{Op: Gemm, Args: []Value{x}, Width: width, Weights: weights, Bias: make([]float32, width)})
}

// Apply adds an operation that has no weights.
func (b *Builder) Apply(op Op, args ...Value) Value { return b.add(Node{Op: op, Args: args}) }

// Output makes v an output.
func (b *Builder) Output(name string, v Value) {
	b.Graph.Nodes[v].Name = name
	b.Graph.Outputs = append(b.Graph.Outputs, v)
}
