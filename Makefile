PYTHON ?= python3
VENV := .venv
OUT ?= out
REPORT ?=  # more flags for the reports, such as --quick
BIN := $(VENV)/bin
TYPED := $(VENV)/typed
# Many tests start a process, which is quicker with bytecode kept.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -q -rfEs -n auto --maxprocesses 4 --dist worksteal

.PHONY: run test test-slow compiled test-browser check kernels cookbook samples fuzz cuda bench wheel clean

run: $(VENV)/has-run
	$(BIN)/tricklab simulate oh-hell --cards 10 --hands 10M
	$(BIN)/tricklab bid oh-hell "JS 8S AH 9H KD" --turn-up 5S --bids 1,2,0
	$(BIN)/tricklab bid rook "R14 13 12 10 7 Y14 6 B9 Rook" --auction 100,pass
	$(BIN)/tricklab report oh-hell $(REPORT) --out $(OUT)/oh-hell
	$(BIN)/tricklab report rook $(REPORT) --out $(OUT)/rook
	@printf '\nOpen the guides in a browser:\n  %s\n  %s\n' "$(abspath $(OUT))/oh-hell/index.html" "$(abspath $(OUT))/rook/index.html"

test: compiled
	$(PYTEST) -m 'not slow'

test-slow: compiled
	$(PYTEST) -m slow

# Otherwise each worker would compile the same kernels, at the same time. A table of `club` needs most of them.
compiled: $(VENV)/has-test
	$(BIN)/tricklab simulate oh-hell --table club --hands 1 > /dev/null
	$(BIN)/tricklab simulate rook --table club --hands 1 > /dev/null

test-browser: compiled
	$(BIN)/pytest -q -rfEs -n 2 --dist worksteal tests/browser

# mypy and the import linter must see the four folders as they are installed: inside one `tricklab` folder.
check: $(VENV)/has-check
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	mkdir -p $(TYPED)/tricklab
	for part in sims analysis reports app; do ln -sfn "$(CURDIR)/$$part" $(TYPED)/tricklab/$$part; done
	MYPYPATH=$(TYPED) $(BIN)/mypy -p tricklab
	PYTHONPATH=$(TYPED) $(BIN)/lint-imports --no-cache --no-logo

kernels: $(VENV)/has-test
	$(BIN)/python benchmarks/vectors.py
	.ci/bounds

cookbook: $(VENV)/has-test
	$(BIN)/python .ci/cookbook.py

samples: $(VENV)/has-test
	PYTHONPATH=tests/support $(BIN)/python docs/samples/make.py
	PYTHONPATH=tests/support $(BIN)/python docs/samples/page.py

fuzz: $(VENV)/has-test
	cd tests && PYTHONPATH=support ../$(BIN)/python -m fuzz

cuda: $(VENV)/has-gpu
	$(BIN)/python .ci/gpu_kernels.py

bench: $(VENV)/has-test
	$(BIN)/python benchmarks/speed.py
	$(BIN)/python benchmarks/commands.py
	$(BIN)/python benchmarks/page.py
	$(BIN)/python benchmarks/rows.py
	$(BIN)/python benchmarks/gpu.py
	$(BIN)/python benchmarks/vectors.py

wheel: $(VENV)/has-check
	rm -rf build dist
	$(BIN)/python -m build --wheel

clean:
	rm -rf $(VENV) build dist *.egg-info

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit("tricklab needs Python 3.11 or later: try make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv $(VENV)

$(VENV)/has-run: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(VENV)/has-test $(VENV)/has-check $(VENV)/has-gpu: $(VENV)/has-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	touch $@ $(VENV)/has-run
