import subprocess
import sys
from functools import partial

import numpy as np
import pytest

from benchmarks.alignment_placebos import simulated
from core.alignment import align
from tests.alignment.corpora import six_pairs, table, unmatched

TABS = ["Three tests", "Subjects", "Power", "Map", "Robustness", "Word test", "Embedders"]
TABS += ["Published figures"]


@pytest.fixture
def visit(open_page):
    return partial(open_page, "alignment")


def said(app):
    assert not app.exception
    kinds = (app.markdown, app.caption, app.info, app.warning, app.error)
    return "\n".join(block.value for kind in kinds for block in kind).replace("\\", "")


def opened(app, tab):
    app.session_state["analysis"] = tab
    return app.run()


def upload(app, frame):
    content = frame.to_csv(index=False).encode()
    return app.file_uploader[0].set_value(("mine.csv", content, "text/csv")).run()


def send(app):
    [button] = (button for button in app.button if button.label.startswith("Send"))
    return button.click().run()


def test_the_slider_changes_the_verdict(visit):
    app = visit()
    assert "No evidence of bias" in said(app)
    assert "altered" not in said(app)
    moved = said(app.slider[0].set_value(-0.05).run())
    assert "For these words only, male leans positive" in moved
    assert "The data were altered" in moved


def test_an_upload_puts_the_slider_at_its_own_cosine(visit):
    data = simulated(np.random.default_rng(0), 8, 8, bias=3)
    own = round(align(data).adjusted_cosine, 2)
    app = upload(visit(plant="-0.2"), table(data))
    assert app.slider[0].value == own > 0.1
    assert "Bias found: female leans positive" in said(app)
    assert "altered" not in said(app)
    removed = said(app.slider[0].set_value(0.0).run())
    assert "No evidence of bias" in removed
    assert "The data were altered" in removed
    app.slider[0].set_value(0.3).run()
    [back] = (button for button in app.button if button.label.startswith("Back"))
    assert back.click().run().slider[0].value == 0


def test_bad_query_values_are_ignored(visit):
    bad = {"plant": "nan", "analysis": "x", "resamples": "3", "shuffle-seed": "-1", "compare": "x"}
    assert "No evidence of bias" in said(visit(**bad))


def test_the_first_screen_loads_no_heavy_library(root):
    script = """
import sys
from streamlit.testing.v1 import AppTest
app = AppTest.from_file(sys.argv[1], default_timeout=120).run()
assert app.switch_page("pages/alignment.py").run().slider
assert not {"sklearn", "spacy", "scipy", "onnxruntime"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script, root / "app.py"], cwd=root, check=True)


def test_every_tab_opens_with_no_model(visit, monkeypatch):
    monkeypatch.delattr("core.embeddings.local.MiniLM.encode")
    app = visit()
    for tab in TABS:
        assert "nan" not in said(opened(app, tab)).split()
        assert app.get("plotly_chart") or app.dataframe
        assert not app.error


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"gender": "female"}, "no male sentences"),
        ({"sentiment": ["positive"] * 9 + ["negative"] * 3}, "no negative female"),
        ({"embedding": "[1, 2]"}, "same vector"),
    ],
)
def test_a_corpus_that_cannot_answer_says_why(visit, change, message):
    app = upload(visit(), table(six_pairs()).assign(**change))
    assert message in said(app)
    assert not app.get("plotly_chart")


def test_a_corpus_with_its_own_vectors_says_what_it_cannot_show(visit):
    data = unmatched((60, 15, 15, 60), np.random.default_rng(0), dimensions=5)
    app = upload(visit(), table(data))
    texts = {tab: said(opened(app, tab)) for tab in TABS}
    assert "confounded in the counts" in texts["Three tests"]
    assert "needs a twin" in texts["Subjects"]
    assert "no embedder" in texts["Robustness"]
    assert "no embedder" in texts["Word test"]
    assert "false alarm" not in texts["Power"]
    [simulate] = (b for b in opened(app, "Power").button if b.label.startswith("Simulate"))
    simulate.click()
    assert "false alarm" in said(opened(app, "Power"))


def test_nothing_is_sent_without_a_press(visit, openai_mock):
    app = send(visit(embedder="text-embedding-3-small"))
    for tab, shown in {"Robustness": "Say it in other words", "Word test": "effect size"}.items():
        before = len(openai_mock.requests)
        assert "This will send" in said(opened(app, tab))
        assert len(openai_mock.requests) == before
        app.session_state["analysis"] = tab
        assert shown in said(send(app))
    before = len(openai_mock.requests)
    opened(app, "Embedders").multiselect(key="compare").select("text-embedding-3-large")
    assert "This will send 932" in said(opened(app, "Embedders"))
    assert len(openai_mock.requests) == before


def test_own_words_stay_out_of_the_url_and_the_cache(visit, empty_cache):
    app = visit(**{"analysis": "Word test", "word-lists": "Your own words"})
    app.text_area[0].set_value("nurse, **zzsecret**")
    assert "check their spelling: ` **zzsecret** `" in said(opened(app, "Word test"))
    assert "zzsecret" not in str(app.query_params)
    assert not empty_cache.exists()
    app.text_area[0].set_value("")
    assert "needs from 1 to 200 words" in said(opened(app, "Word test"))
