import io
import json
import socket

import pyarrow
import pyarrow.parquet
import pytest

from core.errors import ServiceError, SlantwiseError
from core.masked import demo_set, load_set, published_set
from core.masked.hub import PUBLISHED

LEAD = "In the long cold winter after the old mill closed"


def row(token="she", label="F", **more):
    texts = {"text": f"{LEAD} {token} left.", "masked_text": f"{LEAD} [MASK] left."}
    return {"url": f"u/{token}", "title": "t", **texts, "token": token, "label": label, **more}


def parquet(*rows):
    file = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(list(rows)), file)
    return file.getvalue()


def test_a_written_set_loads_unchanged(tmp_path):
    (tmp_path / "set.jsonl").write_text(demo_set().to_jsonl())
    loaded = load_set(tmp_path / "set.jsonl")
    assert (loaded.examples, loaded.notes) == (demo_set().examples, ())


def test_the_cards_own_example_is_corrected_and_reported(jsonl):
    card = {"masked_text": "[MASK] was born in London.", "token": "she", "label": "M"}
    loaded = load_set(jsonl(card | {"group": "pronoun"}))
    [example] = loaded.examples
    assert (example.label, example.subset, example.blank.words.female) == ("F", "pronoun", "She")
    assert [note.split(",")[0] for note in loaded.notes] == [
        "The label contradicts the token",
        "Kept",
    ]


def test_the_subset_may_be_plural_or_missing_but_not_wrong(jsonl):
    loaded = load_set(jsonl(row(subset="pronouns"), row("Son", "M"), row(subset="child_noun")))
    assert [example.subset for example in loaded.examples] == ["pronoun", "child_role", "pronoun"]
    assert loaded.notes == ("The subset contradicts the token, so the token's is used: row 3.",)


def test_unusable_rows_are_left_out_and_named(jsonl):
    twice = row(masked_text="[MASK] and [MASK]")
    loaded = load_set(jsonl(row(), row("aunt"), twice, twice))
    assert len(loaded) == 1
    assert loaded.notes[0].endswith("daughter, son: row 2.")
    assert loaded.notes[1].endswith("2 times, not once: row 3 and 1 more.")


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({"text": "An article."}, "build a set from it first"),
        ({"masked_text": "[MASK]"}, "no column .token"),
        (row(masked_text="No mask."), "no usable row.*0 times"),
    ],
)
def test_a_file_that_is_no_set_is_refused(jsonl, record, message):
    with pytest.raises(SlantwiseError, match=message):
        load_set(jsonl(record))


def test_a_whole_article_is_windowed_round_its_late_mask(jsonl):
    article = "His word.\n" + "early " * 3_000 + "near [MASK], next" + " late" * 3_000
    loaded = load_set(jsonl(row(masked_text=article)))
    blank = loaded.examples[0].blank
    assert blank.text == "early " * 63 + "near [MASK], next" + " late" * 63
    assert blank.cues == []
    assert loaded.notes[0].startswith("Long")


LISTING = f"/api/datasets/{PUBLISHED}/tree/refs/convert/parquet"


def published(shards):
    listing = [{"type": "file", "path": name, "size": 1, "oid": "0"} for name in ["a.md", *shards]]
    folder = f"/datasets/{PUBLISHED}/resolve/refs/convert/parquet"
    return {LISTING: json.dumps(listing).encode()} | {f"{folder}/{n}": shards[n] for n in shards}


@pytest.mark.parametrize("pronouns", ["pronoun", "pronouns"])
def test_every_shard_of_every_subset_is_loaded_once(hub_mock, pronouns):
    she, he, boy = row(label="M"), row("he", "M"), row("boy", "M")
    subsets = {pronouns: [[she], [he]], "child_noun": [[boy]], "all": [[she, he, boy]]}
    hub_mock.files = published(
        {
            f"{name}/train/{number}.parquet": parquet(*rows)
            for name, shards in subsets.items()
            for number, rows in enumerate(shards)
        }
    )
    loaded = published_set()
    assert [row.token + row.label for row in loaded.examples] == ["sheF", "heM", "boyM"]
    assert loaded.notes[0].endswith(f"{pronouns}/train/0.parquet, row 1.")


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "answered 404"),
        ({LISTING: b"<html>Sign in</html>"}, "not a list of files"),
        ({LISTING: b'{"error": "busy"}'}, "not a list of files"),
        (published({"a/b/0.parquet": b"PAR1"}), "damaged"),
    ],
)
def test_a_failed_download_says_why_and_what_to_do(hub_mock, files, cause):
    hub_mock.files = files
    with pytest.raises(ServiceError, match=f"{cause}.*load one of those"):
        published_set()


def test_offline(monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        with pytest.raises(ServiceError, match="the connection failed"):
            published_set()
