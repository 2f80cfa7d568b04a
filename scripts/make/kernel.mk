.PHONY: bench-kernel crosscheck-kernel

bench: bench-kernel
bench-kernel:
	@go run ./scripts/bench/kernel -python $(PYTHON)

# Fails if the assembly is not what its generator writes.
crosscheck: crosscheck-kernel
crosscheck-kernel:
	@mkdir -p $(BUILD)
	go run -C internal/kernel/gen . -out $(abspath $(BUILD))/avx2_amd64.s
	go run -C internal/kernel/gen . -avx512 -out $(abspath $(BUILD))/avx512_amd64.s
	diff -I '^// Code generated' $(BUILD)/avx2_amd64.s internal/kernel
	diff -I '^// Code generated' $(BUILD)/avx512_amd64.s internal/kernel
