# Set on the command line, as in `make start ARGS="--port 8080"`.
ARGS =
TESTS =
PORTS = 10340 10341
PYTHON = python3

VENV = .venv/bin
PYTHON_TOOLS = .venv/.installed
NODE_BIN = .tools/node_modules/.bin
NODE_TOOLS = .tools/node_modules/.package-lock.json
BENCH_PEERS = benches/peers/node_modules/.package-lock.json
TYPED_PYTHON = $(wildcard tests/adapter/*.py benches/*.py benches/*/*.py .tools/*.py)
PROVIDE_NATS = .tools/provide nats-server nats-server

.PHONY: help start debug test lint grade bench tune cluster wasm

help:
	@echo 'make start              build and run; ARGS="..." passes flags'
	@echo 'make debug              run a debug build that logs each key, records each game and reads static/ from disk'
	@echo 'make cluster            run a NATS broker and two servers with one database; PORTS="A B" picks their ports'
	@echo 'make test               install what the tests need, then run them all'
	@echo 'make lint               check the format, lints and types of Rust, Python and JavaScript'
	@echo 'make wasm               rebuild the engine that the page runs, after an edit to the rules'
	@echo 'make grade TESTS=path   run an autograder file; ARGS="..." passes flags to pytest'
	@echo 'make bench              compare the cost with other servers; ARGS=--help lists the options'
	@echo 'make tune               train the network of the expert bot; ARGS=--help lists the options'

start:
	@TETRIS_DATABASE="$${TETRIS_DATABASE-.data/tetris.db}" cargo run --locked --profile quick -- $(ARGS)

debug:
	@RUST_LOG="$${RUST_LOG:-debug}" cargo run --locked -- --static static --record-all --database :memory: $(ARGS)

cluster:
	@$(PROVIDE_NATS) >&2
	@cargo build --locked --profile quick
	@TETRIS_DATABASE="$${TETRIS_DATABASE-.data/cluster.db}" .tools/cluster "$${CARGO_TARGET_DIR:-target}/quick/tetris" $(PORTS)

wasm:
	@.tools/wasm

# Many of the tests only wait on real timeouts, so more of them run at a time than there are cores.
# Python's use the binary that Rust's have built, since `cargo build` would compile it again with other features.
test: export TETRIS_BIN ?= $(abspath $(or $(CARGO_TARGET_DIR),target))/debug/tetris
test: $(PYTHON_TOOLS) $(NODE_TOOLS)
	@.tools/provide "$${CHROMIUM:-chromium-headless-shell}" chromium-headless-shell
	@.tools/provide firefox-esr firefox-esr
	@.tools/provide nginx nginx
	@.tools/provide openssl openssl
	@.tools/provide pg_ctlcluster postgresql
	@$(PROVIDE_NATS)
	cargo test --locked --lib -- --test-threads 8
	cargo test --locked --test '*' -- --test-threads 16
	node --test tests/client/*.test.js
	$(VENV)/python -m pytest --numprocesses 4 --ignore tests/browser
	$(VENV)/python -m pytest --numprocesses 4 --dist loadgroup tests/browser

lint: $(PYTHON_TOOLS) $(NODE_TOOLS)
	cargo fmt --check
	cargo clippy --locked --all-targets -- -D warnings
	cargo clippy --locked --lib --no-default-features -- -D warnings
	$(VENV)/ruff check .
	$(VENV)/ruff format --check .
	$(VENV)/mypy $(TYPED_PYTHON)
	$(NODE_BIN)/biome ci --error-on-warnings .
	$(NODE_BIN)/tsc -p .tools/tsconfig.json

# The path goes through the environment so that its spaces and quotes need no escaping.
grade: export AUTOGRADER = $(value TESTS)
grade: $(PYTHON_TOOLS)
	@$(VENV)/python tests/adapter/grade.py "$$AUTOGRADER" $(ARGS)

# Installing reports to stderr, so that stdout is the table alone.
bench:
	@$(MAKE) --silent --no-print-directory $(PYTHON_TOOLS) $(BENCH_PEERS) >&2
	@$(PROVIDE_NATS) >&2
	@.tools/provide "$${CHROMIUM:-chromium}" chromium >&2
	@$(VENV)/python -m benches.driver $(ARGS)

tune:
	@cargo bench --locked --profile quick --bench tune -- $(ARGS)

$(PYTHON_TOOLS): .tools/requirements.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed: name one with PYTHON=")'
	$(PYTHON) -m venv .venv
	$(VENV)/python -m pip install --quiet --disable-pip-version-check --requirement $<
	@touch $@

$(NODE_TOOLS): .tools/package.json .tools/package-lock.json
	npm ci --prefix .tools --no-audit --no-fund
	@touch $@

$(BENCH_PEERS): benches/peers/package.json benches/peers/package-lock.json
	npm ci --prefix benches/peers --no-audit --no-fund
	@touch $@
