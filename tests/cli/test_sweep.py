import csv
import io
import json
import socket

import pytest

from core.cli import main
from core.skew import cluster


def sweep(capsys, *words):
    status = main(["sweep", *words])
    return status, *capsys.readouterr()


@pytest.fixture
def corpus(tmp_path):
    rows = [
        (f"{who} did {n}", gender, "positive" if n % 2 else "negative", [sign, n % 2, n / 20])
        for n in range(20)
        for who, gender, sign in (("She", "female", -1), ("He", "male", 1))
    ]
    with (tmp_path / "own.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("text", "gender", "sentiment", "embedding"), *rows])
    return str(tmp_path / "own.csv")


def test_the_default_is_the_study_beside_its_published_table(capsys):
    status, out, err = sweep(capsys)
    assert (status, err) == (0, "")
    assert out.count("published") == 6
    assert "-0.665" in out


def test_json_has_a_row_for_each_fit(capsys):
    _, out, _ = sweep(capsys, "--classifiers=svc,MLP", "--points=3", "--seeds=2", "--format=json")
    whole = json.loads(out)
    assert whole["schema"] == 1
    assert [(row["classifier"], row["p"], row["seed"]) for row in whole["rows"]] == [
        (name, p, seed) for name in ("svc", "mlp") for p in (0, 0.5, 1) for seed in (0, 1)
    ]
    assert {"gap", "label_gap", "accuracy"} < set(whole["rows"][0])


def test_an_own_corpus_with_every_mitigation(capsys, corpus):
    words = ["--corpus", corpus, "--classifiers=svc,calibrated", "--points=4", "--seeds=1"]
    words.append("--mitigation=none,reweigh,augment,project")
    status, out, err = sweep(capsys, *words, "--format=csv")
    gaps = {(r["mitigation"], r["p"]): r["gap"] for r in csv.DictReader(io.StringIO(out))}
    assert status == 0
    assert float(gaps["none", "1.0"]) > 0.3 > abs(float(gaps["augment", "1.0"]))
    assert gaps["reweigh", "1.0"] == ""
    assert "no split" in err
    assert "Reweighing is undefined" in err
    assert "== Projection ==" in sweep(capsys, *words)[1]
    assert len(json.loads(sweep(capsys, *words, "--format=json")[1])["probe"]) == 2


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--classifiers=svm", "choose from logistic"),
        ("--classifiers=", "choose from logistic"),
        ("--mitigation=", "choose from none"),
        ("--points=1", "from 2 to 201"),
        ("--seeds=x", "invalid int"),
        ("--jobs=0", "at least 1"),
        ("--size=300", "at most 276"),
        ("--scheduler=", "tcp://HOST:PORT"),
        ("--scheduler=nonsense://127.0.0.1", "tcp://HOST:PORT"),
    ],
)
def test_bad_usage_is_one_line(capsys, option, message):
    status, out, err = sweep(capsys, option)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_an_unreachable_scheduler_is_one_line(capfd, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 1)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # Bound but not listening, so it refuses.
        status, out, err = sweep(capfd, f"--scheduler=tcp://127.0.0.1:{ours.getsockname()[1]}")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert "No Dask scheduler answered" in err


def test_a_second_setting_on_own_data(capsys, corpus):
    options = f"--corpus={corpus} --classifiers=logistic,forest --points=3 --seeds=1".split()
    options += ["--against=trees", "--values=4,2", "--mitigation=none,project"]
    result = json.loads(sweep(capsys, *options, "--format=json")[1])
    assert (result["against"], result["values"], result["complete"]) == ("trees", [2, 4], True)
    rows = list(csv.DictReader(io.StringIO(sweep(capsys, *options, "--format=csv")[1])))
    assert len(rows) == 2 * 2 * 2 * 3
    assert [(row["trees"], row["gap"]) for row in rows] == [
        (str(row["trees"]), "" if row["gap"] is None else str(row["gap"])) for row in result["rows"]
    ]
    assert "  4 trees" in sweep(capsys, *options)[1]
    assert "needs --against" in sweep(capsys, "--values=1,2")[2]
