package main

import "github.com/mmcloughlin/avo/reg"

func gruKernels() {
	kernel("gruStep", gruStep)
	kernel("gruStepGrad", gruStepGrad)
}

// gateRows points to the three parts of a projection.
type gateRows struct{ update, reset, candidate reg.Register }

func splitGates(param string, n reg.Register) gateRows {
	first := pointer(param)
	return gateRows{first, offsetBy(first, n, floatSize), offsetBy(first, n, 2*floatSize)}
}

func (g gateRows) store(s span, update, reset, candidate vec) {
	s.store(g.update, update)
	s.store(g.reset, reset)
	s.store(g.candidate, candidate)
}

func gruStep() {
	h, previous, n := pointer("h"), pointer("previous"), length("h")
	gates, recurrent := splitGates("gates", n), splitGates("recurrent", n)

	// The update and reset gates are adjacent, so one sweep does both.
	sweep(offsetBy(n, n, 1), fourRegisters(), func(s span) {
		s.store(gates.update, sigmoid(s.load(gates.update).add(s.load(recurrent.update))))
	})
	sweep(n, fourRegisters(), func(s span) {
		c := tanh(s.load(gates.candidate).add(s.load(gates.reset).mul(s.load(recurrent.candidate))))
		s.store(gates.candidate, c)
		s.store(h, c.add(s.load(gates.update).mul(s.load(previous).sub(c))))
	})
}

func gruStepGrad() {
	dPrevious, previous, dh, n := pointer("dPrevious"), pointer("previous"), pointer("dh"), length("dh")
	gates, recurrent := splitGates("gates", n), splitGates("recurrent", n)

	sweep(n, []int{1}, func(s span) {
		d, z, c := s.load(dh), s.load(gates.update), s.load(gates.candidate)
		kept, renewed := d.mul(z), d.mul(oneMinus(z))
		dz := renewed.mul(z).mul(s.load(previous).sub(c))
		s.store(dPrevious, s.load(dPrevious).add(kept))
		dc := renewed.mul(oneMinus(c.mul(c)))
		r := s.load(gates.reset)
		dRecurrent := dc.mul(r)
		dr := dRecurrent.mul(oneMinus(r)).mul(s.load(recurrent.candidate))
		gates.store(s, dz, dr, dc)
		recurrent.store(s, dz, dr, dRecurrent)
	})
}
