package analyze

import (
	"encoding/binary"
	"slices"
)

// A Batch holds the readings of many forms. Reuse one to avoid allocation.
type Batch struct {
	readings []Reading
	spans    []span
	probes   []probe
	entries  []uint32
	// unranked hold the first bytes of a form above its index.
	unranked []uint64
}

// Of returns the readings of form i, which the caller may change.
func (b *Batch) Of(i int) []Reading { return b.readings[b.spans[i].start:b.spans[i].end] }

// AnalyzeAll fills b with what Analyze gives each form. It is faster, the more
// so up to some thousands of forms: it takes them through one table after
// another, which then stays in the processor's cache.
func (w *Workspace) AnalyzeAll(b *Batch, forms []string) {
	w.Ranked.findAll(b, forms)
	b.unranked = b.unranked[:0]
	for i, s := range b.spans {
		if s.start == s.end {
			var prefix [4]byte
			copy(prefix[:], forms[i])
			b.unranked = append(b.unranked, uint64(binary.BigEndian.Uint32(prefix[:]))<<32|uint64(i))
		}
	}
	// Forms that start alike take the same ways through the dictionaries.
	slices.Sort(b.unranked)
	for _, n := range b.unranked {
		i, start := uint32(n), len(b.readings)
		b.readings = w.rank(b.readings, forms[i])
		b.spans[i] = span{int32(start), int32(len(b.readings))}
	}
}
