package kernel

// The portable kernels define the results that the others must match. Every
// product that feeds a sum is wrapped in float32(...), which forbids the
// compiler to fuse the two.
var portable = implementation{
	name: "portable",

	add: addGo, sub: subGo, mul: mulGo, mulAdd: mulAddGo,
	reluGrad: reluGradGo,
	axpy:     axpyGo, scale: scaleGo,
	relu: reluGo, exp: expGo,
	dot: dotGo, logSoftmaxRows: logSoftmaxRowsGo, adam: adamGo,
	gruStep: gruStepGo, gruStepGrad: gruStepGradGo,
	matMulAdd: matMulAddGo, transpose: transposeGo,
	quantizeRow: quantizeRowGo, prepareInt8: func(*Int8Rows) {}, matMulInt8: matMulInt8Go,
	dotInt8Rows: dotInt8RowsGo, sumInt8Rows: sumInt8RowsGo,
	int8BlockRows: blockRows,
}
