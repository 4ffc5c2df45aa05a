PYTHON ?= python3

VENV := .venv
BIN := $(VENV)/bin
INSTALLED := $(VENV)/.installed
# The stubs replace the standard library's types, so they stay out of site-packages.
STUBS := $(VENV)/micropython-stubs
STANDINS := host_tools/lifeboard_tools/sim/standins
ON_BOARD := host_tools/lifeboard_tools/bench/on_board
INSTALLER := host_tools/lifeboard_tools/device/on_board
LIGHTS := host_tools/lifeboard_tools/bringup/on_board
EXAMPLES := $(filter-out examples/test_%,$(wildcard examples/*.py))
PICO2 := tests/chip/pico2

# Only from make's command line: a PORT or BOARD in the environment is likely some other tool's.
option = $(if $(filter command line,$(origin $2)),--$1 "$($2)")

.PHONY: help install sim flash test test-slow test-twins test-chip fuzz soak bench bench-sim bench-run images kit pcb table check lint types compile check-install format clean

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-14s %s\n", $$1, $$2 }' Makefile

install: $(INSTALLED) ## Install Lifeboard, editable, and its development tools into .venv

sim: $(INSTALLED) ## Play a simulated board in your browser
	$(BIN)/lifeboard sim

flash: $(INSTALLED) ## Put Lifeboard on a board: make flash [BOARD=pingpong12] [PORT=P] [UF2=FILE]
	$(BIN)/lifeboard flash $(call option,board,BOARD) $(call option,port,PORT) $(call option,uf2,UF2)

test: $(INSTALLED) ## Run the quick tests, each scenario on one engine
	$(BIN)/pytest -n auto -m "not twin and not slow" --ignore tests/chip

test-slow: $(INSTALLED) ## Run the slow tests: long stories, flashing, the browser, the circuit boards
	$(BIN)/pytest -n auto -m "slow and not twin"

test-twins: $(INSTALLED) ## Run the scenarios again, on CPython and on other wirings
	$(BIN)/pytest -n auto -m twin

# Node is needed only by those who give the Pico 2's image.
test-chip: $(if $(LIFEBOARD_UF2_PICO2),$(PICO2)/node_modules/.package-lock.json)
test-chip: $(INSTALLED) ## Run scenarios on emulated Picos, from the UF2s named in docs/simulator.md
	$(BIN)/pytest -n auto tests/chip

fuzz: $(VENV)/.fuzz-installed ## Fuzz each parser: make fuzz [FUZZ_S=1] [FUZZ_TARGETS="link rle"]
	$(BIN)/python tests/fuzz/run.py $(or $(FUZZ_S),1) $(FUZZ_TARGETS)

soak: $(INSTALLED) ## Soak the firmware: make soak [FRAMES=1000000] [SEED=1] [BOARD=pingpong12]
	PYTHONPATH=tests $(BIN)/python -m soak \
		$(call option,frames,FRAMES) $(call option,seed,SEED) $(call option,board,BOARD)

bench: $(INSTALLED) ## Measure the speed table on an emulated RP2040, from LIFEBOARD_UF2
	$(BIN)/python -m lifeboard_tools.bench

bench-sim: $(INSTALLED) ## Time the two PC engines
	$(BIN)/python -m lifeboard_tools.bench.engines

bench-run: $(INSTALLED) ## Measure `lifeboard run` in real time: make bench-run [PARTS="small latency"]
	PYTHONPATH=tests $(BIN)/python -m wall_bench $(PARTS)

images: $(INSTALLED) ## Make the pictures of the README and the manual
	$(BIN)/python docs/images/make.py

kit: $(INSTALLED) ## Regenerate the two kits under hardware/
	for board in pingpong12 breadboard8; do rm -f hardware/$$board/*; \
		$(BIN)/lifeboard kit --board $$board --out hardware/$$board || exit; done

pcb: $(INSTALLED) ## Regenerate the circuit boards under hardware/, with KiCad and gerbv
	@command -v gerbv >/dev/null || { echo "This needs KiCad and gerbv. On Debian or Ubuntu:" \
		"sudo apt install --no-install-recommends kicad gerbv" >&2; exit 1; }
	rm -f hardware/tiled12/tile-gerbers.zip
	$(BIN)/lifeboard kit --board tiled12 --out hardware/tiled12 --pcb
	@test -f hardware/tiled12/tile-gerbers.zip # since without KiCad that command only warns

table: $(INSTALLED) ## Solve 4x4 Domineering again, and rewrite the firmware's table
	$(BIN)/python -m lifeboard_tools.games.table

check: lint types compile ## Run the three checks below

lint: $(INSTALLED) ## Check style and layout with ruff
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .

types: $(INSTALLED) $(STUBS)/.installed ## Check host tools, stand-ins, firmware and examples with strict mypy
	$(BIN)/mypy --cache-dir .mypy_cache/host --exclude $(STANDINS) --exclude $(ON_BOARD) \
		--exclude $(INSTALLER) --exclude $(LIGHTS) host_tools .ci/check_install.py docs/images/make.py
	MYPYPATH=$(STANDINS) $(BIN)/mypy --cache-dir .mypy_cache/standins $(STANDINS)
	MYPYPATH=$(STUBS) $(BIN)/mypy --cache-dir .mypy_cache/firmware \
		--custom-typeshed-dir $(STUBS) --no-site-packages \
		firmware $(ON_BOARD) $(INSTALLER) $(LIGHTS) $(EXAMPLES)

compile: $(INSTALLED) ## Compile the firmware for RP2040 and ESP32 with mpy-cross
	$(BIN)/python -c 'from lifeboard_tools.slot import build_firmware; \
		[print(arch, len(build_firmware(arch)), "files") for arch in ("armv6m", "xtensawin")]'

check-install: $(INSTALLED) ## Install from a wheel, and with pipx from a clone, and fly a glider in each
	$(BIN)/python .ci/check_install.py

format: $(INSTALLED) ## Sort imports and lay out the code
	$(BIN)/ruff check --select I --fix .
	$(BIN)/ruff format .

clean: ## Remove .venv, build output and caches
	rm -rf $(VENV) build dist .hypothesis .mypy_cache .pytest_cache .ruff_cache
	rm -rf $(PICO2)/node_modules

$(INSTALLED): pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit( \
		"Lifeboard needs Python 3.11 or later. Name one, as in: make PYTHON=python3.12 sim")'
	test -x $(BIN)/pip || $(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	@touch $@

$(VENV)/.fuzz-installed: $(INSTALLED)
	$(BIN)/python -m pip install --quiet --editable '.[fuzz]'
	@touch $@

$(PICO2)/node_modules/.package-lock.json: $(PICO2)/package-lock.json
	cd $(PICO2) && npm ci

$(STUBS)/.installed: pyproject.toml | $(INSTALLED)
	rm -rf $(STUBS)
	$(BIN)/python -m pip install --quiet --target $(STUBS) \
		'micropython-rp2-stubs==1.29.0.post1' 'micropython-stdlib-stubs==1.29.0.post2'
	@touch $@
