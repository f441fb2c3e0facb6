PYTHON ?= python3
BIN = .venv/bin

.PHONY: judge test bench

judge:
	@$(PYTHON) -m judge run $${P:+"$$P"}

test: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest

bench: .venv/bench
	$(BIN)/python -m bench

# Each stamp file stands for the optional dependencies of the same name.
.venv/dev .venv/bench: pyproject.toml
	@$(PYTHON) -c 'import judge'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable '.[$(@F)]'
	@touch $@
