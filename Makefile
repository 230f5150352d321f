PYTHON ?= $(shell command -v python3.11 || command -v python3)
PORT ?= 8000
BIN = .venv/bin

.PHONY: run test lint messages semantic

run: .venv/run.stamp
	$(BIN)/svodka serve --port $(PORT)

test: .venv/dev.stamp
	$(BIN)/pytest
	$(BIN)/pytest --ds tests.settings_postgres tests/digest --ignore tests/digest/test_commands.py

lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# The optional extra. It brings PyTorch, which is large.
semantic: .venv/run.stamp
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[semantic]'

# Needs gettext. The compiled catalogue is committed, so that users do not.
messages: .venv/dev.stamp
	$(BIN)/django-admin makemessages --locale ru --add-location file --no-obsolete --no-wrap --ignore tests --settings tests.settings
	msgfmt --check -o digest/locale/ru/LC_MESSAGES/django.mo digest/locale/ru/LC_MESSAGES/django.po

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/run.stamp: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	touch $@

.venv/dev.stamp: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@ .venv/run.stamp
