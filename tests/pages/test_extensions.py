"""One registration is all that a classifier, a mitigation or a format takes."""

import json

import numpy as np
import pytest

from core import skew, tabular
from core.cli import main
from core.documents import FORMATS
from core.documents.formats import Format
from core.documents.text import read_text
from core.embeddings import embed_corpus
from core.skew.classifiers import CLASSIFIERS, Classifier
from core.skew.mitigations import MITIGATIONS, Mitigation, TrainingSet
from core.skew.present import export as skew_export
from core.tabular.present import export as audit_export


@pytest.fixture
def toys(monkeypatch, empty_cache):
    bayes = Classifier("Naive Bayes", "sklearn.naive_bayes:GaussianNB")
    blind = Mitigation("Blindfold", lambda d: TrainingSet(d.x, d.y, np.where(d.y, 1.0, 0.0)))
    shouting = Format(
        "Shouting", (".loud",), lambda s: s.suffix == ".loud", lambda s: read_text(s.text.lower())
    )
    monkeypatch.setitem(CLASSIFIERS, "bayes", bayes)
    monkeypatch.setitem(MITIGATIONS, "blind", blind)
    monkeypatch.setitem(FORMATS, "loud", shouting)


def test_a_new_classifier_and_mitigation_work_in_the_command(toys, capsys):
    options = "--classifiers bayes --mitigation none,blind --points 3 --seeds 1"
    assert main(f"sweep {options} --format json".split()) == 0
    rows = json.loads(capsys.readouterr().out)["rows"]
    balanced = {row["mitigation"]: row["accuracy"] for row in rows if row["p"] == 0.5}
    assert balanced["none"] > 0.7
    assert balanced["blind"] == 0.5
    assert main(f"sweep {options}".split()) == 0
    assert "Naive Bayes" in capsys.readouterr().out.partition("== Blindfold ==")[2]


def test_a_new_classifier_and_mitigation_work_on_the_page(toys, open_page):
    for mitigation in MITIGATIONS:
        settings = skew.Settings(classifiers=("bayes",), points=5, seeds=1, mitigation=mitigation)
        skew.run_sweep(settings=settings)
    query = {"classifiers": "Naive Bayes", "points": "5", "draws": "1", "explore": "Fixes"}
    app = open_page("skew", **query, mitigation="Blindfold", p="0.5")
    assert not app.exception
    assert app.selectbox("mitigation").value == "blind"
    assert app.selectbox("classifier").options == ["Naive Bayes"]
    assert app.dataframe[0].value.set_index("Fix")["Accuracy"]["Blindfold"] == "50.0%"


def test_a_new_format_works_in_the_command_and_on_the_page(toys, open_page, tmp_path, capsys):
    (path := tmp_path / "draft.loud").write_text("WE NEED MORE MANPOWER.")
    assert main(["check", str(path), "--format", "json"]) == 1
    [document] = json.loads(capsys.readouterr().out)["documents"]
    assert (document["format"], document["sentences"][0]["text"]) == (
        "loud",
        "we need more manpower.",
    )
    app = open_page("writing")
    assert "Shouting" in app.caption[0].value
    app.file_uploader[0].upload(path.name, path.read_bytes()).run()
    assert app.session_state["writing-session"].document.format == "loud"


def test_no_exporter_fits_a_model(monkeypatch, empty_cache):
    settings = skew.Settings(classifiers=("logistic",), points=3, seeds=1, mitigation="project")
    sweep = skew.run_sweep(embed_corpus(), settings)
    audit = tabular.adult_audit(features=["age", "hours-per-week"], seed=13)
    report = tabular.make_report(audit, ["shift"], study=True)
    for estimator in ("linear_model.LogisticRegression", "tree.DecisionTreeClassifier", "svm.SVC"):
        monkeypatch.setattr(f"sklearn.{estimator}.fit", None)
    assert json.loads(skew.to_json(sweep))["probe"]
    assert "probe" in skew_export.to_text(sweep)
    assert "Proxies" in audit_export.to_text(report)
    assert json.loads(audit_export.to_json(report))["proxies"]["together"] > 0.5
