package main

import "github.com/mmcloughlin/avo/x86"

func trainingKernels() {
	accumulating("reluGrad", "dx", "y", "dy", func(y, dy vec) vec { return dy.where(y, greater, float(0)) })
	kernel("adam", adam)
}

func adam() {
	setting := func(name string) vec { return broadcast(address(asm.Param("p").Field(name))) }
	weights, grad, means, squares := pointer("w"), pointer("grad"), pointer("m"), pointer("v")
	rate, epsilon, gradScale, decay := setting("Rate"), setting("Epsilon"), setting("GradScale"), setting("Decay")
	beta1, beta2 := setting("Beta1"), setting("Beta2")
	rest1, rest2 := oneMinus(beta1), oneMinus(beta2)
	negligible := named("negligible")

	sweep(length("w"), []int{1}, func(s span) {
		g := s.load(grad).mul(gradScale).flush(named("negligibleGradient"))
		s.store(grad, zeros(1))
		m := beta1.mul(s.load(means)).add(rest1.mul(g)).flush(negligible)
		s.store(means, m)
		v := rest2.mul(g.mul(g)).add(beta2.mul(s.load(squares))).flush(negligible)
		s.store(squares, v)
		step := rate.mul(m).div(v.convert(x86.VSQRTPS).add(epsilon))
		w := s.load(weights)
		s.store(weights, w.sub(step).sub(decay.mul(w)).flush(negligible))
	})
}
