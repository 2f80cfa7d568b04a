// Package onnxpb holds the ONNX messages that Stemma reads and writes.
package onnxpb

//go:generate buf generate --config "{\"version\":\"v2\"}" --template "{\"version\":\"v2\",\"plugins\":[{\"local\":[\"go\",\"tool\",\"protoc-gen-go\"],\"out\":\".\",\"opt\":\"paths=source_relative\"}]}"
