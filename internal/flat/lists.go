package flat

import "unsafe"

// Lists is a table of lists of numbers, stored as offsets and elements.
type Lists[T Number] struct {
	offsets  []uint32
	elements []T
}

// PutLists appends a table of lists.
func PutLists[T Number](w *Writer, lists [][]T) {
	offsets := make([]uint32, 1, len(lists)+1)
	var elements []T
	for _, list := range lists {
		elements = append(elements, list...)
		offsets = append(offsets, uint32(len(elements)))
	}
	Put(w, offsets)
	Put(w, elements)
}

// GetLists returns a view of the next table of lists.
func GetLists[T Number](r *Reader) Lists[T] {
	return Lists[T]{offsets: Get[uint32](r), elements: Get[T](r)}
}

// Len returns the number of lists.
func (l Lists[T]) Len() int { return max(len(l.offsets)-1, 0) }

// At returns list i. It is empty when i is out of range or the offsets are
// damaged, so an index read from a file needs no check of its own.
func (l Lists[T]) At(i int) []T {
	if i < 0 || i+1 >= len(l.offsets) {
		return nil
	}
	start, end := l.offsets[i], l.offsets[i+1]
	if start > end || uint64(end) > uint64(len(l.elements)) {
		return nil
	}
	return l.elements[start:end:end]
}

// Strings is a table of strings.
type Strings struct{ lists Lists[byte] }

// PutStrings appends a table of strings.
func (w *Writer) PutStrings(values []string) {
	lists := make([][]byte, len(values))
	for i, s := range values {
		lists[i] = []byte(s)
	}
	PutLists(w, lists)
}

// Strings returns a view of the next table of strings.
func (r *Reader) Strings() Strings { return Strings{GetLists[byte](r)} }

// Len returns the number of strings.
func (s Strings) Len() int { return s.lists.Len() }

// At returns string i without copying it, or "" when there is none.
func (s Strings) At(i int) string {
	b := s.lists.At(i)
	return unsafe.String(unsafe.SliceData(b), len(b))
}
