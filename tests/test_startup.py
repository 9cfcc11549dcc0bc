"""What opens first imports none of the slow libraries."""

import subprocess
import sys

import pytest

HELP = """
from contextlib import suppress
from core.cli import main
with suppress(SystemExit):
    main(["--help"])
"""
HOME = """
from streamlit.testing.v1 import AppTest
app = AppTest.from_file(Path("app.py").resolve(), default_timeout=60).run()
assert [door.value for door in app.subheader] == ["For writers", "For teachers", "For researchers"]
"""
WRITING = """
from streamlit.testing.v1 import AppTest
app = AppTest.from_file(Path("pages/writing.py").resolve(), default_timeout=60)
from unittest.mock import patch
with patch("pages._ui.shell.require_shell"):
    assert "sample" in app.run().markdown[0].value
"""


@pytest.mark.parametrize("script", [HELP, HOME, WRITING], ids=["help", "home", "writing"])
def test_neither_spacy_nor_scikit_learn_is_imported(root, script):
    code = f"import sys; from pathlib import Path\n{script}\nprint(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], cwd=root, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    imported = set(done.stdout.splitlines()[-1].split())
    assert "core" in imported
    assert not imported & {"spacy", "sklearn", "torch", "onnxruntime"}
