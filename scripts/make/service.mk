.PHONY: proto bench-service

# Regenerates the Go code of the gRPC API. It needs buf.
proto:
	buf format --write
	buf generate

bench: bench-service

bench-service: build
	go run ./scripts/bench/service -stemma $(STEMMA) $(DATA)
