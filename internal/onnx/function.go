package onnx

import (
	"strings"

	"github.com/stemma-nlp/stemma/internal/nn"
	"github.com/stemma-nlp/stemma/internal/onnx/onnxpb"
)

// functionDomain holds the functions that our files define.
const functionDomain = "stemma"

// gruCell defines nn.GRUCell in standard operators. Other runtimes inline the
// function, and ours runs it as one kernel. ONNX's own GRU operator would not
// do: it includes the input's projection, and runtimes cannot quantise it.
func gruCell() *onnxpb.Function {
	f := &onnxpb.Function{
		Name: string(nn.GRUCell), Domain: functionDomain, OpsetImport: []*onnxpb.OperatorSet{{Version: opset}},
		Input: []string{"gates", "recurrent", "previous"}, Output: []string{"next"},
	}
	for _, step := range [][3]string{
		{"xz xr xc", "Split", "gates"},
		{"hz hr hc", "Split", "recurrent"},
		{"sz", "Add", "xz hz"},
		{"z", "Sigmoid", "sz"},
		{"sr", "Add", "xr hr"},
		{"r", "Sigmoid", "sr"},
		{"rc", "Mul", "r hc"},
		{"sc", "Add", "xc rc"},
		{"c", "Tanh", "sc"},
		{"change", "Sub", "previous c"},
		{"kept", "Mul", "z change"},
		{"next", "Add", "c kept"},
	} {
		node := &onnxpb.Node{Output: strings.Fields(step[0]), OpType: step[1], Input: strings.Fields(step[2])}
		if node.GetOpType() == "Split" {
			node.Attribute = alongRows()
		}
		f.Node = append(f.Node, node)
	}
	return f
}
