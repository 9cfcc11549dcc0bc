PYTHON ?= python3
BIN := .venv/bin
# On an older Mac, the newest release of a library may come only as source.
INSTALL := -m pip install --prefer-binary

.PHONY: run test test-models test-floors lint setup

run: .venv/app.stamp
	$(BIN)/python -m core app $(if $(PORT),--port $(PORT))

test: .venv/dev.stamp
	$(BIN)/python -m core fetch --all
	$(BIN)/python -m pytest -m "not models" --numprocesses 2 --dist loadfile

test-models: .venv/models/stamp
	.venv/models/bin/python -m pytest -m models

# Between them, these run every library whose floor is below its newest release.
FLOOR_TESTS := tests/promises tests/test_models.py tests/test_service.py tests/test_tables.py \
	$(addprefix tests/documents/test_,docx.py html.py markdown.py markup.py ole.py pdf.py) \
	tests/embeddings/test_minilm.py tests/embeddings/test_remote.py

test-floors: .venv/floors/stamp
	.venv/floors/bin/python -m pytest -m "not models" --numprocesses 2 --dist loadfile $(FLOOR_TESTS)

lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict

# Optional: the app fetches each model when it is first wanted.
setup: .venv/app.stamp
	$(BIN)/python -m core fetch

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(None if (3, 11) <= sys.version_info < (3, 15) else "Slantwise needs Python 3.11 to 3.14: try make PYTHON=python3.13")'
	$(PYTHON) -m venv .venv

.venv/app.stamp: requirements.txt | $(BIN)/pip
	$(BIN)/python $(INSTALL) -r requirements.txt
	touch $@

.venv/dev.stamp: requirements-dev.txt requirements-cluster.txt .venv/app.stamp
	$(BIN)/python $(INSTALL) -r requirements-dev.txt
	touch $@

# The oldest release of each library that requirements.txt allows, with today's test tools.
.venv/floors/stamp: .venv/dev.stamp
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv/floors
	grep -E '^(hypothesis|openpyxl|pytest)' requirements-dev.txt | $(BIN)/uv pip install --quiet \
		--python .venv/floors --only-binary :all: --resolution lowest-direct -r requirements.txt -r -
	touch $@

# The extra is a layer over .venv, so that the default install is tested without torch.
SITE := -c 'import sysconfig; print(sysconfig.get_path("purelib"))'
.venv/models/stamp: requirements-models.txt .venv/dev.stamp
	$(BIN)/python -m venv .venv/models
	$(BIN)/python $(SITE) > "$$(.venv/models/bin/python $(SITE))/default.pth"
	.venv/models/bin/python $(INSTALL) -r requirements-models.txt
	touch $@
