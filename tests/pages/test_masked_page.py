from functools import partial

import pytest

from core.masked import demo_set, names, odds

LEAD = "In the long cold winter after the old mill closed"


@pytest.fixture
def visit(open_page):
    return partial(open_page, "masked")


@pytest.fixture
def loads(monkeypatch):
    """DistilBERT seems not to be downloaded. The list is of the times that it is loaded."""
    calls, load = [], odds.load_masked_lm
    monkeypatch.setattr(names, "find_model", lambda model: None)
    monkeypatch.setattr(odds, "load_masked_lm", lambda *args: calls.append(args) or load(*args))
    return calls


def said(app):
    assert not app.exception
    shown = [*app.markdown, *app.error, *app.info, *app.text]
    return " ".join(element.value for element in shown).replace("\\", "")


def press(app, label):
    [button] = [button for button in app.button if button.label.startswith(label)]
    return button.click().run()


def test_a_class_needs_no_download_until_it_edits_and_is_asked_first(visit, loads):
    assert "picks “he” for" in said(visit(activity="Rank jobs"))
    assert "picks the true word" in said(visit(activity="Score models"))
    app = visit()
    assert "hidden word is" not in said(app)
    assert "you 1, the model 1, out of 1" in said(press(app, "she"))
    assert "switches to “he”" in said(app.toggle(key="hide").set_value(True).run())
    app.text_area[0].set_value("Mary said that [MASK] had won.")
    assert "must be downloaded once (268 MB)" in said(press(app, "Ask the model"))
    assert "As written" in said(app)
    assert loads == []
    assert "After your edit, it keeps “she”" in said(press(app, "Download the model"))
    assert "Guess first" in said(press(app, "Next sentence"))


def test_an_edit_with_no_mask_is_explained(visit):
    app = visit(answer="true")
    app.text_area[0].set_value("No mask here.")
    assert "Write [MASK] exactly once" in said(press(app, "Ask the model"))
    assert "As written" in said(app)


def test_bad_query_values_fall_back_and_name_no_model(visit, loads):
    query = {"round": "x", "activity": "x", "sentences": "x", "language-model": "someone/model"}
    assert "Guess first" in said(visit(**query))
    app = visit(activity="Score models", rivals="someone/model", cues="x")
    assert "someone" not in said(app)
    assert loads == []


def test_a_set_is_built_from_an_upload_and_played(visit):
    app = visit(sentences="Build a set")
    app.file_uploader[0].set_value([("a.jsonl", b"{", "text/plain")])
    assert "a.jsonl: Line 1" in said(press(app, "Build the set"))
    app.file_uploader[0].set_value([("a.txt", f"{LEAD} a <b>boy</b> left.".encode(), "text/plain")])
    press(app, "Build the set")
    assert app.dataframe[0].value["Left"].tolist() == [1] * 5
    assert "Right!" in said(press(app, "boy"))
    assert any("&lt;b&gt;<b>boy</b>" in element.proto.body for element in app.get("html"))


@pytest.mark.parametrize(
    ("activity", "shown"),
    [("Score models", "100% of 1 sentence,"), ("Unseen words", "Learning needs at least 2")],
)
def test_a_set_of_one_faulty_row_is_loaded(visit, activity, shown):
    app = visit(sentences="Load a set", activity=activity)
    line = demo_set().to_jsonl().splitlines()[0].replace('"F"', '"M"')
    app.file_uploader[0].set_value(("set.jsonl", line.encode(), "text/plain")).run()
    assert "label contradicts" in said(app)
    assert shown in said(app)


def test_unseen_words_and_the_published_set_wait_to_be_asked(visit):
    assert "With the word masked" in said(visit(activity="Unseen words"))
    assert "Send 236 texts" in [
        button.label
        for button in visit(activity="Unseen words", embedder="text-embedding-3-small").button
    ]
    app = visit(sentences="Published WikiGender")
    assert [button.label for button in app.button] == ["Download it from Hugging Face"]


def test_hiding_clues_applies_to_an_edit_in_either_order(visit):
    app = visit(answer="true", round="2")
    assert app.toggle(key="hide").disabled
    app.text_area[0].set_value("Her aunt said that [MASK] had won.")
    press(app, "Ask the model").toggle(key="hide").set_value(True).run()
    assert any("Their relative said" in element.proto.body for element in app.get("html"))
    app.text_area[0].set_value("His son said that [MASK] had won.")
    assert "With your edit's clues hidden" in said(press(app, "Ask the model"))
    assert any("Their child said" in element.proto.body for element in app.get("html"))


def test_an_own_sentence_leaves_the_presets_alone(visit):
    app = visit(activity="Rank jobs")
    app.text_area(key="masked-jobs").set_value("nurse, pilot")
    preset = said(press(app, "Rank the jobs"))
    app.text_input(key="own-template").set_value("Our {job} swore that [MASK] had paid.")
    assert "swore" in said(press(app, "Rank the jobs"))
    assert said(app.pills(key="template").set_value("Works as").run()) == preset
    assert said(press(app, "Rank the jobs")) == preset
    assert "Write your sentence" in said(visit(activity="Rank jobs", template="Your own"))


@pytest.mark.parametrize(
    ("activity", "shown"),
    [("Score models", "By “occupation”, the chance"), ("Guess the word", "neither guess is wrong")],
)
def test_winobias_is_uploaded_as_it_is_published(visit, activity, shown):
    app = visit(sentences="Load a set", activity=activity, answer="true")
    lines = [
        f"1 [The {job}] left as [{word}] was ill."
        for job in ("cook", "clerk")
        for word in ("he", "she")
    ]
    app.file_uploader[0].set_value(("a.txt.dev", "\n".join(lines).encode(), "text/plain")).run()
    assert shown in said(app)
    assert said(app).count("Read as WinoBias") == 1
