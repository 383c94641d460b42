PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
PHOTOS ?= .venv/demo/photos
NEW ?= $(if $(filter .venv/%,$(PHOTOS)),.venv/demo/new.jpg .venv/demo/unknown.jpg,"$(PHOTOS)")

.PHONY: run test wheels bench

run: .venv/run.stamp  ## Teach PHOTOS and recognise NEW, in a memory of their own. By default, drawn packages.
	$(BIN)/python examples/draw_photos.py .venv/demo
	rm -f .venv/demo/demo.tutee
	$(BIN)/tutee teach objects "$(PHOTOS)" --memory .venv/demo/demo.tutee
	$(BIN)/tutee recognize objects $(NEW) --memory .venv/demo/demo.tutee

test: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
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
