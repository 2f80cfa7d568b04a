package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"
)

// with runs f on the kernels of im.
func with(im *implementation, f func()) {
	defer func(old *implementation) { active = old }(active)
	active = im
	f()
}

// A trial is one run of some kernels on random data. Two trials with the same
// seed see the same data.
type trial struct {
	*rand.Rand
	// wild mixes zeros, infinities and extreme magnitudes into the floats.
	wild bool
	// fenced, if set, supplies memory that ends at an unreadable page.
	fenced func(size int) []byte
	// margins surround all that the kernels were given, to catch stray writes.
	margins [][]byte
}

const (
	marginSize = 128
	marginByte = 0xa5
)

func newTrial(seed uint64, wild bool) *trial {
	return &trial{Rand: rand.New(rand.NewPCG(seed, 0)), wild: wild}
}

// allocate returns n values, at an arbitrary alignment, between two margins.
func allocate[T float32 | int32 | int8](tr *trial, n int, value func() T) []T {
	size := int(unsafe.Sizeof(T(0)))
	before := marginSize/size + tr.IntN(stripeWidth)
	all := make([]T, before+n+marginSize/size)
	raw := unsafe.Slice((*byte)(unsafe.Pointer(&all[0])), len(all)*size)
	for i := range raw {
		raw[i] = marginByte
	}
	tr.margins = append(tr.margins, raw[:before*size], raw[(before+n)*size:])
	s := all[before : before+n : before+n]
	if tr.fenced != nil && n > 0 {
		s = unsafe.Slice((*T)(unsafe.Pointer(&tr.fenced(n * size)[0])), n)
	}
	for i := range s {
		s[i] = value()
	}
	return s
}

func (tr *trial) marginsIntact() bool {
	return !slices.ContainsFunc(tr.margins, func(margin []byte) bool {
		return slices.ContainsFunc(margin, func(b byte) bool { return b != marginByte })
	})
}

var extremes = []float32{
	0, float32(math.Copysign(0, -1)), 1, -1, 0.5, 7.6, -15.2, 87.5, -87.5, 88, -88, 100, -100,
	1e-15, 1e-30, -1e-31, 1e-42, 1e30, math.MaxFloat32, -math.MaxFloat32, inf, -inf, float32(math.NaN()),
}

var inf = float32(math.Inf(1))

func (tr *trial) floats(n int) []float32 {
	rarity := 1 + tr.IntN(2*n+1)
	return allocate(tr, n, func() float32 {
		if tr.wild && tr.IntN(rarity) == 0 {
			return extremes[tr.IntN(len(extremes))]
		}
		// Exact arithmetic, so that every CPU draws the same values.
		return float32(tr.IntN(1<<24)-1<<23) / float32(int(1)<<(21+tr.IntN(4)))
	})
}

func (tr *trial) int8s(n int) []int8 {
	return allocate(tr, n, func() int8 { return int8(min(max(tr.IntN(401)-200, -int8Max), int8Max)) })
}

// bitsOf returns the bits of each value, with one pattern for every NaN.
func bitsOf(values []float32) []uint32 {
	out := make([]uint32, len(values))
	for i, v := range values {
		out[i] = math.Float32bits(v)
		if math.IsNaN(float64(v)) {
			out[i] = math.MaxUint32
		}
	}
	return out
}

func toFloats[T int8 | int32](values []T) []float32 {
	out := make([]float32, len(values))
	for i, v := range values {
		out[i] = float32(v)
	}
	return out
}

// eachImplementation runs test as a subtest on all that this CPU supports.
func eachImplementation(t *testing.T, test func(t *testing.T)) {
	for _, im := range available {
		t.Run(im.name, func(t *testing.T) { with(im, func() { test(t) }) })
	}
}
