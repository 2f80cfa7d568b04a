package kernel

// The generator reads this file, so the assembly and the portable code share
// every constant. It must import nothing.

// eˣ = 2ⁿ·eʳ, where n = round(x/ln 2) and r = x − n·ln 2.
const (
	log2E = 1.44269504088896341
	// ln2High has so few bits that its product with n is exact.
	ln2High = 0.693359375
	ln2Low  = ln2 - ln2High
	ln2     = 0.693147180559945309

	// Adding roundShift rounds a small float32 to the nearest even integer,
	// which lands in the low bits of the sum.
	roundShift = 3 << 22
	// expShift also adds the bias of a float32's exponent.
	expShift = roundShift + 127

	// eʳ − 1 ≈ r + r²·(C2 + C3·r + C4·r² + C5·r³), a minimax fit for |r| ≤ ln 2 / 2.
	expC2 = 0.499992304
	expC3 = 0.166671153
	expC4 = 0.0418903194
	expC5 = 0.00831250986

	expMin = -88 // 2ⁿ is 0 here
	expMax = 88  // 2ⁿ is still finite here
)

// tanh x ≈ gain·x·P(x²)/Q(x²), a minimax fit for |x| ≤ 7.6. The leading
// coefficients of P and Q are 1.
const (
	tanhGain                       = 45.6508052
	tanhP0, tanhP1, tanhP2         = 84425.6118, 10941.8439, 252.315073
	tanhQ0, tanhQ1, tanhQ2, tanhQ3 = 3854097.52, 1784200.14, 92376.3371, 940.542395
	tanhMaxSquare                  = 7.6 * 7.6
)

// ln x = n·ln 2 + 2·atanh z, where z = (f−1)/(f+1) and f = x/2ⁿ is in [√½, √2).
const (
	sqrtHalf = 0.707106781186547524
	logC3    = 2.0 / 3
	logC5    = 2.0 / 5
	logC7    = 2.0 / 7
)

const (
	// stripeWidth is the number of floats that the kernels handle together,
	// whatever the vector width. A reduction keeps that many partial sums.
	stripeWidth = 16
	// negligible is the magnitude below which a value counts as zero. It keeps
	// reciprocals finite and products clear of denormals, which are slow.
	negligible = 1e-30
	// negligibleGradient does the same for a value that is about to be squared.
	negligibleGradient = 1e-15
)

// The layout of a float32.
const (
	signBit      = 1 << 31
	mantissaBits = 23
)

// The sizes of the blocks that the kernels work in.
const (
	// blockRows is the most rows that one call of a matrix kernel takes.
	blockRows = 6
	// int8BlockRowsAVX2 is as many as AVX2's sixteen registers allow in int8.
	int8BlockRowsAVX2 = 4
	// groupDepth is the number of int8 products that one 32-bit lane sums in a step.
	groupDepth = 4
	// int8Chunk is the number of bytes that the int8 row kernels read at a time.
	int8Chunk = 32
	// transposeBlock is the side of the squares that are transposed in registers.
	transposeBlock = 8
)

// int8Max bounds quantized values on both sides: the kernels negate them, which −128 would not survive.
const int8Max = 127
