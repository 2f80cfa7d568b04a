package flect

import (
	"github.com/stemma-nlp/stemma/internal/linear"
	"github.com/stemma-nlp/stemma/internal/text"
)

// DescribeVariants fills c with the choice among the forms that a lexicon lists
// for one cell, in its order. What tells them apart is often the same for many
// lemmas, as with Tags and Tages. Attested are forms that a corpus has in the
// cell's neighbours: Wörter speaks for Wörtern against Worten.
func DescribeVariants(c *linear.Choice, cell *Cell, forms, attested []string) {
	shared := len(forms[0])
	for _, form := range forms {
		shared = min(shared, text.SharedPrefix(forms[0], form))
	}
	c.Reset()
	for rank, form := range forms {
		support := 0
		for _, other := range attested {
			if text.SharedPrefix(form, other) > shared {
				support = 1
			}
		}
		tail := variantTail.Text(form[shared:])
		c.Add(linear.NoClass, variantRank.Int(min(rank, 2)).With(cell.POS), tail.With(cell.POS), tail.With(cell.Bare), tail.With(cell.Key),
			variantKin.Int(support), variantKin.Int(support).With(cell.POS))
	}
}
