package wordform

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/stemma-nlp/stemma/internal/flat"
)

// An Item is an analysis and a value that its table gives meaning to.
type Item struct {
	Analysis Analysis
	Value    uint32
}

// A Table holds lists of items. Equal lists are stored once, and so are items
// that differ only in their value's lowest byte.
type Table struct {
	// lists hold an index into items, shifted past the lowest byte of the value.
	lists flat.Lists[uint32]
	// items hold an analysis, and above it the rest of the value.
	items []uint64
}

// ReadTable returns a view of the next table in r.
func ReadTable(r *flat.Reader) Table {
	return Table{lists: flat.GetLists[uint32](r), items: flat.Get[uint64](r)}
}

// List returns the entries of a list, for Item to unpack.
func (t *Table) List(id int) []uint32 { return t.lists.At(id) }

// Item unpacks an entry.
func (t *Table) Item(entry uint32) Item {
	if int(entry>>8) >= len(t.items) {
		return Item{}
	}
	item := t.items[entry>>8]
	return Item{Analysis(item & (1<<analysisBits - 1)), uint32(item>>analysisBits)<<8 | entry&0xff}
}

func (t *Table) appendItems(dst []Item, id int) []Item {
	for _, entry := range t.List(id) {
		dst = append(dst, t.Item(entry))
	}
	return dst
}

// A TableBuilder collects lists. The zero value is ready to use.
type TableBuilder struct {
	items numbering[uint64]
	lists [][]uint32
	ids   map[string]uint32
	key   []byte
}

// Add returns the number of a list. The empty list is number 0.
func (b *TableBuilder) Add(list []Item) uint32 {
	if b.ids == nil {
		b.ids, b.lists = map[string]uint32{"": 0}, [][]uint32{nil}
	}
	b.key = b.key[:0]
	for _, item := range list {
		b.key = binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint64(b.key, uint64(item.Analysis)), item.Value)
	}
	id, ok := b.ids[string(b.key)]
	if !ok {
		entries := make([]uint32, len(list))
		for i, item := range list {
			entries[i] = b.items.id(uint64(item.Analysis)|uint64(item.Value>>8)<<analysisBits)<<8 | item.Value&0xff
		}
		id = uint32(len(b.lists))
		b.ids[string(b.key)], b.lists = id, append(b.lists, entries)
	}
	return id
}

// Write appends the table to w.
func (b *TableBuilder) Write(w *flat.Writer) {
	flat.PutLists(w, b.lists)
	flat.Put(w, b.items.values)
}

// packed is an array of numbers, each as wide as the largest needs. Its first
// byte is the width in bits, and eight bytes of padding end it.
type packed []byte

func putPacked(w *flat.Writer, values []uint32) {
	width := 0
	if len(values) > 0 {
		width = bits.Len32(slices.Max(values))
	}
	p := make(packed, 1+len(values)*width/8+8)
	p[0] = byte(width)
	for i, v := range values {
		at := p[1+i*width/8:]
		binary.LittleEndian.PutUint64(at, binary.LittleEndian.Uint64(at)|uint64(v)<<(i*width%8))
	}
	flat.Put(w, p)
}

func (p packed) at(i int) int {
	if len(p) == 0 {
		return 0
	}
	width := uint64(p[0] & 31)
	bit := uint64(uint32(i)) * width
	if 1+bit/8+8 > uint64(len(p)) {
		return 0
	}
	return int(binary.LittleEndian.Uint64(p[1+bit/8:]) >> (bit % 8) & (1<<width - 1))
}
