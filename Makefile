PYTHON ?= python3
VENV ?= .venv
NODE ?= $(VENV)/node
BIN := $(VENV)/bin
FIRMWARE_TESTS := tests/firmware/real
FIRMWARE_TOOLS := $(abspath $(VENV))/firmware
PAGE_LINTER := tools/lint_pages
WITH_NODE := PATH="$(abspath $(NODE))/bin:$$PATH"
PRETTIER := $(WITH_NODE) $(PAGE_LINTER)/node_modules/.bin/prettier --log-level warn --print-width 100 \
	"{console,engines}/**/static/**/*.{js,css}" "tests/browser/*.js" "!**/too-old.js"
PYTEST := $(BIN)/pytest -q -n auto --dist worksteal
PYTHON_ONLY := $(addprefix --ignore tests/,browser install lgpio mqtt speech firmware/real systemd/real)
SWEEPS := sweep
WITH_SHIM := LD_PRELOAD=$(abspath $(VENV))/gpio-shim.so
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
# Python then compiles only what is imported, and pip not every file of every library.
LAZILY := PIP_COMPILE=false
COMPILE := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate

# Otherwise each Python that a test starts would compile Buzzbox again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play party test test-sweeps lint lint-pages format page-types test-languages test-python3.13 test-browser test-install test-firmware test-kernel test-lgpio test-mqtt test-service test-boot test-arm64 test-speech test-hardware bench words sounds pictures web-pictures browser-tools chromium webkit espeak-ng mosquitto micromamba lock clean

play: $(VENV)/.play
	@$(BIN)/buzzbox

party: $(VENV)/.play
	@$(BIN)/buzzbox party

test: $(VENV)/.dev
	$(PYTEST) -m "not sweep" $(PYTHON_ONLY) $(addprefix --ignore tests/,$(EXCEPT))

# The long runs that `make test` leaves out: every option of every game, statistics, the soak.
test-sweeps: $(VENV)/.dev
	$(PYTEST) -m "$(SWEEPS)" $(PYTHON_ONLY)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

# The pages' types, and their scripts and styles against Safari 14 and Chrome 90. Needs micromamba.
lint-pages: $(NODE)/.page-linter
	$(WITH_NODE) node --test --test-reporter dot $(PAGE_LINTER)/rules.test.js
	$(WITH_NODE) $(PAGE_LINTER)/node_modules/.bin/eslint --config $(PAGE_LINTER)/eslint.config.js console engines tests/browser $(PAGE_LINTER)
	$(PRETTIER) --check
	$(WITH_NODE) $(PAGE_LINTER)/node_modules/.bin/tsc --project $(PAGE_LINTER)

format: $(VENV)/.dev $(NODE)/.page-linter
	$(BIN)/ruff format .
	$(PRETTIER) --write

# After any change to web/protocol/, or to a scene's data.
page-types: $(VENV)/.dev
	$(BIN)/python -m tools.page_types

# The tests that draw screens, in each language but English. LANGUAGES=ja picks one.
# The sweeps among them are drawn in English too, so test-python3.13 runs them only here.
test-languages: $(VENV)/.dev
	$(PYTEST) --languages $(or $(LANGUAGES),others) --every-message -m drawing $(PYTHON_ONLY)

# The newest Python that Buzzbox supports: the sweeps, the languages, and what `make test` has besides
# the folders that those two, or the browser's tests, go through. Needs micromamba.
test-python3.13: test-languages-on-3.13
	$(MAKE) test-sweeps-on-3.13 SWEEPS="sweep and not drawing"
	$(MAKE) test-on-3.13 EXCEPT="engines $(addprefix console/,core i18n inputs modes outputs session web)"

# Any target on that Python, which is quicker: `make test-sweeps-on-3.13`.
%-on-3.13: $(VENV)/python3.13/bin/python $(VENV)/.dev
	$(LAZILY) $(MAKE) $* VENV=$(VENV)/3.13 PYTHON=$< NODE=$(NODE) \
		PIP="$(BIN)/uv pip install --quiet --python $(VENV)/3.13/bin/python"

browser-tools: $(VENV)/.browser

# The pages in Chromium and WebKit, against `buzzbox --web`. Of the three workers, one mostly waits.
test-browser: $(VENV)/.browser $(NODE)/.page-linter chromium webkit
	$(BIN)/pytest -q -n 3 --dist loadgroup tests/browser

# Installs from a wheel and from a git URL, runs the README's commands, and checks the lock's wheels.
# Needs a package index.
test-install: $(VENV)/.dev
	$(LAZILY) $(PYTEST) tests/install

# The Pico's firmware under real MicroPython and two emulators. Needs micromamba.
test-firmware: $(VENV)/.firmware
	$(BIN)/pytest -q $(FIRMWARE_TESTS)

# hw_tests/ on a real Linux kernel in QEMU. Needs Debian 12, and downloads 300 MB the first time.
test-kernel: $(VENV)/.hardware
	@$(BIN)/python -m compileall -q console engines
	hw_tests/qemu/run.sh $(BIN)/pytest -q --tb=short -p no:cacheprovider -p no:hypothesispytest hw_tests

# The real lgpio over a shim that answers the GPIO ioctls. Needs Linux, a C compiler, and Python
# before 3.13. The second run is on the oldest gpiozero allowed, which ignores the chip it is given.
test-lgpio: $(VENV)/.hardware $(VENV)/gpio-shim.so $(VENV)/gpiozero-2.0.1
	$(WITH_SHIM) $(BIN)/pytest -q tests/lgpio
	$(WITH_SHIM) PYTHONPATH=$(VENV)/gpiozero-2.0.1 $(BIN)/pytest -q tests/lgpio -k by_label

# The installer on a scratch root, and the unit under systemd's own checks. Needs Debian and root.
test-service: $(VENV)/.dev
	$(LAZILY) tests/systemd/real/run.sh $(BIN)/python

# The service under real systemd in QEMU. FLAGS="--tv --hotspot" tries those too. Not run by CI.
test-boot:
	hw_tests/service/run.sh $(FLAGS)

# `make test` on Debian's Python for arm64, under qemu-user. Needs Debian 12, and root. Not run by CI.
test-arm64: $(VENV)/.dev
	tests/arm64/run.sh $(VENV) -q -n auto --dist worksteal -m "not sweep" $(PYTHON_ONLY)

# The voice on the real espeak-ng. Needs Debian, or that program.
test-speech: $(VENV)/.dev espeak-ng
	$(BIN)/pytest -q tests/speech

# The live events through a real broker. Needs Debian, or Mosquitto.
test-mqtt: $(VENV)/.dev mosquitto
	$(BIN)/pytest -q tests/mqtt

# hw_tests/ on this machine: a Pi with jumper wires. See docs/reference/fairness.md.
test-hardware: $(VENV)/.hardware
	$(BIN)/pytest -q -rs hw_tests

bench: $(VENV)/.hardware $(VENV)/.browser chromium mosquitto
	$(BIN)/python -m tests.benchmarks $(ONLY)

# After any change of words. See docs/reference/translating.md.
words: $(VENV)/.dev
	$(BIN)/python -m tools.catalogues $(ONLY)

# After any change in tools/sounds. ONLY="dog cough" remakes those two.
sounds: $(VENV)/sound-tools
	PYTHONPATH=$< $(BIN)/python -m tools.sounds $(ONLY)

pictures: $(VENV)/.dev
	$(BIN)/python -m tools.pictures

web-pictures: $(VENV)/.browser chromium
	$(BIN)/python -m tools.web_pictures

# Debian's headless shell, unless CHROMIUM names another, with fonts for Japanese, Persian and emoji.
chromium:
	@command -v "$${CHROMIUM:-chromium-headless-shell}" >/dev/null && fc-list :lang=ja | grep -q . && \
		fc-list :lang=fa | grep -q . && fc-list | grep -qi emoji || { \
		[ "$$(id -u)" = 0 ] || sudo=sudo; \
		$$sudo apt-get update -qq && $$sudo apt-get install -y -qq --no-install-recommends \
			chromium-headless-shell fontconfig fonts-ipafont-gothic fonts-noto-core fonts-noto-color-emoji; }

webkit: chromium
	@command -v WebKitWebDriver >/dev/null && command -v Xvfb >/dev/null || { \
		[ "$$(id -u)" = 0 ] || sudo=sudo; \
		$$sudo apt-get update -qq && \
		$$sudo apt-get install -y -qq --no-install-recommends webkit2gtk-driver xvfb; }

espeak-ng:
	@command -v espeak-ng >/dev/null || { \
		[ "$$(id -u)" = 0 ] || sudo=sudo; \
		$$sudo apt-get update -qq && $$sudo apt-get install -y -qq --no-install-recommends espeak-ng; }

mosquitto:
	@PATH="$$PATH:/usr/sbin" command -v mosquitto >/dev/null || { \
		[ "$$(id -u)" = 0 ] || sudo=sudo; \
		$$sudo apt-get update -qq && $$sudo apt-get install -y -qq --no-install-recommends mosquitto; }

micromamba:
	@command -v micromamba >/dev/null || { \
		echo "This takes a program from conda-forge, so it needs micromamba on the PATH."; \
		echo "It is one file: unpack bin/micromamba from conda-forge's micromamba package into"; \
		echo "/usr/local, or see https://mamba.readthedocs.io for an installer."; \
		exit 1; } >&2

lock: $(VENV)/.dev
	$(COMPILE) --group dev pyproject.toml -o requirements.lock
	$(COMPILE) --group hardware -o hw_tests/requirements.lock
	$(COMPILE) --group browser --constraint requirements.lock -o tests/browser/requirements.lock
	$(COMPILE) --group sounds -o tools/sounds/requirements.lock

clean:
	rm -rf $(VENV) $(PAGE_LINTER)/node_modules

$(VENV)/.play: pyproject.toml requirements.lock
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Buzzbox needs Python 3.11 or later. Name one: make PYTHON=python3.12")'
	@echo "Setting up $(VENV), once."
	@$(PYTHON) -m venv $(VENV)
	@$(PIP) --constraint requirements.lock --editable .
	@touch $@

$(VENV)/.dev: $(VENV)/.play
	@$(PIP) --requirement requirements.lock
	@touch $@

$(VENV)/.hardware: $(VENV)/.dev hw_tests/requirements.lock
	@$(PIP) --requirement hw_tests/requirements.lock
	@touch $@

$(VENV)/gpio-shim.so: tests/lgpio/shim.c | $(VENV)/.play
	@$(CC) -Wall -Werror -shared -fPIC -pthread -o $@ $<

$(VENV)/gpiozero-2.0.1: | $(VENV)/.dev
	@$(PIP) --no-deps --target $@ gpiozero==2.0.1

$(VENV)/sound-tools: tools/sounds/requirements.lock | $(VENV)/.play
	@rm -rf $@
	@$(PIP) --target $@ --requirement $<

$(VENV)/.browser: $(VENV)/.dev tests/browser/requirements.lock
	@$(PIP) --requirement tests/browser/requirements.lock
	@touch $@

$(VENV)/.firmware: $(VENV)/.dev $(addprefix $(FIRMWARE_TESTS)/,requirements.txt stubs.txt package.json) | micromamba
	@echo "Setting up $(FIRMWARE_TOOLS), once."
	@rm -rf "$(FIRMWARE_TOOLS)"
	@$(PIP) --constraint requirements.lock --requirement $(FIRMWARE_TESTS)/requirements.txt
	@$(PIP) --target "$(FIRMWARE_TOOLS)/stubs" --requirement $(FIRMWARE_TESTS)/stubs.txt
	@micromamba create --quiet --yes --prefix "$(FIRMWARE_TOOLS)/conda" \
		--override-channels --channel conda-forge micropython=1.29.0 nodejs=22
	@cp $(FIRMWARE_TESTS)/package.json "$(FIRMWARE_TOOLS)"
	@PATH="$(FIRMWARE_TOOLS)/conda/bin:$$PATH" npm install --prefix "$(FIRMWARE_TOOLS)" \
		--loglevel error --no-audit --no-fund --ignore-scripts
	@touch $@

$(NODE)/.page-linter: $(PAGE_LINTER)/package.json $(PAGE_LINTER)/package-lock.json | $(NODE)/bin/node
	@$(WITH_NODE) npm ci --prefix $(PAGE_LINTER) --loglevel error --no-audit --no-fund --ignore-scripts
	@touch $@

$(NODE)/bin/node: | micromamba
	@micromamba create --quiet --yes --prefix "$(abspath $(NODE))" \
		--override-channels --channel conda-forge nodejs=22

$(VENV)/python3.13/bin/python: | micromamba $(VENV)/.play
	@micromamba create --quiet --yes --prefix "$(abspath $(VENV))/python3.13" \
		--override-channels --channel conda-forge python=3.13
