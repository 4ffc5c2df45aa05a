PYTHON ?= python3

VENV := .venv
BIN := $(VENV)/bin
INSTALLED := $(VENV)/.installed
# The stubs replace the standard library's types, so they stay out of site-packages.
STUBS := $(VENV)/micropython-stubs
STANDINS := host_tools/lifeboard_tools/sim/standins
FIRMWARE := $(shell find firmware -name '*.py')

.PHONY: help install sim test check lint types compile check-install format clean

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-14s %s\n", $$1, $$2 }' Makefile

install: $(INSTALLED) ## Install Lifeboard, editable, and its development tools into .venv

sim: $(INSTALLED) ## Watch Life run on a simulated board
	$(BIN)/lifeboard sim --terminal

test: $(INSTALLED) ## Run the tests
	$(BIN)/pytest -n auto

check: lint types compile ## Run the three checks below

lint: $(INSTALLED) ## Check style and layout with ruff
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .

types: $(INSTALLED) $(STUBS)/.installed ## Check host tools, stand-ins and firmware with strict mypy
	$(BIN)/mypy --cache-dir .mypy_cache/host --exclude $(STANDINS) host_tools .ci/check_install.py
	MYPYPATH=$(STANDINS) $(BIN)/mypy --cache-dir .mypy_cache/standins $(STANDINS)
	MYPYPATH=$(STUBS) $(BIN)/mypy --cache-dir .mypy_cache/firmware \
		--custom-typeshed-dir $(STUBS) --no-site-packages firmware

compile: $(INSTALLED) ## Compile the firmware for RP2040 and ESP32 with mpy-cross
	@mkdir -p build
	@for arch in armv6m xtensawin; do \
		echo "mpy-cross -march=$$arch: $(words $(FIRMWARE)) files"; \
		for file in $(FIRMWARE); do \
			$(BIN)/mpy-cross -march=$$arch -o build/check.mpy $$file || exit 1; \
		done; \
	done

check-install: $(INSTALLED) ## Install from a wheel and from a git URL, and fly a glider in each
	$(BIN)/python .ci/check_install.py

format: $(INSTALLED) ## Sort imports and lay out the code
	$(BIN)/ruff check --select I --fix .
	$(BIN)/ruff format .

clean: ## Remove .venv, build output and caches
	rm -rf $(VENV) build dist .hypothesis .mypy_cache .pytest_cache .ruff_cache

$(INSTALLED): pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit( \
		"Lifeboard needs Python 3.11 or later. Name one, as in: make PYTHON=python3.12 sim")'
	test -x $(BIN)/pip || $(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	@touch $@

$(STUBS)/.installed: Makefile | $(INSTALLED)
	rm -rf $(STUBS)
	$(BIN)/python -m pip install --quiet --target $(STUBS) \
		'micropython-rp2-stubs==1.29.0.post1' 'micropython-stdlib-stubs==1.29.0.post2'
	@touch $@
