PYTHON ?= python3
CORES ?= all
export PATH := $(CURDIR)/.venv/bin:$(PATH)
BIN := .venv/bin

.PHONY: run install test lint bench bench-scale test-conda test-slurm test-faults

run: .venv/.base
	$(BIN)/snakemake --cores $(CORES) --quiet rules >/dev/null
	@cat results/aclsum/report/headlines.txt

# Everything: torch for the CL-SciSumm studies, the Slurm plugin and the developers' tools.
install: .venv/.full

test: .venv/.full
	$(BIN)/pytest -n auto --maxprocesses 4 --dist loadgroup

lint: .venv/.full
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo
	$(BIN)/snakefmt --check Snakefile rules
	$(BIN)/snakemake --lint

bench: .venv/.full
	OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 RAYON_NUM_THREADS=1 $(BIN)/python -m benchmarks.ratios

bench-scale: .venv/.base
	$(BIN)/python -m benchmarks.scale

# These need conda on PATH, a running Slurm, and the right to mount a tmpfs.
test-conda test-slurm test-faults: .venv/.full
	$(BIN)/pytest -m $(@:test-%=%)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.base: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet -e .
	@touch $@

.venv/.full: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet -e '.[neural,slurm,dev]'
	@touch $@ .venv/.base
