package kernel

func gruStepGo(h, gates, recurrent, previous []float32) {
	n := len(h)
	for i := range 2 * n {
		gates[i] = sigmoid(gates[i] + recurrent[i])
	}
	for i := range n {
		c := tanh(gates[2*n+i] + float32(gates[n+i]*recurrent[2*n+i]))
		gates[2*n+i] = c
		h[i] = c + float32(gates[i]*(previous[i]-c))
	}
}

func gruStepGradGo(dPrevious, gates, recurrent, previous, dh []float32) {
	n := len(dh)
	for i, d := range dh {
		z, r, c := gates[i], gates[n+i], gates[2*n+i]
		kept, renewed := float32(d*z), d*(1-z)
		dz := renewed * z * (previous[i] - c)
		dc := renewed * (1 - float32(c*c))
		dRecurrent := dc * r
		dr := dRecurrent * (1 - r) * recurrent[2*n+i]
		dPrevious[i] += kept
		gates[i], gates[n+i], gates[2*n+i] = dz, dr, dc
		recurrent[i], recurrent[n+i], recurrent[2*n+i] = dz, dr, dRecurrent
	}
}
