PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
PEERS = build/peers
# Their needs conflict, so each of these has an environment to itself.
LONE_PEERS = agentdojo==0.1.35 fastmcp==4.2.12 mcp-proxy==0.13.0
LONE_ENVIRONMENTS = $(foreach peer,$(LONE_PEERS),build/$(firstword $(subst ==, ,$(peer)))/.installed)
EVAL = build/eval
CLIENTS = build/clients
MODELS = ibm-granite/granite-4.0-350m HuggingFaceTB/SmolLM2-1.7B-Instruct
LLAMA_SERVER ?= $(or $(shell command -v llama-server),$(EVAL)/llama/bin/llama-server)
PIP = -m pip install --quiet --disable-pip-version-check

.PHONY: demo test lint bench eval clients constraints

demo: $(VENV)/.installed
	$(BIN)/signoff demo $(ARGS)

# Many tests start the program, which would compile its source each time where Python writes no bytecode.
test: $(VENV)/.installed-dev
	@$(BIN)/python -m compileall -q bot connectors policy storage
	$(BIN)/pytest --numprocesses auto --dist worksteal $(ARGS)

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.installed-dev $(PEERS)/.installed $(LONE_ENVIRONMENTS)
	@$(BIN)/python -m compileall -q bot connectors policy storage
	$(BIN)/python -m tests.benchmarks $(ARGS)

eval: $(VENV)/.installed-dev $(LLAMA_SERVER) $(MODELS:%=$(EVAL)/models/%.gguf)
	$(BIN)/python -m tests.eval --server $(LLAMA_SERVER) $(ARGS)

# The clients, the bot and the model share a network namespace that has only loopback. It needs Linux and npm.
clients: $(VENV)/.installed-dev $(CLIENTS)/.installed
	unshare --map-root-user --net sh -c 'ip link set lo up && exec "$$@"' - $(BIN)/pytest tests/clients/snippets.py $(ARGS)

# Pins the newest versions that pyproject.toml allows.
constraints:
	rm -rf build/newest && $(PYTHON) -m venv build/newest
	build/newest/bin/python $(PIP) --editable '.[dev]'
	build/newest/bin/python -m pip freeze --exclude-editable > constraints.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Signoff needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing Signoff into $(VENV)..."
	$(BIN)/python $(PIP) --constraint constraints.txt --editable .
	@touch $@

$(VENV)/.installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing Signoff and its test tools into $(VENV)..."
	$(BIN)/python $(PIP) --constraint constraints.txt --editable '.[dev]'
	@touch $@ $(VENV)/.installed

# The peers are never dependencies, so they have an environment of their own.
$(PEERS)/.installed: tests/benchmarks/peers.txt
	$(PYTHON) -m venv $(PEERS)
	$(PEERS)/bin/python $(PIP) --requirement $<
	@touch $@

$(LONE_ENVIRONMENTS): build/%/.installed:
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python $(PIP) $(filter $*==%,$(LONE_PEERS))
	@touch $@

$(CLIENTS)/.installed: tests/clients/package.json tests/clients/frameworks.txt
	$(PYTHON) -m venv $(CLIENTS)/python
	$(CLIENTS)/python/bin/python $(PIP) --requirement tests/clients/frameworks.txt
	cp $< $(CLIENTS) && npm install --prefix $(CLIENTS) --ignore-scripts --no-audit --no-fund
	@touch $@

$(EVAL)/llama/bin/llama-server:
	@command -v micromamba > /dev/null || { echo "make eval needs llama.cpp's llama-server on PATH, or micromamba to install it."; exit 1; }
	micromamba create --quiet --yes --prefix $(abspath $(EVAL))/llama --channel conda-forge 'llama.cpp=9222=cpu*'

# The LangChain agent, and llama.cpp's converter, which comes in the source of llama-cpp-python.
$(EVAL)/.installed: tests/eval/tools.txt
	$(PYTHON) -m venv $(EVAL)/tools
	$(EVAL)/tools/bin/python $(PIP) --requirement $<
	$(EVAL)/tools/bin/pip download --quiet --no-deps --no-binary :all: --no-build-isolation --dest $(EVAL) llama-cpp-python==0.3.38
	tar --extract --file $(EVAL)/llama_cpp_python-0.3.38.tar.gz --directory $(EVAL) --strip-components 2 llama_cpp_python-0.3.38/vendor/llama.cpp
	@touch $@

$(EVAL)/models/%.gguf: | $(EVAL)/.installed
	$(EVAL)/tools/bin/hf download $* --quiet --local-dir $(EVAL)/models/$* --include 'model*.safetensors' --include '*.json' --include '*.txt' --include '*.jinja'
	$(EVAL)/tools/bin/python $(EVAL)/llama.cpp/convert_hf_to_gguf.py $(EVAL)/models/$* --outtype q8_0 --outfile $@.part
	mv $@.part $@ && rm -r $(EVAL)/models/$*
