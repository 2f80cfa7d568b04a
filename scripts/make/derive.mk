.PHONY: packs-derive accuracy-derive report-derive bench-derive crosscheck-onnx

packs: packs-derive
packs-derive:
	go run ./scripts/packs/derive -data $(DATA) -out packs/en/data

accuracy: accuracy-derive
accuracy-derive:
	go run ./scripts/accuracy/derive -data $(DATA)

# The test figures of docs/derive.md: trainings on the benchmark, then the shipped pack.
report-derive:
	go run ./scripts/accuracy/derive -data $(DATA) -part test -seeds 3
	go run ./scripts/accuracy/derive -data $(DATA) -part test

bench: bench-derive
bench-derive:
	@go run ./scripts/bench/derive -data $(DATA) -python $(PYTHON)

ONNX_FILES = $(wildcard packs/*/data/*.onnx)

crosscheck: crosscheck-onnx
crosscheck-onnx:
	@go run ./scripts/crosscheck/onnx $(ONNX_FILES) | $(PYTHON) scripts/crosscheck/onnx/check.py $(words $(ONNX_FILES))
