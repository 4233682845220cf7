PYTHON ?= python3
SOURCE ?= sample
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALLED := .venv/installed

.PHONY: book install test lint bench lab encoder

book: $(INSTALLED)
	$(BIN)/python -m impactbook build "$(SOURCE)" $(OPTIONS)

install: $(INSTALLED)

test: $(INSTALLED)
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 3 --dist loadfile --no-loadscope-reorder

lint: $(INSTALLED)
	$(BIN)/python -m ruff check
	$(BIN)/python -m ruff format --check
	$(BIN)/python -m mypy
	$(BIN)/lint-imports --no-cache

bench: $(INSTALLED)
	$(BIN)/python benchmarks/run.py

lab: $(INSTALLED)
	$(BIN)/python -m pip install --quiet --constraint requirements.txt jupyterlab
	$(BIN)/python -m jupyterlab notebooks

encoder: $(INSTALLED)
	$(BIN)/python -m pip install --quiet --requirement requirements-encoder.txt
	$(BIN)/python -c "import impactbook; impactbook.measure('Fetch the model.', 'encoder')"

# Bytecode compiled here more than halves the start-up of every notebook kernel.
$(INSTALLED): requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("impactbook needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --compile --requirement requirements.txt
	$(BIN)/python -m pip install --quiet --no-deps --editable .
	touch $@
