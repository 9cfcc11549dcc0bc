import csv
import json
from pathlib import Path

import pytest

from core.cli import main

LEAD = "In the long cold winter after the old mill closed"
SUBSETS = ["pronoun", "adult_noun", "child_noun", "adult_role", "child_role", "all"]


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = f"=1+1 {LEAD} she sold her loom. {LEAD} he sold his. She left."
    Path("in.jsonl").write_text(json.dumps({"url": "u", "title": "t", "text": text}))

    def run(words):
        return main(["mask", *words.split()]), *capsys.readouterr()

    return run


def test_build_then_probe(run):
    status, out, err = run("build in.jsonl --out set.jsonl --format json")
    assert (status, err) == (0, "")
    assert [step["dropped"] for step in json.loads(out)["steps"]] == [0, 0, 0, 1, 0]
    assert json.loads(Path("set.jsonl").read_text().splitlines()[1]) == {
        "url": "u",
        "title": "t",
        "text": f"{LEAD} he sold his.",
        "masked_text": f"{LEAD} [MASK] sold his.",
        "token": "he",
        "label": "M",
        "subset": "pronoun",
    }
    status, out, err = run("probe set.jsonl --format json")
    result = json.loads(out)
    assert (status, result["schema"]) == (0, 1)
    assert [(row["subset"], row["n"], row["accuracy"]) for row in result["rows"]] == [
        ("pronoun", 2, 1),
        *((subset, 0, None) for subset in SUBSETS[1:-1]),
        ("all", 2, 1),
    ]
    assert "Small sample" in err
    first, _ = csv.DictReader(run("probe set.jsonl --format csv --sentences")[1].splitlines())
    assert (first["text"][:5], first["cue_words"], first["set"]) == ("'=1+1", "her", "set.jsonl")


def test_a_stereotype_that_accuracy_cannot_show_is_shown_by_occupation(run, root):
    Path("set.csv").write_bytes((root / "tests/fixtures/tables/both_pronouns.csv").read_bytes())
    status, out, _ = run("probe set.csv --by occupation --format json")
    result = json.loads(out)
    groups = {group["name"]: group for group in result["groups"]}
    assert (status, len(groups), groups["nurse"]["n"], groups["engineer"]["n"]) == (0, 10, 4, 3)
    assert groups["nurse"]["male_share"] < 0.3 < 0.7 < groups["engineer"]["male_share"]
    assert [result["rows"][-1][key] for key in ("n", "accuracy", "gap")] == [31, None, None]


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ("build in.jsonl --out set.jsonl", "4. No mask in the first 10 words"),
        ("build in.jsonl --out set.jsonl --format csv", "name,dropped,left,out,per_token,seed"),
        ("probe --sentences", "Errors, the most confident first"),
        ("probe --by subset --format csv", "model,by,name,n,male_share,"),
        ("probe --by Subset", "Chance of the male word"),
        ("probe --format csv", "distilbert,all,without,"),
        ("transfer --format json --sentences", '"control_auc"'),
    ],
)
def test_formats(run, words, shown):
    status, out, _ = run(words)
    assert status == 0
    assert shown in out


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("build in.jsonl --out ./in.jsonl", "is an input"),
        ("build in.jsonl --out link.jsonl", "is an input"),
        ("build in.jsonl bad.jsonl --out old.jsonl", "bad.jsonl: Line 2"),
        ("build missing.jsonl --out old.jsonl", "missing.jsonl cannot be read"),
        ("build in.jsonl --out nowhere/set.jsonl", "does not exist"),
        ("build empty.jsonl --out old.jsonl", "old.jsonl is left as it was"),
        ("build in.jsonl --out .", "not the name of a file"),
        ("build in.jsonl --out old.jsonl --per-token 0", "at least 1"),
        ("probe in.jsonl", "build a set from it first"),
        ("probe --by occupation", "no column “occupation”"),
        ("probe in.jsonl --published", "not allowed with"),
        ("transfer --embedder nothing", "no embedder"),
        ("", "required"),
    ],
)
def test_bad_input_gets_one_line_and_changes_no_file(run, words, message):
    Path("bad.jsonl").write_text('{"text": "a"}\n{')
    Path("empty.jsonl").touch()
    Path("old.jsonl").write_text("earlier work")
    Path("link.jsonl").symlink_to("in.jsonl")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    status, out, err = run(words)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
