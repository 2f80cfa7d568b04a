//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

func accelerated() []*implementation {
	x := &cpu.X86
	if !x.HasAVX2 {
		return nil
	}
	if x.HasAVX512F && x.HasAVX512BW && x.HasAVX512DQ && x.HasAVX512VL && x.HasAVX512VNNI && x.HasBMI2 {
		return []*implementation{&avx2, &avx512}
	}
	return []*implementation{&avx2}
}

var avx2 = implementation{
	name: "avx2",

	add: addAVX2, sub: subAVX2, mul: mulAVX2, mulAdd: mulAddAVX2,
	reluGrad: reluGradAVX2,
	axpy:     axpyAVX2, scale: scaleAVX2,
	relu: reluAVX2, exp: expAVX2,
	dot: dotAVX2, logSoftmaxRows: logSoftmaxRowsAVX2, adam: adamAVX2,
	gruStep: gruStepAVX2, gruStepGrad: gruStepGradAVX2,
	matMulAdd: matMulAddAVX2, transpose: transposeAVX2,
	quantizeRow: quantizeRowAVX2, prepareInt8: prepareInt8AVX2, matMulInt8: matMulInt8AVX2,
	dotInt8Rows: dotInt8RowsAVX2, sumInt8Rows: sumInt8RowsAVX2,
	int8BlockRows: int8BlockRowsAVX2,
}

var avx512 = implementation{
	name: "avx512",

	add: addAVX512, sub: subAVX512, mul: mulAVX512, mulAdd: mulAddAVX512,
	reluGrad: reluGradAVX512,
	axpy:     axpyAVX512, scale: scaleAVX512,
	relu: reluAVX512, exp: expAVX512,
	dot: dotAVX512, logSoftmaxRows: logSoftmaxRowsAVX512, adam: adamAVX512,
	gruStep: gruStepAVX512, gruStepGrad: gruStepGradAVX512,
	matMulAdd: matMulAddAVX512, transpose: transposeAVX2,
	quantizeRow: quantizeRowAVX512, prepareInt8: prepareInt8AVX512, matMulInt8: matMulInt8AVX512,
	dotInt8Rows: dotInt8RowsAVX512, sumInt8Rows: sumInt8RowsAVX512,
	int8BlockRows: blockRows,
}
