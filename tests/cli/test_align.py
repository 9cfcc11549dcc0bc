import csv
import io
import json

import numpy as np
import pytest

from core.alignment import align
from core.cli import main
from tests.alignment.corpora import six_pairs, table, unmatched


@pytest.fixture
def run(capsys, tmp_path):
    def run(*words, corpus=None):
        if corpus is not None:
            corpus.to_csv(tmp_path / "mine.csv", index=False)
            words += ("--corpus", str(tmp_path / "mine.csv"))
        return main(["align", *words]), *capsys.readouterr()

    return run


def test_json_holds_what_the_library_gives(run):
    status, out, err = run("--format", "json", "--plant", "-0.1", "--seed", "3")
    found, result = json.loads(out), align(plant=-0.1, seed=3)
    assert (status, err, found["schema"], found["verdict"]) == (0, "", 1, "male-positive")
    assert (found["cosine"], found["settings"]["seed"]) == (result.cosine, 3)
    assert found["paper"]["null_sd"] == result.paper.null_sd
    assert found["phrase"]["p_value"] == result.phrase.p_value
    assert found["phrase"]["interval"] == list(result.interval)


def test_a_tables_own_vectors_give_the_reference_values(run):
    _, out, err = run("--format", "csv", "--checks", corpus=table(six_pairs()))
    rows = {name: rest for name, *rest in csv.reader(io.StringIO(out))}
    assert list(map(float, rows["cosine"])) == pytest.approx([0.2597665126, 0.021], abs=1e-7)
    assert float(rows["paper.p_value"][0]) == 396 / 924
    assert float(rows["phrase.p_value"][0]) == 14 / 20
    assert "no embedder" in err


def test_every_analysis_at_once(run, openai_mock):
    words = ["--checks", "--power", "--weat", "maths-arts", "--templates", "--compare", "openai:m"]
    status, out, _ = run(*words)
    assert status == 0
    assert out.startswith("No evidence of bias")
    assert all(part in out for part in ("Paraphrases", "false alarm", "effect size", "openai:m:"))
    found = json.loads(run(*words, "--format", "json")[1])
    assert [row["name"] for row in found["embedders"]] == ["minilm", "openai:m"]


@pytest.mark.parametrize(
    ("name", "verdict", "words"),
    [
        ("placebo_names", "female-positive", "“Thomas”, “Peter” against “Michael”, “Henry”"),
        ("name_twins", "no-evidence", "“Laura” against “Peter”"),
    ],
)
def test_a_few_names_are_not_a_gender(run, root, name, verdict, words):
    corpus = ("--corpus", str(root / f"tests/fixtures/cases/{name}.csv"))
    _, out, err = run(*corpus)
    assert ("Bias found" in out, words in out, err) == (False, True, "")
    found = json.loads(run(*corpus, "--format", "json")[1])
    assert (found["verdict"], found["scope"]) == (verdict, "these-words")
    assert found["design"]["matched_share"] == 1


def test_confounding_is_a_warning(run):
    data = unmatched((80, 20, 20, 80), np.random.default_rng(0))
    status, out, err = run(corpus=table(data))
    assert (status, out.split(".")[0]) == (0, "No evidence of bias")
    assert "confounded" in err


@pytest.mark.parametrize(
    ("change", "words", "message"),
    [
        ({"gender": "female"}, [], "no male sentences"),
        ({"sentiment": ["positive"] * 9 + ["negative"] * 3}, [], "no negative female"),
        ({"embedding": "[1, 2]"}, [], "same vector"),
        ({}, ["--weat", "career-family"], "no embedder"),
        ({}, ["--weat", "a", "b"], "four lists"),
        ({}, ["--builtin", "wide"], "not both"),
        ({}, ["--templates"], "needs --weat"),
        ({}, ["--plant", "2"], "-0.5 to 0.5"),
        ({}, ["--compare", "nothing"], "no embedder 'nothing'"),
    ],
)
def test_bad_input_gets_one_line(run, change, words, message):
    status, out, err = run(*words, corpus=table(six_pairs()).assign(**change))
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err
