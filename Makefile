PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-models lint setup

run: .venv/app.stamp
	$(BIN)/python -m core app $(if $(PORT),--port $(PORT))

test: .venv/dev.stamp
	$(BIN)/python -m core fetch --all
	$(BIN)/python -m pytest -m "not models" --numprocesses 2 --dist loadfile

test-models: .venv/models/stamp
	.venv/models/bin/python -m pytest -m models

lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict

# Optional: the app fetches each model when it is first wanted.
setup: .venv/app.stamp
	$(BIN)/python -m core fetch

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(None if sys.version_info >= (3, 11) else "Slantwise needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/app.stamp: requirements.txt | $(BIN)/pip
	$(BIN)/python -m pip install -r requirements.txt
	touch $@

.venv/dev.stamp: requirements-dev.txt requirements-cluster.txt .venv/app.stamp
	$(BIN)/python -m pip install -r requirements-dev.txt
	touch $@

# The extra is a layer over .venv, so that the default install is tested without torch.
SITE := -c 'import sysconfig; print(sysconfig.get_path("purelib"))'
.venv/models/stamp: requirements-models.txt .venv/dev.stamp
	$(BIN)/python -m venv .venv/models
	$(BIN)/python $(SITE) > "$$(.venv/models/bin/python $(SITE))/default.pth"
	.venv/models/bin/python -m pip install -r requirements-models.txt
	touch $@
