PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: run test wheels bench

run: .venv/run.stamp  ## Open the studio.
	$(BIN)/tutee

test: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/tutee fetch
	$(BIN)/pytest

wheels: .venv/dev.stamp  ## Check that the default install resolves to wheels, without torch, on other platforms.
	$(BIN)/python .ci/wheels.py

bench: .venv/bench.stamp  ## make bench DATA=folder [ONLY="grocery mosd"]
	$(if $(DATA),,$(error Give the data folder: make bench DATA=folder))
	$(BIN)/python -m benchmarks "$(DATA)" $(ONLY)

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/%.stamp: pyproject.toml constraints.txt | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".$(if $(filter run,$*),,[$*])"
	touch $@

.PRECIOUS: .venv/pyvenv.cfg
