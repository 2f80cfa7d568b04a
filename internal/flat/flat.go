// Package flat stores arrays of numbers so that a reader uses them in place,
// with no parsing and no copy.
//
// A file is a sequence of arrays, read back in the order that they were
// written. Each array is its element size and count, as two little-endian
// uint32, then the elements, then zeros up to a multiple of eight bytes.
// Elements are little-endian, as is every platform that Stemma builds for.
package flat

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"unsafe"
)

// A Number is an element of an array.
type Number interface {
	~int8 | ~uint8 | ~int16 | ~uint16 | ~int32 | ~uint32 | ~int64 | ~uint64 | ~float32
}

const (
	headerBytes = 8
	alignBytes  = 8
)

// A Writer collects arrays. The zero value is ready to use.
type Writer struct{ data []byte }

// Put appends one array.
func Put[T Number](w *Writer, values []T) {
	size := int(unsafe.Sizeof(T(0)))
	w.data = binary.LittleEndian.AppendUint32(w.data, uint32(size))
	w.data = binary.LittleEndian.AppendUint32(w.data, uint32(len(values)))
	w.data = append(w.data, unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), size*len(values))...)
	w.data = append(w.data, make([]byte, padding(len(w.data)))...)
}

// PutJSON appends a small value, such as a model's settings. It panics when
// the value's type has no JSON form, which is a fault of the program.
func (w *Writer) PutJSON(value any) {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	Put(w, data)
}

// Bytes returns the file.
func (w *Writer) Bytes() []byte { return w.data }

func padding(n int) int { return -n & (alignBytes - 1) }

// A Reader hands out views of a file's arrays. After the first fault it hands
// out empty ones and Err reports the fault, so callers check once at the end.
type Reader struct {
	rest []byte
	read int
	err  error
}

// NewReader reads data, which must outlive the views and never change.
func NewReader(data []byte) *Reader { return &Reader{rest: data} }

// Get returns a read-only view of the next array.
func Get[T Number](r *Reader) []T {
	r.read++
	if !r.Check(len(r.rest) >= headerBytes, "the file ends before it") {
		return nil
	}
	size, count := binary.LittleEndian.Uint32(r.rest), binary.LittleEndian.Uint32(r.rest[4:])
	body, length := r.rest[headerBytes:], uint64(size)*uint64(count)
	if !r.Check(uintptr(size) == unsafe.Sizeof(T(0)), "its elements have the wrong size") ||
		!r.Check(length <= uint64(len(body)), "it runs past the end of the file") {
		return nil
	}
	r.rest = body[min(int(length)+padding(int(length)), len(body)):]
	if count == 0 {
		return nil
	}
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(body))), count)
}

// JSON decodes the next value written by PutJSON.
func (r *Reader) JSON(value any) {
	if data := Get[byte](r); r.err == nil {
		r.Fail(json.Unmarshal(data, value))
	}
}

// Check records fault unless ok holds, and reports whether the file is sound
// so far. Callers use it for what ties their arrays together.
func (r *Reader) Check(ok bool, fault string) bool {
	if !ok {
		r.Fail(errors.New(fault))
	}
	return r.err == nil
}

// Fail records err, unless it is nil or there is a fault already.
func (r *Reader) Fail(err error) {
	if err != nil && r.err == nil {
		r.err = fmt.Errorf("array %d: %w", r.read, err)
	}
}

// Err returns the first fault.
func (r *Reader) Err() error { return r.err }
