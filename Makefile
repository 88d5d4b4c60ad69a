# `make run` and `make test` set up all that they need: a virtual environment and a fresh build.
PYTHON ?= python3
VENV ?= .venv
ARGS ?= show freecell 1
BIN := $(VENV)/bin

.PHONY: run test build clean

run: build
	@$(BIN)/solitaire $(ARGS)

test: build
	$(BIN)/python -m pytest $(PYTEST_ARGS)

# build_ext follows edits to .pyx and .pxd files, but leaves the binary of a removed module behind.
build: $(VENV)/installed
	@find src -name '*.so' | while read -r binary; do \
		[ -e "$${binary%%.*}.pyx" ] || rm "$$binary"; done
	@mkdir -p build
	@$(BIN)/python setup.py build_ext --inplace >build/log 2>&1 || { cat build/log >&2; exit 1; }

# build_ext misses a change of flags or directives, so such a change starts from nothing.
$(VENV)/installed: pyproject.toml setup.py
	@echo "Setting up $(VENV) and compiling; this takes a minute or two." >&2
	@$(MAKE) --no-print-directory clean
	@$(PYTHON) -m venv $(VENV)
	@$(BIN)/pip install --quiet --disable-pip-version-check "setuptools>=77" "Cython>=3.1,<4" >&2
	@mkdir -p build
	@$(BIN)/python setup.py build_ext --inplace >build/log 2>&1 || { cat build/log >&2; exit 1; }
	@$(BIN)/pip install --quiet --disable-pip-version-check --no-build-isolation -e ".[dev]" >&2
	@touch $@

clean:
	@rm -rf build dist
	@find src -name '*.so' -delete
