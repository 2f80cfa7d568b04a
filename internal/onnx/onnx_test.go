package onnx

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"

	"github.com/stemma-nlp/stemma/internal/nn"
	"github.com/stemma-nlp/stemma/internal/nn/nntest"
	"github.com/stemma-nlp/stemma/internal/onnx/onnxpb"
)

func sample() *nn.Graph { return nntest.EveryOp(rand.New(rand.NewPCG(1, 0))) }

func TestRoundTrip(t *testing.T) {
	loaded, err := Decode(Encode(sample()))
	if err != nil {
		t.Fatal(err)
	}
	if err := loaded.Expect([]int{-nntest.Symbols, nntest.Width}, []int{18, 6}); err != nil {
		t.Error(err)
	}
	if got, want := nntest.Run(loaded, nn.Float32, 0, 9), nntest.Run(sample(), nn.Float32, 0, 9); !slices.Equal(got.Data, want.Data) {
		t.Errorf("the loaded graph gives %v, the saved one %v", got.Data, want.Data)
	}
}

func TestDamageIsNamed(t *testing.T) {
	for want, damage := range map[string]func(*onnxpb.Model){
		"has shape":              func(m *onnxpb.Model) { m.Graph.Initializer[0].Dims = []int64{1 << 62, 1 << 62} },
		"not a finite number":    func(m *onnxpb.Model) { copy(m.Graph.Initializer[0].RawData, "\xff\xff\xff\xff") },
		"Conv":                   func(m *onnxpb.Model) { m.Graph.Node[2].OpType = "Conv" },
		"is not computed before": func(m *onnxpb.Model) { m.Graph.Node[0].Input[0] = m.Graph.Node[0].Output[0] },
		"attributes":             func(m *onnxpb.Model) { m.Graph.Node[0].Attribute = []*onnxpb.Attribute{{Name: "transB", Type: 2}} },
		"no operation computes":  func(m *onnxpb.Model) { m.Graph.Output[0].Name = "missing" },
		"operator set":           func(m *onnxpb.Model) { m.OpsetImport = nil },
		"does not define":        func(m *onnxpb.Model) { m.Functions[0].Node[2].OpType = "Mul" },
		"no graph":               func(m *onnxpb.Model) { m.Graph = nil },
	} {
		var m onnxpb.Model
		if err := proto.Unmarshal(Encode(sample()), &m); err != nil {
			t.Fatal(err)
		}
		damage(&m)
		if _, err := Decode(marshal(&m)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want one with %q", err, want)
		}
	}
}

// FuzzDecode checks that whatever loads also runs.
func FuzzDecode(f *testing.F) {
	f.Add(Encode(sample()))
	f.Fuzz(func(t *testing.T, data []byte) {
		g, err := Decode(data)
		if err != nil {
			return
		}
		r := nn.Compile(g, nn.Int8).NewRunner()
		r.Resize(2)
		r.Run()
		if out := r.Output(0); len(out.Data) != 2*out.Width {
			t.Fatalf("2 rows of width %d have %d elements", out.Width, len(out.Data))
		}
	})
}
