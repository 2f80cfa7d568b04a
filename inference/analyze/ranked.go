package analyze

import (
	"math/bits"

	"github.com/stemma-nlp/stemma/internal/flat"
	"github.com/stemma-nlp/stemma/internal/wordform"
)

// Ranked holds the readings of frequent forms as Analyze would work them out,
// so that most tokens of a text cost one probe of a hash table. The zero value
// is empty.
type Ranked struct {
	// slots hold a list's number in their lowest listBits, and above it the same
	// bits of the form's hash. With the slot's place that makes more than 50
	// bits, too many for another form to match. An empty slot is 0.
	slots []uint64
	// The values of lists are a Chance, and above it the source and the lemma's
	// number.
	lists wordform.Table
}

const (
	listBits = 22
	// maxProbes bounds a search, also in a damaged table.
	maxProbes = 32
)

// ReadRanked returns a view of the next table in r.
func ReadRanked(r *flat.Reader) Ranked {
	return Ranked{slots: flat.Get[uint64](r), lists: wordform.ReadTable(r)}
}

// locate returns the first slot to try for form, and the mark that its slot has.
func locate(form string, slots int) (slot int, mark uint64) {
	h := uint64(14695981039346656037)
	for i := range len(form) {
		h = (h ^ uint64(form[i])) * 1099511628211
	}
	high, low := bits.Mul64(h, 0x9e3779b97f4a7c15)
	h = high ^ low
	first, _ := bits.Mul64(bits.RotateLeft64(h, -listBits), uint64(slots))
	return int(first), h >> listBits
}

// prefetch reads, for each form, the slot and then the list that it likely
// has. No read waits for another form's. The results only keep the reads alive.
func (t *Ranked) prefetch(results []uint64, forms []string) []uint64 {
	if len(t.slots) == 0 {
		return results
	}
	for _, form := range forms {
		first, _ := locate(form, len(t.slots))
		results = append(results, uint64(first))
	}
	for i, first := range results {
		results[i] = t.slots[first]
	}
	for i, slot := range results {
		if list := t.lists.List(int(slot & (1<<listBits - 1))); len(list) > 0 {
			results[i] = uint64(list[0])
		}
	}
	for i, entry := range results {
		results[i] = uint64(t.lists.Item(uint32(entry)).Analysis)
	}
	return results
}

func (t *Ranked) append(dst []Reading, form string) []Reading {
	first, mark := locate(form, len(t.slots))
	for _, slot := range t.slots[first:min(first+maxProbes, len(t.slots))] {
		if slot == 0 {
			break
		}
		if slot>>listBits != mark {
			continue
		}
		for _, entry := range t.lists.List(int(slot & (1<<listBits - 1))) {
			item := t.lists.Item(entry)
			dst = append(dst, Reading{
				Probability: wordform.Chance(item.Value).Probability(), Tag: item.Analysis.Tag(),
				Source: Source(item.Value >> 8), Lemma: uint8(item.Value >> 16), Route: routeOf(item.Analysis),
			})
		}
		break
	}
	return dst
}

// WriteRanked appends a table of forms, which differ and come most frequent
// first. It leaves out the few that do not fit it, which Analyze works out anew.
func (w *Workspace) WriteRanked(out *flat.Writer, forms []string) {
	forms = forms[:min(len(forms), 1<<listBits-1)]
	slots := make([]uint64, len(forms)*4/3)
	var lists wordform.TableBuilder
	var readings []Reading
	var items []wordform.Item
	for _, form := range forms {
		readings, items = w.Analyze(readings[:0], form), items[:0]
		for _, r := range readings {
			if r.head == 0 && r.respelled == 0 {
				items = append(items, wordform.Item{
					Analysis: wordform.NewAnalysis(r.Tag, r.Script, r.Casing),
					Value:    uint32(wordform.NewChance(r.Probability)) | uint32(r.Source)<<8 | uint32(r.Lemma)<<16,
				})
			}
		}
		if len(items) < len(readings) {
			continue
		}
		first, mark := locate(form, len(slots))
		for i := first; i < min(first+maxProbes, len(slots)); i++ {
			if slots[i] == 0 {
				slots[i] = mark<<listBits | uint64(lists.Add(items))
				break
			}
		}
	}
	flat.Put(out, slots)
	lists.Write(out)
}
