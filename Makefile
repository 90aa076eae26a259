PYTHON ?= python3
CORES ?= all
export PATH := $(CURDIR)/.venv/bin:$(PATH)
BIN := .venv/bin

.PHONY: run install precompile test lint pretrained bench bench-scale test-conda test-slurm test-faults test-server test-slow

run: .venv/.base
	@$(BIN)/snakemake --logger sumlab --cores $(CORES)

# Everything: torch for the CL-SciSumm studies, `datasets`, the Slurm plugin and the developers' tools.
install: .venv/.full

precompile: .venv/.full
	$(BIN)/python -m sumlab.cli.precompile

test: precompile
	$(BIN)/pytest -n auto --maxprocesses 4 --dist loadgroup

# Whole studies. Those on real corpora need SUMLAB_SHARED.
test-slow: precompile
	$(BIN)/pytest -n auto --maxprocesses 4 --dist loadgroup -m slow

lint: .venv/.full
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo
	$(BIN)/snakefmt --check Snakefile rules
	$(BIN)/snakemake --lint

# Rebuilds the models in the package.
pretrained: .venv/.base
	$(BIN)/snakemake --cores $(CORES) --configfile studies/pretrained.yaml
	$(BIN)/python -m sumlab.methods.running.packaged results/pretrained
	$(BIN)/python -m sumlab.methods.aspects.packaging

# RELEASE may name the tree of another release, to set the cost of an edit against.
bench: export OMP_NUM_THREADS = 1
bench: export OPENBLAS_NUM_THREADS = 1
bench: export RAYON_NUM_THREADS = 1
bench: precompile
	$(BIN)/python -m benchmarks.ratios
	$(BIN)/python -m benchmarks.growth $(RELEASE)

bench-scale: .venv/.base
	$(BIN)/python -m benchmarks.scale
	$(BIN)/python -m benchmarks.aggregation

# These need conda on PATH, a running Slurm, the right to mount a tmpfs, and the model hub.
test-conda test-slurm test-faults test-server: .venv/.full
	$(BIN)/pytest -m $(@:test-%=%)

# gensim has no wheel for Python 3.14.
IS_SUPPORTED := -c 'import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, 13))'

# A .venv that another Python left behind is made anew. pip would compile on one core, and the
# packages' own tests too. A few packages hold a file for another Python, which does not compile.
define install
	@[ "$$(uname -sm)" != "Darwin x86_64" ] || { \
	  echo "The versions of numba and torch that sumlab pins have no wheel for Intel Macs." >&2; exit 2; }
	@$(BIN)/python $(IS_SUPPORTED) 2>/dev/null || { \
	  $(PYTHON) $(IS_SUPPORTED) || { \
	    echo "sumlab needs Python 3.11, 3.12 or 3.13, but $(PYTHON) is $$($(PYTHON) -V 2>&1)."; \
	    echo "Name another, as in: make $(MAKECMDGOALS) PYTHON=python3.11"; exit 2; } >&2; \
	  $(PYTHON) -m venv --clear .venv || { rm -rf .venv; exit 2; }; }
	@echo "Installing into .venv; the first time takes a few minutes."
	@$(BIN)/pip install --no-compile -e '$(PACKAGE)' >.venv/install.log 2>&1 || { tail -n 30 .venv/install.log; exit 2; }
	@$(BIN)/python -m compileall -q -j 0 -x '/site-packages/.*/tests/' .venv/lib >>.venv/install.log 2>&1 || true
endef

.venv/.base: PACKAGE = .
.venv/.base: pyproject.toml
	$(install)
	@$(BIN)/python -m sumlab.cli.precompile
	@touch $@

.venv/.full: PACKAGE = .[neural,hub,slurm,dev]
.venv/.full: pyproject.toml
	$(install)
	@touch $@ .venv/.base
