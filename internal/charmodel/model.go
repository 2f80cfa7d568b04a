package charmodel

import (
	"encoding/json"
	"sync"

	"github.com/stemma-nlp/stemma/internal/nn"
	"github.com/stemma-nlp/stemma/internal/onnx"
	"github.com/stemma-nlp/stemma/internal/pack"
)

// The model's files within a component are its name and these endings.
const (
	// DefaultName is the name of a component's only model.
	DefaultName = "seq"
	specFile    = ".json"
	encoderFile = "-encoder.onnx"
	decoderFile = "-decoder.onnx"
)

// A Model is safe for concurrent use.
type Model struct {
	Spec
	encoder, decoder *nn.Program
	searchers        sync.Pool
}

// Weights are a model as training leaves it.
type Weights struct {
	Spec
	Encoder, Decoder *nn.Graph
}

// Compile returns the model, ready to run.
func (w *Weights) Compile(precision nn.Precision) *Model {
	return &Model{Spec: w.Spec, encoder: nn.Compile(w.Encoder, precision), decoder: nn.Compile(w.Decoder, precision)}
}

// Save adds the model's files to those of a component.
func (w *Weights) Save(files map[string][]byte) error { return w.SaveAs(files, DefaultName) }

// SaveAs is Save for one of several models in a component.
func (w *Weights) SaveAs(files map[string][]byte, name string) error {
	spec, err := json.Marshal(w.Spec)
	files[name+specFile], files[name+encoderFile], files[name+decoderFile] = spec, onnx.Encode(w.Encoder), onnx.Encode(w.Decoder)
	return err
}

// Load loads the model that Save put in a component.
func Load(p *pack.Pack, component string, precision nn.Precision) (*Model, error) {
	return LoadNamed(p, component, DefaultName, precision)
}

// Has reports whether a component holds a model of this name.
func Has(p *pack.Pack, component, name string) bool { return p.HasFile(component, name+specFile) }

// LoadNamed loads a model that SaveAs put in a component.
func LoadNamed(p *pack.Pack, component, name string, precision nn.Precision) (*Model, error) {
	m := &Model{}
	err := p.Load(component, name+specFile, func(data []byte) error { return json.Unmarshal(data, &m.Spec) })
	if err != nil {
		return nil, err
	}
	read, write := m.EncoderWidth, m.DecoderWidth
	m.encoder, err = onnx.Load(p, component, name+encoderFile, precision, []int{-m.symbols(), -m.symbols(), read, read}, []int{read, read})
	if err != nil {
		return nil, err
	}
	m.decoder, err = onnx.Load(p, component, name+decoderFile, precision,
		[]int{-m.Actions(), read, read, len(m.Tags), write}, []int{write, m.Actions()})
	return m, err
}

// A Query asks what a word turns into under some tags.
type Query struct {
	Word string
	Tags []string
	// Target is the output whose probability Score gives. Search ignores it.
	Target string
}

// An Output is one way to answer a query.
type Output struct {
	Word string
	// LogProb is the model's own, without any penalty.
	LogProb float32
	// Known reports that the search's trie holds Word.
	Known bool
}

// groupQueries are searched in step, each giving one row to a call of the decoder.
const groupQueries = 64

// Search returns the best outputs for each query, best first.
func (m *Model) Search(queries []Query, limits Limits) [][]Output {
	return m.run(queries, limits, false)
}

// Floor is the log-probability that Score gives an output that it cannot spell.
const Floor = -50

// Score returns the log-probability of each query's Target, at least Floor.
func (m *Model) Score(queries []Query) []float32 {
	scores := make([]float32, len(queries))
	for i, outputs := range m.run(queries, Limits{Top: 1, Depth: -Floor}, true) {
		scores[i] = Floor
		if len(outputs) > 0 {
			scores[i] = max(outputs[0].LogProb, Floor)
		}
	}
	return scores
}

func (m *Model) run(queries []Query, limits Limits, forced bool) [][]Output {
	s, ok := m.searchers.Get().(*searcher)
	if !ok {
		s = &searcher{model: m, encoding: encoding{runner: m.encoder.NewRunner()}, decoder: m.decoder.NewRunner()}
	}
	defer m.searchers.Put(s)
	outputs := make([][]Output, len(queries))
	for start := 0; start < len(queries); start += groupQueries {
		end := min(start+groupQueries, len(queries))
		s.search(queries[start:end], limits, forced, outputs[start:end])
	}
	return outputs
}
