package main

import (
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"log"
	"path/filepath"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// source holds package kernel's declarations, so that constants, signatures
// and struct layouts are written in one place.
var source = readDeclarations("constants.go", "dispatch.go", "int8_matrix.go", "training.go")

func readDeclarations(names ...string) *types.Package {
	positions := token.NewFileSet()
	var files []*ast.File
	for _, name := range names {
		file, err := parser.ParseFile(positions, filepath.Join("..", name), nil, 0)
		if err != nil {
			log.Fatal(err)
		}
		files = append(files, file)
	}
	// Imports and other files are missing, which matters to no declaration that is used here.
	config := types.Config{IgnoreFuncBodies: true, Error: func(error) {}}
	pkg, _ := config.Check("kernel", positions, files, nil)
	return pkg
}

func declared(name string) types.Object {
	object := source.Scope().Lookup(name)
	if object == nil {
		log.Fatalf("package kernel does not declare %s", name)
	}
	return object
}

func floatConstant(name string) float32 {
	v, _ := constant.Float32Val(declared(name).(*types.Const).Val())
	return v
}

func intConstant(name string) int {
	v, _ := constant.Int64Val(declared(name).(*types.Const).Val())
	return int(v)
}

// kernel emits a function for the field of kernel.implementation with that name.
func kernel(name string, body func()) {
	field, _, _ := types.LookupFieldOrMethod(declared("implementation").Type(), false, source, name)
	asm.Function(name + pick("AVX2", "AVX512"))
	asm.Attributes(attr.NOSPLIT)
	asm.Signature(gotypes.NewSignature(source, field.Type().(*types.Signature)))
	labels = 0
	body()
	asm.VZEROUPPER()
	asm.RET()
}

func word(c gotypes.Component) reg.Register { return asm.Load(c, asm.GP64()) }
func integer(param string) reg.Register     { return word(asm.Param(param)) }
func pointer(param string) reg.Register     { return word(asm.Param(param).Base()) }
func length(param string) reg.Register      { return word(asm.Param(param).Len()) }

// field returns a field of the struct that a parameter points to.
func field(param, name string) gotypes.Component {
	return asm.Dereference(asm.Param(param)).Field(name)
}

// address returns c as an operand, which spares it a register.
func address(c gotypes.Component) operand.Mem {
	basic, err := c.Resolve()
	if err != nil {
		log.Fatal(err)
	}
	return basic.Addr
}
