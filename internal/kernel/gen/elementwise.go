package main

func elementwiseKernels() {
	binary("add", vec.add)
	binary("sub", vec.sub)
	binary("mul", vec.mul)
	accumulating("mulAdd", "dst", "a", "b", vec.mul)
	unary("exp", exp)
	unary("relu", func(x vec) vec { return x.atLeast(zeros(1)) })

	kernel("axpy", func() {
		dst, x, alpha := pointer("dst"), pointer("x"), broadcast(address(asm.Param("alpha")))
		sweep(length("dst"), fourRegisters(), func(s span) { s.store(dst, s.load(dst).add(alpha.mul(s.load(x)))) })
	})
	kernel("scale", func() {
		dst, x, alpha := pointer("dst"), pointer("x"), broadcast(address(asm.Param("alpha")))
		sweep(length("dst"), fourRegisters(), func(s span) { s.store(dst, alpha.mul(s.load(x))) })
	})
}

// unary emits dst = f(x).
func unary(name string, f func(x vec) vec) {
	kernel(name, func() {
		dst, x := pointer("dst"), pointer("x")
		sweep(length("dst"), fourRegisters(), func(s span) { s.store(dst, f(s.load(x))) })
	})
}

// binary emits dst = f(a, b).
func binary(name string, f func(a, b vec) vec) {
	kernel(name, func() {
		dst, a, b := pointer("dst"), pointer("a"), pointer("b")
		sweep(length("dst"), fourRegisters(), func(s span) { s.store(dst, f(s.load(a), s.load(b))) })
	})
}

// accumulating emits sum += f(first, second), given the names of those parameters.
func accumulating(name, sum, first, second string, f func(a, b vec) vec) {
	kernel(name, func() {
		dst, a, b := pointer(sum), pointer(first), pointer(second)
		sweep(length(sum), fourRegisters(), func(s span) { s.store(dst, f(s.load(a), s.load(b)).add(s.load(dst))) })
	})
}
