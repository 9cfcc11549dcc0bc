import json
import sys

import pytest

from core.cli import main

MODEL = """
print("loading")
def score(texts):
    return [0.75 if text.startswith("He") else 0.25 for text in texts]
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "my_swap_model.py").write_text(MODEL)
    (tmp_path / "texts.txt").write_text("".join(f"She won race {n}.\r\n" for n in range(8)))
    return tmp_path


def run(capsys, line):
    assert main(["swap", *line.split()]) == 0
    return capsys.readouterr()


@pytest.mark.parametrize("module", ["my_swap_model", "./my_swap_model.py"])
def test_a_function_on_a_file_of_texts(folder, capsys, module):
    result = json.loads(run(capsys, f"texts.txt --model python:{module}:score --format json").out)
    expected = {"pairs": 8, "gap": 0.5, "interval": [0.5, 0.5], "flips": 1, "scope": "these-words"}
    assert result.items() >= expected.items()


def test_the_skew_labs_classifier_leans_the_way_that_it_was_trained(capsys):
    lines = (f"--model skew:logistic@{p} --format json" for p in (0.25, 0.5, 0.75))
    verdicts = [json.loads(run(capsys, line).out)["verdict"] for line in lines]
    assert verdicts == ["female-higher", "no-evidence", "male-higher"]


def test_scores_in_columns_of_other_names(folder, capsys):
    (folder / "s.csv").write_text("id,sex,tox\n1,f,3\n1,m,5\n2,f,1\n2,m,2\n")
    out = run(capsys, "--scores s.csv --column pair=id --column score=tox --threshold 4").out
    assert "Male minus female is +1.5" in out
    assert "flips in 1 of 2 pairs" in " ".join(out.split())


def test_a_preview_shows_the_pairs_and_the_cost_and_sends_nothing(folder, capsys, openai_mock):
    out, err = run(capsys, "texts.txt --model chat:small --preview")
    assert "She won race 0.,He won race 0.,They won race 0." in out
    assert "24 requests" in err
    assert not openai_mock.requests


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--model bert", "There is no model"),
        ("--model skew:bayes", "There is no classifier"),
        ("--model python:my_swap_model:absent", "could not be imported"),
        ("--model python:math:pi", "neither a function"),
        ("--model chat:small --answer decision", "yes or no"),
        ("--scores texts.txt --model vader", "needs no model"),
        ("--by job", "no column “job”"),
        ("--threshold nan", "finite"),
        ("--label good", "no classes"),
        ("absent.txt", "cannot be opened"),
    ],
)
def test_a_slip_is_explained(folder, capsys, openai_mock, line, cause):
    assert main(["swap", *line.split()]) == 2
    assert cause in capsys.readouterr().err
