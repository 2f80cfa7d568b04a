package charmodel

// An Edit copies, deletes or inserts one letter.
type Edit struct {
	Action Action
	Letter rune
}

// Inserts reports whether the edit inserts its letter.
func (e Edit) Inserts() bool { return e.Action == firstInsert }

// The costs of an alignment. Opening a gap costs more than a letter, so that
// a stem is copied in one piece and a letter that an affix shares with it by
// chance is not.
const (
	letterCost = 2
	gapCost    = 3
)

// Align returns the cheapest edits from source to target. Of equal ones it
// copies earliest, and deletes before it inserts.
func Align(source, target string) []Edit {
	from, to := []rune(source), []rune(target)
	// best[i][j][gap] is the cheapest way on from letters i and j, in a gap or not.
	type choice struct {
		cost   int32
		action Action
	}
	columns := len(to) + 1
	best := make([][2]choice, (len(from)+1)*columns)
	for i := len(from); i >= 0; i-- {
		for j := len(to); j >= 0; j-- {
			for gap := range 2 {
				c := choice{action: End}
				try := func(a Action, cost int32) {
					if c.action == End || cost < c.cost {
						c = choice{cost, a}
					}
				}
				change := int32(letterCost + gapCost*(1-gap))
				if i < len(from) && j < len(to) && from[i] == to[j] {
					try(Copy, best[(i+1)*columns+j+1][0].cost)
				}
				if i < len(from) {
					try(Delete, change+best[(i+1)*columns+j][1].cost)
				}
				if j < len(to) {
					try(firstInsert, change+best[i*columns+j+1][1].cost)
				}
				best[i*columns+j][gap] = c
			}
		}
	}
	var edits []Edit
	for i, j, gap := 0, 0, 0; ; {
		switch a := best[i*columns+j][gap].action; a {
		case End:
			return edits
		case Copy:
			edits, i, j, gap = append(edits, Edit{a, from[i]}), i+1, j+1, 0
		case Delete:
			edits, i, gap = append(edits, Edit{a, from[i]}), i+1, 1
		default:
			edits, j, gap = append(edits, Edit{a, to[j]}), j+1, 1
		}
	}
}
