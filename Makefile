PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
SUDO := $(if $(filter 0,$(shell id -u)),,sudo)
TEST_PACKAGES := flightgear xvfb xauth libgl1-mesa-dri xdotool chromium mosquitto mosquitto-clients openssl
UNPACKED ?= $(abspath $(VENV))/flightgear-2024
BENCHMARKS := $(filter-out __init__ soak%,$(basename $(notdir $(sort $(wildcard benchmarks/*.py)))))

.PHONY: demo test test-core test-simulator test-2024 audit lint bench soak simulator

demo: $(VENV)/installed
	$(BIN)/fgai demo

# Side by side: the tests in FlightGear mostly wait, and go first when they do need the processor.
test: $(VENV)/installed-dev simulator
	$(MAKE) -j2 test-simulator test-core

test-simulator: $(VENV)/installed-dev
	$(BIN)/pytest -q tests/flightgear

test-core: lint
	nice -n 10 $(BIN)/pytest -q -n 2 --dist loadfile --ignore tests/flightgear

# The same tests on FlightGear 2024.1, from Debian unstable's packages. They are unpacked into a folder, not installed.
# They have no scenery, so it borrows that of the installed FlightGear.
test-2024: $(VENV)/installed-dev simulator $(UNPACKED)/fgfs
	FGFS=$(UNPACKED)/fgfs FG_ROOT=$(UNPACKED)/root/usr/share/games/flightgear $(BIN)/pytest -q -m "audit or not audit" tests/flightgear

$(UNPACKED)/fgfs:
	command -v mmdebstrap >/dev/null || $(SUDO) apt-get install -y -qq --no-install-recommends mmdebstrap
	rm -rf $(UNPACKED)/root && mkdir -p $(UNPACKED)
	mmdebstrap $(MMDEBSTRAP_OPTIONS) --variant=extract --include=flightgear,libgl1-mesa-dri,libglx-mesa0 unstable $(UNPACKED)/root
	ln -s /usr/share/games/flightgear/Scenery $(UNPACKED)/root/usr/share/games/flightgear/
	for name in fgelev fgfs; do install tests/support/unpacked.sh $(UNPACKED)/$$name; done

audit: $(VENV)/installed-dev simulator
	$(BIN)/pytest -q -m audit
	$(BIN)/python -m tests.traffic.mixed_hours
	$(BIN)/python -m tests.traffic.full_days
	$(BIN)/python -m tests.traffic.many_users

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# One at a time, and on past one that fails. `make bench-client` runs one.
bench:
	$(MAKE) -j1 --keep-going $(addprefix bench-,$(BENCHMARKS))

soak:
	$(MAKE) -j1 --keep-going bench-soak_simulate bench-soak

bench-%: $(VENV)/installed-dev simulator
	$(BIN)/python -m benchmarks.$*

bench-routes: $(VENV)/installed-dev $(VENV)/bluesky/installed
	$(BIN)/python -m benchmarks.routes $(VENV)/bluesky/bin/python

$(VENV)/bluesky/installed: | $(BIN)/pip
	$(PYTHON) -m venv $(VENV)/bluesky
	$(VENV)/bluesky/bin/pip install -q bluesky-simulator
	touch $@

# FlightGear and a screen for it, a browser and a broker, on Debian and Ubuntu. Elsewhere, install them yourself and set FGFS.
simulator:
	@if command -v apt-get >/dev/null && \
	    [ "$$(dpkg-query -W -f='$${db:Status-Status}\n' $(TEST_PACKAGES) 2>/dev/null | grep -cx installed)" -ne $(words $(TEST_PACKAGES)) ]; then \
	    $(SUDO) apt-get update -qq && \
	    $(SUDO) env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $(TEST_PACKAGES); \
	fi

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
	    { echo "fgai needs Python 3.11 or later. Name one, as in: make PYTHON=python3.12"; exit 1; }
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || \
	    { echo "Python's venv module is missing. On Debian and Ubuntu: sudo apt-get install python3-venv"; exit 1; }
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -q -e .
	touch $@

$(VENV)/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -q -e '.[dev]'
	$(BIN)/python -m compileall -q fgai stg_tools
	touch $@ $(VENV)/installed
