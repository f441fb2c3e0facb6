PYTHON ?= python3
BIN = .venv/bin
WINDOWS = .venv/windows-python

.PHONY: judge test test-pythons test-windows bench

judge:
	@$(PYTHON) -m judge run $${P:+"$$P"}

test: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --exclude process/posix judge
	$(BIN)/pytest -n 2

# The tests on each newer CPython, for the judge and for solutions. ARGS go to pytest.
test-pythons: .venv/python-3.13 .venv/python-3.14
	for python in $^; do $$python/bin/python -m pytest -n 2 $(ARGS) || exit; done

# Windows' own CPython under Wine, which needs pipes for its streams. ARGS go to pytest.
test-windows: .venv/windows
	bash -o pipefail -c 'true | WINEDEBUG=-all PYTHONPATH=$(WINDOWS)/packages wine $(WINDOWS)/python.exe -m pytest -n 2 $(ARGS) 2>&1 | cat'

bench: .venv/bench
	$(BIN)/python -m bench

# Each stamp file stands for the optional dependencies of the same name.
.venv/dev .venv/bench: pyproject.toml
	@$(PYTHON) -c 'import judge'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable '.[$(@F)]'
	@touch $@

.venv/windows: .venv/dev
	micromamba create --yes --quiet --prefix $(abspath $(WINDOWS)) --platform win-64 --channel conda-forge python=3.11
	$(BIN)/python -m pip install --quiet --target $(WINDOWS)/packages --upgrade \
		--platform win_amd64 --python-version 3.11 --only-binary :all: colorama \
		$$($(BIN)/python -m pip freeze | grep -iE '^(pytest|pytest-xdist|pyyaml|prompt.toolkit|watchfiles|pyte)==')
	@touch $@

.venv/python-%: pyproject.toml
	micromamba create --yes --quiet --prefix $(abspath $@) --channel conda-forge python=$* pip
	$@/bin/python -m pip install --quiet --editable '.[dev]'
	@touch $@
