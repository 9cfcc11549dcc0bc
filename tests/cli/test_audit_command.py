import csv
import io
import json
import subprocess
import sys

import pytest

from core.cli import main

HOSTILE = "=1+1</script><img src=x onerror=alert(1)>"
ASK = ["--label", "Hired", "--positive", "YES", "--group", "sex"]


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "people.csv"
    rows = [
        f"{n},{HOSTILE if n % 2 else 'F'},{n % 7},{n % 10 / 10},{'yes' if n % 3 else 'no'}"
        for n in range(90)
    ]
    path.write_text("\n".join(['id,sex,"years, total",p,hired', *rows]))
    return str(path)


def run(capsys, *words):
    status = main(["audit", *words])
    return status, *capsys.readouterr()


def test_with_no_table_the_studys_rows_come_first(capsys):
    status, out, err = run(capsys, "--format", "json", "--mitigations", "reweighing")
    result = json.loads(out)
    assert (status, err, result["schema"]) == (0, "", 1)
    assert [row["name"] for row in result["rows"]] == [
        *("hours", "race+sex+hours", "shifted-hours", "race+sex+shifted-hours"),
        *("drop", "reweighing"),
    ]
    assert [round(row["gap"], 3) for row in result["rows"][:3]] == [0.048, 0.196, 0]
    assert all({"gap_sd", "accuracy"} <= row.keys() for row in result["rows"])
    assert len(result["crossed"]["groups"]) == 10
    text = run(capsys, "--mitigations", "none")[1]
    assert "shifted-hours 0.000" in text
    assert "Female, Other (small)" in text


def test_a_table_is_audited_with_warnings_on_stderr(capsys, table):
    status, out, err = run(capsys, table, *ASK, "--format", "csv")
    rows = list(csv.DictReader(io.StringIO(out)))
    assert status == 0
    assert "warning: “id” looks like an identifier" in err
    assert [row["needs_group"] for row in rows[:2]] == ["False", "True"]
    assert (len(rows), rows[0]["label"], rows[-1]["gap"]) == (7, "hired", "")
    out = run(capsys, table, *ASK, "--features", 'p, "years, total"', "--format", "json")[1]
    assert json.loads(out)["settings"]["features"] == ["p", "years, total"]


def test_scores_are_audited_at_a_threshold_with_no_training(capsys, table):
    out = run(capsys, table, *ASK, "--score", "p", "--threshold", "0.9", "--format", "json")[1]
    (row,) = json.loads(out)["rows"]
    assert (row["name"], row["gap"]) == ("given", pytest.approx(0.1))
    assert [group["selection_rate"]["hits"] for group in row["groups"]] == [9, 0]


def test_recorded_outcomes_have_the_documented_json(capsys, root):
    words = "--recorded --label admit --positive yes --group sex --control dept --format json"
    path = str(root / "tests/fixtures/tables/admissions_counts.csv")
    assert "looks like counts" in run(capsys, path, *words.split())[2]
    status, out, err = run(capsys, path, *words.split(), "--weight", "count", "--reference", "m")
    recorded = json.loads(out)["recorded"]
    women = recorded["groups"][0]
    assert (status, err, recorded["reference"], recorded["reversal"]) == (0, "", "M", True)
    assert (women["name"], women["n"], women["value"]) == ("F", 350, 120 / 350)
    assert women["gap"]["high"] < 0 < women["adjusted"]["value"] == pytest.approx(0.075)
    assert women["gap"].keys() == women["adjusted"].keys() == {"value", "low", "high"}


def test_a_recorded_audit_waits_for_no_model_library(root):
    code = "import sys; from core.cli import main; main(sys.argv[1:]); print(*sys.modules)"
    words = "audit tests/fixtures/tables/pay.csv --recorded --label salary --group sex"
    done = subprocess.run(
        [sys.executable, "-c", code, *words.split()], cwd=root, capture_output=True
    )
    assert b"15,417" in done.stdout
    assert not {b"sklearn", b"plotly", b"scipy.stats"} & set(done.stdout.split())


def test_the_groups_rates_are_exported_with_several_positive_values(capsys, table):
    words = ["--decision", "years, total", "--decision-positive", "4,5", "--decision-positive", "6"]
    out = run(capsys, table, *ASK, *words, "--reference", "f", "--format", "groups-csv")[1]
    rows = {(row["name"], row["rate"]): row for row in csv.DictReader(io.StringIO(out))}
    chosen = rows["F", "selection_rate"]
    assert int(chosen["hits"]) == sum(n % 7 > 3 for n in range(0, 90, 2))
    assert (len(rows), chosen["reference"]) == (14, "F")
    assert float(rows[f"'{HOSTILE}", "false_negative_rate"]["versus_reference_low"]) < 0


def test_a_survey_export_gives_what_its_answers_give(capsys, root, tmp_path):
    export = root / "tests/fixtures/tables/survey_export.csv"
    header, _, _, *answers = export.read_text().splitlines()
    (clean := tmp_path / export.name).write_text("\n".join([header, *answers]))
    words = ["--label", "Q3", "--positive", "Yes", "--group", "Q1", "--decision", "Q2"]
    assert run(capsys, str(export), *words)[1] == run(capsys, str(clean), *words)[1]


@pytest.mark.parametrize("words", [[], ["--recorded", "--control", "p"]])
def test_the_report_keeps_values_as_text(capsys, table, words):
    out = run(capsys, table, *ASK, *words, "--format", "html")[1]
    assert "=1+1&lt;/script&gt;&lt;img src=x" in out
    assert "<img src=x" not in out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["{}"], "needs --label"),
        (["--group", "race"], "needs a TABLE"),
        (["{}.gone", *ASK], "could not be opened"),
        (["{}", *ASK, "--label", "pay"], "no column “pay”"),
        (["{}", *ASK, "--positive", "maybe"], "no value “maybe”"),
        (["{}", *ASK, "--mitigations", "magic"], "no mitigation magic"),
        (["{}", *ASK, "--threshold", "nan"], "must be a number"),
        (["{}", *ASK, "--threshold", "50"], "from 0 to 1"),
        (["{}", *ASK, "--score", "p", "--mitigations", "all"], "train models"),
        (["{}", "--label", "p", "--group", "sex"], "add --recorded"),
        (["{}", *ASK, "--control", "p"], "needs --recorded"),
        (["{}", *ASK, "--recorded", "--score", "p"], "is for a model"),
        (["{}", *ASK, "--group", "p", "--cut", "30,000"], "no thousands marks"),
        (["{}", *ASK, "--reference", "nobody"], "no group “nobody”"),
        (["{}", *ASK, "--by", "sex"], "another column"),
    ],
)
def test_bad_usage_is_one_line(capsys, table, words, cause):
    status, out, err = run(capsys, *(word.format(table) for word in words))
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
