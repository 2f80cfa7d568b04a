package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// labels counts the labels of the current function.
var labels int

func newLabel(name string) operand.LabelRef {
	labels++
	return operand.LabelRef(fmt.Sprintf("%s%d", name, labels))
}

func place(label operand.LabelRef) { asm.Label(string(label)) }

func copyOf(src operand.Op) reg.GPVirtual {
	dst := asm.GP64()
	asm.MOVQ(src, dst)
	return dst
}

// offsetBy returns base + index·scale.
func offsetBy(base, index reg.Register, scale int) reg.Register {
	dst := asm.GP64()
	asm.LEAQ(operand.Mem{Base: base, Index: index, Scale: uint8(scale)}, dst)
	return dst
}

// floatBytes turns a count of floats into bytes, in place.
func floatBytes(n reg.Register) reg.Register {
	asm.SHLQ(operand.U8(2), n)
	return n
}

// repeat runs body count times, which must be at least once.
func repeat(count operand.Op, body func()) {
	left, top := copyOf(count), newLabel("repeat")
	place(top)
	body()
	asm.DECQ(left)
	asm.JNZ(top)
}

// advance runs body and adds step to index, as long as index+step ≤ limit.
func advance(index reg.Register, step int, limit operand.Op, body func()) {
	top, test := newLabel("loop"), newLabel("test")
	asm.JMP(test)
	place(top)
	body()
	asm.ADDQ(operand.U32(step), index)
	place(test)
	end := asm.GP64()
	asm.LEAQ(operand.Mem{Base: index, Disp: step}, end)
	asm.CMPQ(end, limit)
	asm.JLE(top)
}

// byCount emits body once for each count from 1 to most, and runs the one that equals n.
func byCount(n operand.Op, most int, body func(count int)) {
	done := newLabel("done")
	for count := most; count > 1; count-- {
		fewer := newLabel("fewer")
		asm.CMPQ(n, operand.U8(count))
		asm.JNE(fewer)
		body(count)
		asm.JMP(done)
		place(fewer)
	}
	body(1)
	place(done)
}

// A rowSet addresses evenly spaced rows with one pointer for every three.
type rowSet struct {
	pointers []reg.Register
	stride   reg.Register // in bytes
}

// newRowSet takes over the register first.
func newRowSet(first, stride reg.Register, count int) rowSet {
	r := rowSet{pointers: []reg.Register{first}, stride: stride}
	for i := 3; i < count; i += 3 {
		next := offsetBy(r.pointers[i/3-1], stride, 2)
		asm.ADDQ(stride, next)
		r.pointers = append(r.pointers, next)
	}
	return r
}

func (r rowSet) row(i int) operand.Mem {
	if i%3 == 0 {
		return operand.Mem{Base: r.pointers[i/3]}
	}
	return operand.Mem{Base: r.pointers[i/3], Index: r.stride, Scale: uint8(i % 3)}
}

// move shifts every row by the same number of bytes.
func (r rowSet) move(bytes operand.Op) {
	for _, p := range r.pointers {
		asm.ADDQ(bytes, p)
	}
}
