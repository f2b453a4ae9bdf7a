# Set on the command line, as in `make start ARGS="--port 8080"`.
ARGS =
TESTS =
PYTHON = python3

VENV = .venv/bin
PYTHON_TOOLS = .venv/.installed
NODE_BIN = .tools/node_modules/.bin
NODE_TOOLS = .tools/node_modules/.package-lock.json
TYPED_PYTHON = $(wildcard tests/adapter/*.py benches/*.py benches/*/*.py .tools/*.py)

.PHONY: help start debug test lint grade

help:
	@echo 'make start              build for release and run; ARGS="..." passes flags'
	@echo 'make debug              run a debug build that logs each key and reads static/ from disk'
	@echo 'make test               install what the tests need, then run them all'
	@echo 'make lint               check the format, lints and types of Rust, Python and JavaScript'
	@echo 'make grade TESTS=path   run an autograder file; ARGS="..." passes flags to pytest'

start:
	cargo run --locked --release -- $(ARGS)

debug:
	RUST_LOG="$${RUST_LOG:-debug}" cargo run --locked -- --static static $(ARGS)

test: $(PYTHON_TOOLS)
	@.tools/provide "$${CHROMIUM:-chromium}" chromium
	cargo test --locked
	$(VENV)/python -m pytest

lint: $(PYTHON_TOOLS) $(NODE_TOOLS)
	cargo fmt --check
	cargo clippy --locked --all-targets -- -D warnings
	$(VENV)/ruff check .
	$(VENV)/ruff format --check .
	$(VENV)/mypy $(TYPED_PYTHON)
	$(NODE_BIN)/biome ci --error-on-warnings .
	$(NODE_BIN)/tsc -p .tools/tsconfig.json

# The path goes through the environment so that its spaces and quotes need no escaping.
grade: export AUTOGRADER = $(value TESTS)
grade: $(PYTHON_TOOLS)
	@$(VENV)/python tests/adapter/grade.py "$$AUTOGRADER" $(ARGS)

$(PYTHON_TOOLS): .tools/requirements.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed: name one with PYTHON=")'
	$(PYTHON) -m venv .venv
	$(VENV)/python -m pip install --quiet --disable-pip-version-check --requirement $<
	@touch $@

$(NODE_TOOLS): .tools/package.json .tools/package-lock.json
	npm ci --prefix .tools --no-audit --no-fund
	@touch $@
