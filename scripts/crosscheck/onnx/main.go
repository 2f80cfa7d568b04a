// Command onnx runs ONNX files on seeded inputs, in both precisions, and prints
// a JSON line for each file. check.py compares them with ONNX Runtime's.
package main

import (
	"encoding/json"
	"log"
	"math/rand/v2"
	"os"

	"github.com/stemma-nlp/stemma/internal/nn"
	"github.com/stemma-nlp/stemma/internal/onnx"
)

const rows = 37

type record struct {
	Path    string      `json:"path"`
	Rows    int         `json:"rows"`
	Inputs  []any       `json:"inputs"`
	Float32 [][]float32 `json:"float32"`
	Int8    [][]float32 `json:"int8"`
}

func main() {
	for _, path := range os.Args[1:] {
		if err := report(path); err != nil {
			log.Fatalf("%s: %v", path, err)
		}
	}
}

func report(path string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	g, err := onnx.Decode(data)
	if err != nil {
		return err
	}
	r := record{Path: path, Rows: rows}
	r.Inputs, r.Float32 = run(g, nn.Float32)
	_, r.Int8 = run(g, nn.Int8)
	return json.NewEncoder(os.Stdout).Encode(r)
}

func run(g *nn.Graph, precision nn.Precision) (inputs []any, outputs [][]float32) {
	rng := rand.New(rand.NewPCG(1, 0))
	runner := nn.Compile(g, precision).NewRunner()
	runner.Resize(rows)
	widths, _ := g.Signature()
	for i, width := range widths {
		m := runner.Input(i)
		for j := range m.Index {
			m.Index[j] = rng.Int32N(int32(-width))
		}
		for j := range m.Data {
			m.Data[j] = 2*rng.Float32() - 1
		}
		if width < 0 {
			inputs = append(inputs, m.Index)
		} else {
			inputs = append(inputs, m.Data)
		}
	}
	runner.Run()
	for i := range g.Outputs {
		outputs = append(outputs, runner.Output(i).Data)
	}
	return inputs, outputs
}
