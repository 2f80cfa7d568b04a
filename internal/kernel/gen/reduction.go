package main

import (
	"math"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
	"github.com/mmcloughlin/avo/x86"
)

func reductionKernels() {
	kernel("dot", func() {
		a, b := pointer("a"), pointer("b")
		sums := zeros(registersPerStripe())
		sweep(length("a"), fourRegisters(), func(s span) { gather(sums, x86.VADDPS, s.load(a).mul(s.load(b))) })
		asm.Store(low(sums.fold(x86.VADDPS)[0]), asm.ReturnIndex(0))
	})

	kernel("logSoftmaxRows", func() {
		dst, x, n, left := pointer("dst"), pointer("x"), integer("n"), length("x")
		nextRow := newLabel("row")
		place(nextRow)
		logSoftmax(dst, x, n)
		for _, row := range []reg.Register{dst, x} {
			asm.LEAQ(operand.Mem{Base: row, Index: n, Scale: floatSize}, row)
		}
		asm.SUBQ(n, left)
		asm.JNZ(nextRow)
	})
}

func logSoftmax(dst, x, n reg.Register) {
	nothing := float(float32(math.Inf(-1)))

	peaks := newVec(registersPerStripe(), func(_ int, dst reg.VecVirtual) {
		asm.VBROADCASTSS(float(-math.MaxFloat32)[0], dst)
	})
	sweep(n, fourRegisters(), func(s span) { gather(peaks, x86.VMAXPS, s.loadPadded(x, nothing)) })
	peak := peaks.fold(x86.VMAXPS)

	sums := zeros(registersPerStripe())
	sweep(n, fourRegisters(), func(s span) { gather(sums, x86.VADDPS, exp(s.loadPadded(x, nothing).sub(peak))) })
	logSum := logarithm(sums.fold(x86.VADDPS))

	sweep(n, fourRegisters(), func(s span) { s.store(dst, s.load(x).sub(peak).sub(logSum)) })
}
