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

	expMin     = -88 // 2ⁿ is 0 here
	expMax     = 88  // 2ⁿ is still finite here
	sigmoidMax = 89  // 2ⁿ is +Inf here, so the sigmoid reaches 0
	tanhMax    = 20  // a bound on 2x, past which tanh x rounds to ±1
)

// ln x = n·ln 2 + 2·atanh z, where z = (f−1)/(f+1) and f = x/2ⁿ is in [√½, √2).
const (
	sqrtHalf = 0.707106781186547524
	logC3    = 2.0 / 3
	logC5    = 2.0 / 5
	logC7    = 2.0 / 7
)

const (
	// sumLanes is the number of partial sums in a float reduction, whatever the vector width.
	sumLanes = 16
	// negligible is the magnitude below which a value counts as zero. It keeps
	// reciprocals finite and products clear of denormals, which are slow.
	negligible = 1e-30
	// negligibleGradient does the same for a value that is about to be squared.
	negligibleGradient = 1e-15
)

// The layout of an Int8Matrix.
const (
	int8Max = 127
	// panelWidth is the number of columns that are stored together.
	panelWidth = 16
	// groupDepth is the number of consecutive weights of a column that are stored together.
	groupDepth = 4
)
