package charmodel

// The heap is written out because container/heap would allocate for each
// hypothesis that it is handed.

func (f *frontier) push(h hypothesis) {
	i := len(f.open)
	f.open = append(f.open, h)
	for i > 0 && h.cost < f.open[(i-1)/2].cost {
		f.open[i], i = f.open[(i-1)/2], (i-1)/2
	}
	f.open[i] = h
}

func (f *frontier) pop() hypothesis {
	cheapest, last := f.open[0], len(f.open)-1
	moved, i := f.open[last], 0
	for child := 1; child < last; child = 2*i + 1 {
		if child+1 < last && f.open[child+1].cost < f.open[child].cost {
			child++
		}
		if moved.cost <= f.open[child].cost {
			break
		}
		f.open[i], i = f.open[child], child
	}
	f.open[i], f.open = moved, f.open[:last]
	return cheapest
}
