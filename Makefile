PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: play test lint test-install pictures lock clean

play: $(VENV)/.play
	@$(BIN)/buzzbox

test: $(VENV)/.dev
	$(BIN)/pytest -q -n auto --ignore tests/install

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

# Builds a wheel, and installs from it and from a git URL: needs git and a package index.
test-install: $(VENV)/.dev
	$(BIN)/pytest -q -n auto tests/install

pictures: $(VENV)/.play
	$(BIN)/python docs/make_pictures.py

lock: $(VENV)/.dev
	$(PIP) uv
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		--group dev pyproject.toml -o requirements.lock

clean:
	rm -rf $(VENV)

$(VENV)/.play: pyproject.toml requirements.lock
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Buzzbox needs Python 3.11 or later. Name one: make PYTHON=python3.12")'
	@echo "Setting up $(VENV), once."
	@$(PYTHON) -m venv $(VENV)
	@$(PIP) --constraint requirements.lock --editable .
	@touch $@

$(VENV)/.dev: $(VENV)/.play
	@$(PIP) --requirement requirements.lock
	@touch $@
