PYTHON ?= python3
BIN := .venv/bin
WEB := site_build/web

.PHONY: site serve quick test bytecode lint bench browsers setup prerequisites

site: .venv/site.stamp
	$(BIN)/mkdocs build --strict

serve: .venv/site.stamp
	$(BIN)/mkdocs serve

quick: lint bytecode
	TEXTBOOK_QUICK_TESTS=1 $(BIN)/pytest -q -n auto --dist worksteal --ignore tests/browser

test: setup
	@$(MAKE) --no-print-directory -j2 lint site bytecode
	$(BIN)/python chapter_code/check_numbers.py
	$(BIN)/pytest -q -n auto --dist loadfile --no-loadscope-reorder

# Tests start Python hundreds of times, and it may be set never to save what it compiles.
bytecode: .venv/site.stamp
	@$(BIN)/python -m compileall -q -x 'node_modules|templates/book' site_build

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	cd site_build/templates/book && MYPYPATH=.:$(CURDIR) $(CURDIR)/$(BIN)/mypy --config-file= --strict \
	  --cache-dir $(CURDIR)/.mypy_cache/template --explicit-package-bases chapter_code
	cd $(WEB) && npm run --silent lint

bench: .venv/bench.stamp site
	$(BIN)/python -m benchmarks $(ONLY)

browsers:
	@command -v firefox-esr >/dev/null || command -v firefox >/dev/null \
	  || { echo "Firefox is needed: see docs/guide/browsers.md."; exit 1; }
	@for program in geckodriver WebKitWebDriver xvfb-run; do command -v $$program >/dev/null \
	  || { echo "$$program is needed on PATH: see docs/guide/browsers.md."; exit 1; }; done
	@$(MAKE) --no-print-directory .venv/browsers.stamp
	xvfb-run -a -s "-screen 0 1400x1100x24" $(BIN)/pytest -q tests/other_browsers
	EVERY_LOOK=1 $(BIN)/pytest -q tests/browser/test_accessibility.py

setup: .venv/dev.stamp $(WEB)/node_modules/.package-lock.json

prerequisites:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null \
	  || { echo "Python 3.11 or newer is needed: install it, or name it with PYTHON=..."; exit 1; }
	@node -e 'process.exit(+(parseInt(process.versions.node) < 20))' 2>/dev/null \
	  || { echo "Node 20 or newer is needed: install it and put it on PATH."; exit 1; }

.venv/site.stamp: requirements.txt pyproject.toml | prerequisites
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -r requirements.txt
	@touch $@

.venv/dev.stamp: requirements-dev.txt .venv/site.stamp
	$(BIN)/pip install --quiet -r $<
	@touch $@

.venv/bench.stamp: benchmarks/requirements.txt .venv/dev.stamp
	$(BIN)/pip install --quiet -r $<
	@touch $@

.venv/browsers.stamp: tests/other_browsers/requirements.txt .venv/dev.stamp
	$(BIN)/pip install --quiet -r $<
	@touch $@

$(WEB)/node_modules/.package-lock.json: $(WEB)/package-lock.json | prerequisites
	cd $(WEB) && npm ci --ignore-scripts --no-audit --no-fund
