PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test check sweep bench pictures lock

run: .venv/app-installed
	$(BIN)/python cli.py $(OPTIONS)

test: .venv/tools-installed
	$(BIN)/python -m pytest -n 2 --dist worksteal

# Lint, format, types and the import contract. The JavaScript's checks need Node.
check: .venv/tools-installed node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent check

sweep: .venv/tools-installed
	WHP_RANDOM_SETTINGS=500 $(BIN)/python -m pytest -n auto tests/experiments/test_sweep.py

bench: .venv/peers-installed
	for name in frames browser commands kernels readers classroom; do \
		$(BIN)/python -m benchmarks.$$name || exit; \
	done

# The README's picture and the page that lists the experiments.
pictures: .venv/tools-installed
	$(BIN)/python -m tools.animation
	$(BIN)/python -m tools.experiment_pages

# Needs uv.
lock:
	uv pip compile --quiet --upgrade --universal --python-version 3.15 --no-header --no-annotate \
		requirements.txt --group dev -o requirements.lock

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/app-installed: requirements.txt requirements.lock | $(BIN)/pip
	$(BIN)/pip install --quiet -r requirements.txt -c requirements.lock
	touch $@

.venv/tools-installed: requirements.lock | $(BIN)/pip
	$(BIN)/pip install --quiet -r requirements.lock
	touch $@

.venv/peers-installed: .venv/tools-installed pyproject.toml
	$(BIN)/pip install --quiet "pip>=25.1"
	$(BIN)/pip install --quiet --group bench -c requirements.lock
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --silent
