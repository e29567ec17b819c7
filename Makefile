# Each target installs what it needs into .venv, at the versions in constraints.txt.
BIN := $(CURDIR)/.venv/bin
INSTALL := UV_NATIVE_TLS=1 $(BIN)/uv pip install --quiet --python $(BIN)/python --constraint constraints.txt
PORT ?= 5005
MODEL := example_bot/models/bot.tar.gz
BOT_FILES := $(wildcard example_bot/*.yml example_bot/data/*) \
	$(shell find rasa_intent_personality -name '*.py' -o -name manifest.json)

export RASA_TELEMETRY_ENABLED := false
export SQLALCHEMY_SILENCE_UBER_WARNING := 1
export TF_CPP_MIN_LOG_LEVEL := 3
RASA := cd example_bot && PYTHONWARNINGS=ignore $(BIN)/rasa

.PHONY: chat web test quick lint setup

chat: $(MODEL)
	$(RASA) shell --quiet --interface 127.0.0.1 --port $(PORT) --model ../$(MODEL)

web: $(MODEL)
	$(BIN)/python scripts/open_when_ready.py http://127.0.0.1:$(PORT)/webhooks/inspector/ &
	$(RASA) run --interface 127.0.0.1 --port $(PORT) --model ../$(MODEL)

test: setup
	OMP_NUM_THREADS=1 $(BIN)/pytest

quick: setup
	OMP_NUM_THREADS=1 $(BIN)/pytest -m 'not slow'

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

setup: .venv/everything

$(MODEL): $(BOT_FILES) .venv/serving
	$(RASA) train --quiet --fixed-model-name bot
	touch $@

.venv/serving: pyproject.toml constraints.txt | .venv/bin/uv
	$(INSTALL) --editable '.[rasa]'
	touch $@

.venv/everything: .venv/serving
	$(INSTALL) --editable '.[rasa,train,dask,dev]'
	touch $@

.venv/bin/uv:
	sh scripts/make_venv.sh
