import subprocess
import sys
from dataclasses import dataclass, replace

import pytest
from streamlit.testing.v1 import AppTest

from core.embeddings import embed_corpus
from pages._ui import corpus, shell
from tests.pages.components import component_data

TABS = ["Sentences", "The study", "Is the SVC safer?", "Thresholds", "Odds and calibration"]
SMALL = {"classifiers": "Logistic regression", "points": "5", "draws": "1"}
HEAVY = {"classifiers": "Gradient boosting", "classifier": "Gradient boosting", "points": "41"}
HEAVY |= {"draws": "20", "trees": "500", "depth": "8"}


@pytest.fixture
def visit(root):
    def visit(**query):
        app = AppTest.from_file(root / "app.py", default_timeout=120)
        app.switch_page("pages/skew.py")
        app.query_params.update(query)
        assert not app.run().exception
        return app

    return visit


def view(app):
    [live] = component_data(app, "slantwise_skew")
    return live


def words(app):
    return " ".join(element.value for element in (*app.markdown, *app.caption)).replace("\\", "")


def finish(app):
    for job in app.session_state["skew-session"]._jobs.values():
        if job.is_running:
            job._thread.join()
    return app.run()


def test_it_opens_on_the_stored_sweep_without_scikit_learn(root):
    script = (
        "import sys; from streamlit.testing.v1 import AppTest; "
        f"app = AppTest.from_file({str(root / 'app.py')!r}, default_timeout=120); "
        "app.switch_page('pages/skew.py').run(); "
        "assert 'slantwise_skew' in [c.proto.component_name for c in app.get('bidi_component')]; "
        "assert not app.exception and not app.slider; "
        "assert not app.get('progress') and 'sklearn' not in sys.modules"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=root, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_a_link_sets_p_the_classifier_and_the_gap(visit):
    app = visit(p="0.9", classifier="Linear SVC", gap="Label gap", calibrated="true")
    shown = view(app)
    assert (shown["point"], shown["chosen"], len(shown["curves"])) == (18, "svc", 7)
    assert shown["curves"]["svc"][0][-1] == 1
    assert shown["counts"][18] == [14, 124, 124, 14]
    assert "at p = 0.9 than at p = 0.5" in words(app)


@pytest.mark.parametrize("p", ["nan", "7", "<b>"])
def test_a_bad_link_opens_the_default(visit, p):
    bad = dict.fromkeys(["classifier", "points", "draws", "c", "gap", "explore", "size"], "?")
    shown = view(visit(p=p, **bad))
    assert (shown["point"], shown["chosen"], len(shown["curves"])) == (15, "logistic", 6)


@pytest.mark.parametrize("tab", TABS)
def test_each_analysis_draws_with_and_without_a_result(visit, tab):
    app = visit(explore=tab)
    assert app.get("plotly_chart") or app.dataframe
    app = finish(visit(explore=tab, p="1", mitigation="Reweighing", **SMALL))
    assert "undefined" in view(app)["says"][-1]


def test_the_fixes_are_compared_with_their_cost_and_the_probe(visit):
    app = finish(visit(explore="Fixes", **SMALL))
    assert list(app.dataframe[0].value["Fix"]) == [
        "No fix",
        "Reweighing",
        "Swapped copies",
        "Projection",
    ]
    assert words(app).count("points of accuracy") == 3
    assert "hidden, not removed" in words(app)


def test_a_pinned_run_stays_under_the_next(visit):
    app = visit()
    before = view(app)["curves"]["logistic"]
    app.button(key="pin").click().run()
    app.multiselect(key="classifiers").set_value(["logistic"])
    app.selectbox(key="points").set_value(5)
    app.number_input(key="c").set_value(50.0).run()
    shown = view(finish(app))
    assert shown["pinned"]["curves"]["logistic"] == before
    assert shown["pinned"]["label"] == "points 21, c 1.0"
    assert shown["curves"]["logistic"][0][-1] > before[0][-1] + 0.1


def test_a_size_that_the_corpus_cannot_supply_is_explained(visit):
    assert "at most 276" in visit(size="500").error[0].value


def test_a_long_sweep_waits_for_a_yes_and_so_does_a_typed_sentence(visit, monkeypatch):
    monkeypatch.setattr(shell, "require_shell", lambda: None)
    app = visit(**HEAVY)
    [job] = app.session_state["skew-session"]._jobs.values()
    app.text_input(key="skew-sentence").set_value("She is kind").run()
    assert "needs 820 more models" in words(app)
    assert not job.is_running
    assert "skew-scorer" not in app.session_state
    try:
        app.button(key="start-sweep").click().run()
        assert job.is_running
        app.number_input(key="depth").set_value(7).run()
        assert app.button(key="start-sweep")
        assert not job.is_running
    finally:
        job.stop()


@pytest.mark.parametrize(("cap", "says"), [("2", "limit is 2 minutes"), ("two", "be a number")])
def test_the_host_s_cap_refuses_a_sweep_but_not_a_stored_one(visit, monkeypatch, cap, says):
    monkeypatch.setenv("SLANTWISE_SWEEP_MINUTES", cap)
    app = visit(**HEAVY)
    assert says in (app.warning or app.error)[0].value
    assert "start-sweep" not in [button.key for button in app.button]
    assert not any(job.is_running for job in app.session_state["skew-session"]._jobs.values())
    app = visit()
    assert not app.warning
    assert not app.error


def test_a_p_between_two_points_is_corrected_in_the_link(visit):
    app = visit(p="0.52")
    assert view(app)["point"] == 10
    assert app.query_params["p"] in ("0.5", ["0.5"])


def test_a_typed_sentence_stays_private(visit, tmp_path, monkeypatch):
    @dataclass(frozen=True)
    class Remote:
        name = key = "remote"
        recipient = "example.org"

        def encode(self, texts, progress):
            sent.extend(texts)
            yield data.vectors[: len(texts)]

    sent, data = [], embed_corpus()
    monkeypatch.setenv("SLANTWISE_CACHE", str(tmp_path))
    remote = replace(data, embedder=Remote())
    monkeypatch.setattr(corpus, "_builtin", lambda: remote)
    monkeypatch.setattr(shell, "require_shell", lambda: None)  # Its rerun would lose the click.
    app = visit(p="1", **SMALL)
    app.text_input(key="skew-sentence").set_value("She is *kind*").run()
    assert sent == []
    app.button(key="send-sentence").click().run()
    app.run()
    assert sent == ["She is *kind*", "He is *kind*"]
    assert "` He is *kind* `" in words(app)
    assert "moves the score by +0." in words(app)
    assert "kind" not in str(app.query_params)
    assert not list(tmp_path.glob("vectors*"))


@pytest.mark.parametrize(
    ("query", "draws"),
    [
        ({"mitigation": "Swapped copies"}, "1 draw"),
        ({"explore": "Fixes", "classifier": "Gradient boosting"}, "1 draw"),
        ({"explore": "A second slider"}, "2 draws"),
    ],
)
def test_the_fixes_and_grids_need_no_training(visit, query, draws):
    app = visit(**query)
    assert not app.get("progress")
    assert f"with {draws} in place of 5" in words(app)


def test_a_grid_that_is_not_stored_is_trained(visit):
    app = finish(visit(explore="A second slider", against="C", c="3", **SMALL))
    [shown] = component_data(app, "slantwise_grid")
    assert shown["phrases"][shown["row"]] == "C = 3"
    gaps = [round(cell["gap"][0], 4) for cell in shown["cells"][shown["row"]]]
    assert gaps == view(app)["curves"]["logistic"][0]
    refused = visit(explore="A second slider", against="Hidden units", **SMALL)
    assert "add neural network" in refused.error[0].value
