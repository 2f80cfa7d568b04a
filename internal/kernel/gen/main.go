// Command gen writes the assembly of package kernel, for one instruction set a
// run. Each kernel is described once, in operations on vectors of any width,
// and repeats the portable kernel's arithmetic step for step.
package main

import (
	"flag"
	"fmt"
	"os"
	"slices"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/reg"
)

var (
	// asm collects the instructions.
	asm = build.NewContext()
	// avx512 selects AVX-512 with VNNI instead of AVX2.
	avx512 bool
)

func main() {
	options := flag.NewFlagSet("gen", flag.ExitOnError)
	options.BoolVar(&avx512, "avx512", false, "generate AVX-512 instead of AVX2")
	flags := build.NewFlags(options)
	_ = options.Parse(os.Args[1:]) // it exits on an error

	asm.ConstraintExpr("!purego")
	elementwiseKernels()
	reductionKernels()
	trainingKernels()
	gruKernels()
	matMulAdd()
	if !avx512 {
		transpose()
	}
	int8RowKernels()
	prepareInt8()
	matMulInt8()

	config := flags.Config()
	config.Passes = slices.Insert(config.Passes, 1, pass.Interface(pass.FunctionPass(checkRegisters)))
	os.Exit(build.Main(config, asm))
}

// checkRegisters catches AVX2 code that ran out of registers, since avo then
// hands out the sixteen that only AVX-512 has.
func checkRegisters(fn *ir.Function) error {
	for _, in := range fn.Instructions() {
		for _, r := range in.Registers() {
			if !avx512 && r.Kind() == reg.KindVector && r.ID().Index() >= 16 {
				return fmt.Errorf("%s: %s needs %s, which AVX2 lacks", fn.Name, in.Opcode, r.Asm())
			}
		}
	}
	return nil
}

// pick returns the value that suits the instruction set.
func pick[T any](forAVX2, forAVX512 T) T {
	if avx512 {
		return forAVX512
	}
	return forAVX2
}
