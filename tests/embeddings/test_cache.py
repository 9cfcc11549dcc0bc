import subprocess
import sys

import numpy as np
import pytest

from core import cache
from core.cli import main
from core.embeddings import embed, get_embedder

WRITER = """
import sys, numpy as np
from core import cache
for batch in range(int(sys.argv[2])):
    numbers = range(batch * 200, batch * 200 + 200)
    cache.store(sys.argv[1], {str(n): np.full(3072, n, np.float32) for n in numbers})
    print(batch, flush=True)
"""


@pytest.fixture
def start_writer(root, empty_cache):
    def start(embedder, batches):
        command = [sys.executable, "-c", WRITER, embedder, str(batches)]
        return subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, stderr=subprocess.PIPE)

    return start


def whole_vectors(embedder):
    found = cache.load(embedder, [str(number) for number in range(20_000)])
    assert all(np.array_equal(vector, np.full(3072, int(text))) for text, vector in found.items())
    return len(found)


def test_processes_can_write_at_once(start_writer):
    writers = [start_writer(embedder, 5) for embedder in "aab"]
    assert [writer.communicate()[1] for writer in writers] == [b""] * 3
    assert whole_vectors("a") == whole_vectors("b") == 1000


def test_a_kill_leaves_whole_batches(start_writer, empty_cache):
    with start_writer("a", 100) as writer:
        writer.stdout.readline()
        while writer.poll() is None and not any(empty_cache.glob("*-journal")):
            pass  # The journal exists only in the middle of a write.
        writer.kill()
    assert whole_vectors("a") in range(200, 20_000, 200)
    cache.store("a", {"after": np.ones(2)})
    assert cache.load("a", ["after"])["after"].tolist() == [1, 1]


def test_check_and_typed_text_leave_the_cache_unchanged(empty_cache, tmp_path):
    embed(["a sentence of a corpus"], get_embedder(), cache=True)
    before = {file: file.read_bytes() for file in empty_cache.iterdir()}
    (tmp_path / "draft.txt").write_text("Women are too emotional to lead.")
    assert main(["check", str(tmp_path / "draft.txt")]) == 1
    embed(["a typed sentence"], get_embedder())
    assert {file: file.read_bytes() for file in empty_cache.iterdir()} == before
    [content] = before.values()
    assert b"corpus" not in content


@pytest.mark.parametrize("kept", [0, 100, 5000], ids=["overwritten", "header", "first-page"])
@pytest.mark.parametrize("is_read_first", [True, False])
def test_a_damaged_cache_is_replaced(empty_cache, caplog, kept, is_read_first):
    cache.store("a", {str(row): np.ones(1000) for row in range(20)})
    file = empty_cache / "vectors-1.sqlite"
    file.write_bytes(file.read_bytes()[:kept] + b"not a database" * 100)
    assert not is_read_first or cache.load("a", ["1"]) == {}
    cache.store("a", {"after": np.ones(2)})
    assert list(cache.load("a", ["1", "after"])) == ["after"]
    assert "was damaged" in caplog.text


def test_a_cache_that_cannot_be_written_costs_only_time(empty_cache, caplog):
    empty_cache.write_text("A file, where the folder should be.")
    assert embed(["something new"], get_embedder(), cache=True).shape == (1, 384)
    assert "cannot be used" in caplog.text


def test_a_full_cache_drops_its_oldest(empty_cache, monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 500_000)
    for batch in range(30):
        cache.store("a", {f"{batch} {row}": np.ones(1000) for row in range(20)})
    assert list(cache.load("a", ["0 0", "29 0"])) == ["29 0"]
    assert (empty_cache / "vectors-1.sqlite").stat().st_size < 700_000
