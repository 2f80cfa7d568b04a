package kernel

import (
	"encoding/binary"
	"hash/crc32"
	"math"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/stemma-nlp/stemma/internal/seeded"
)

var shapes = rapid.Custom(func(t *rapid.T) shape {
	return shape{
		m: rapid.IntRange(0, 14).Draw(t, "m"),
		k: rapid.IntRange(0, 70).Draw(t, "k"),
		n: rapid.IntRange(0, 9).Draw(t, "stripes")*stripeWidth + rapid.IntRange(0, stripeWidth-1).Draw(t, "tail"),
	}
})

// everyTile returns shapes that between them reach every block of rows, width
// of tile and length of tail.
func everyTile() []shape {
	var all []shape
	for n := range 2*stripeWidth + 1 {
		all = append(all, shape{m: 1 + n%blockRows, k: n, n: n})
	}
	for m := range 2*blockRows + 2 {
		all = append(all, shape{m: m, k: 33 + m, n: 11*stripeWidth + m}, shape{m: m, k: 8, n: 8 * stripeWidth})
	}
	return all
}

func TestPortableMatchesFloat64(t *testing.T) {
	for _, c := range cases {
		t.Run(c.name, rapid.MakeCheck(func(t *rapid.T) {
			tr, s := newTrial(rapid.Uint64().Draw(t, "seed"), false), shapes.Draw(t, "shape")
			with(&portable, func() {
				got, want := c.run(tr, s)
				for i := range want {
					if miss := math.Abs(float64(got[i]) - want[i]); !(miss <= c.tolerance*(1+math.Abs(want[i]))) {
						t.Fatalf("output %d is %g, want %g", i, got[i], want[i])
					}
				}
			})
		}))
	}
}

func checkAgreement(t rapid.TB, c kernelCase, s shape, seed uint64, wild bool) {
	var want []uint32
	for _, im := range available {
		tr := newTrial(seed, wild)
		var got []float32
		with(im, func() { got, _ = c.run(tr, s) })
		if !tr.marginsIntact() {
			t.Fatalf("%s wrote out of bounds at %+v", im.name, s)
		}
		if im == &portable {
			want = bitsOf(got)
		}
		for i, b := range bitsOf(got) {
			if b != want[i] {
				t.Fatalf("%s at %+v: output %d is %g, portable gives %g", im.name, s, i, got[i], math.Float32frombits(want[i]))
			}
		}
	}
}

func TestImplementationsAgreeBitForBit(t *testing.T) {
	for _, im := range available {
		t.Log("this CPU runs", im.name)
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			for i, s := range everyTile() {
				checkAgreement(t, c, s, uint64(i), false)
			}
			rapid.Check(t, func(t *rapid.T) {
				checkAgreement(t, c, shapes.Draw(t, "shape"), rapid.Uint64().Draw(t, "seed"), rapid.Bool().Draw(t, "wild"))
			})
		})
	}
}

// The checksum ties together machines that cannot be compared in one run, such
// as amd64 and arm64. It changes with the arithmetic, or with the cases.
func TestResultsAreTheSameOnEveryMachine(t *testing.T) {
	const want uint32 = 0x3d7f7056
	eachImplementation(t, func(t *testing.T) {
		sum := crc32.NewIEEE()
		for _, c := range cases {
			for seed := range uint64(4) {
				got, _ := c.run(newTrial(seed, seed == 0), shape{m: 7, k: 45, n: 117})
				if err := binary.Write(sum, binary.LittleEndian, bitsOf(got)); err != nil {
					t.Fatal(err)
				}
			}
		}
		if got := sum.Sum32(); got != want {
			t.Errorf("checksum of all results is %#x, want %#x", got, want)
		}
	})
}
