// Package kernel holds the vector arithmetic under training and inference.
//
// Matrices are dense and row-major. A slice of the wrong length is a bug in
// the caller and panics. Any size is allowed, zero included.
package kernel

//go:generate go run -C gen . -pkg kernel -out ../avx2_amd64.s -stubs ../avx2_amd64.go
//go:generate go run -C gen . -avx512 -pkg kernel -out ../avx512_amd64.s -stubs ../avx512_amd64.go
