package onnx

import (
	"github.com/stemma-nlp/stemma/internal/nn"
	"github.com/stemma-nlp/stemma/internal/pack"
)

// Load compiles a model of a pack, which must have the given nn.Graph.Signature.
func Load(p *pack.Pack, component, file string, precision nn.Precision, inputs, outputs []int) (*nn.Program, error) {
	var program *nn.Program
	err := p.Load(component, file, func(data []byte) error {
		g, err := Decode(data)
		if err == nil {
			err = g.Expect(inputs, outputs)
		}
		if err == nil {
			program = nn.Compile(g, precision)
		}
		return err
	})
	return program, err
}
