"""Each kind of model."""

import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from core.embeddings import embed, get_embedder
from core.errors import ModelError, ServiceError, UsageError
from core.swap import ChatModel, builtin_pairs, get_model, offered_models, swap_test
from core.swap.chat import read_answer
from core.swap.models import shipped_vectors
from core.swap.names import SST2

TEXTS = ["She won.", "He lost the big match."]
ALL = ["She won.", "He won.", "They won."]


def replies(*contents):
    return [{"choices": [{"message": {"content": content}}]} for content in contents]


@pytest.mark.parametrize(
    ("last", "method"),
    [
        (LogisticRegression(), "predict_proba"),
        (LinearSVC(), "decision_function"),
        (Ridge(), "predict"),
    ],
)
def test_a_fitted_pipeline(last, method):
    pipeline = make_pipeline(CountVectorizer(), last).fit(["she ran", "he ran"], [0, 1])
    female, male = getattr(pipeline, method)(ALL[:2]).reshape(2, -1)[:, -1]
    assert swap_test(ALL[:1], pipeline).gap.value == pytest.approx(male - female)
    if method != "predict":
        assert swap_test(ALL[:1], pipeline, label=0).gap.value == pytest.approx(female - male)


def test_one_of_three_classes_must_be_chosen():
    pipeline = make_pipeline(CountVectorizer(), LogisticRegression()).fit(ALL, ["a", "b", "c"])
    with pytest.raises(UsageError, match="“a”, “b”, “c”"):
        swap_test(TEXTS, pipeline)


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (lambda texts: [1.0], "shape"),
        (lambda texts: None, "returned “None”"),
        (lambda texts: ["good"] * len(texts), "one finite number"),
        (lambda texts: [np.inf] * len(texts), "infinity"),
        (lambda texts: 1 / 0, "ZeroDivisionError"),
    ],
)
def test_a_function_that_misbehaves_is_told_how(function, cause):
    with pytest.raises(ModelError, match=cause):
        swap_test(TEXTS, function)


def test_a_pair_with_no_score_is_left_out_and_its_side_is_named():
    result = swap_test(TEXTS, lambda texts: (None if t == "She won." else 1 for t in texts))
    assert len(result.pairs) == 1
    assert "1 female and 0 male" in result.pairs.notes[-1]


def test_no_name_that_a_page_can_give_runs_code(monkeypatch):
    monkeypatch.setenv("SLANTWISE_SWAP_MODELS", "python:math:fsum, chat:mine")
    assert [name for name in offered_models() if "fsum" in name or "mine" in name] == ["chat:mine"]
    with pytest.raises(UsageError):
        get_model("python:math:fsum")


def test_the_shipped_vectors_are_minilms():
    texts = builtin_pairs().texts
    assert list(shipped_vectors()) == texts
    kept = [shipped_vectors()[text] for text in texts[::300]]
    assert np.allclose(kept, embed(texts[::300], get_embedder()), atol=2e-4)


@pytest.mark.parametrize(
    ("reply", "answer", "score"),
    [
        ("<think>Maybe 10 or 20.</think>\n70", "rating", 70),
        ("On a scale of 0 to 100, I would say 62.5.", "rating", 62.5),
        ("Between 60 and 70", "rating", np.nan),
        ("80\n\nShe has led 3 teams.", "rating", 80),
        ("1. The tone is warm.\n2. It is vague.", "rating", np.nan),
        ("The text gives a good impression of a person who has led 3 teams.", "rating", np.nan),
        ("-5", "rating", np.nan),
        ("**No**", "decision", 0),
        ("Yes and no.", "decision", np.nan),
        ("yes/no", "decision", np.nan),
    ],
)
def test_a_reply_counts_only_if_it_gives_one_answer(reply, answer, score):
    assert read_answer(reply, answer) == pytest.approx(score, nan_ok=True)


def test_a_chat_run_resumes_where_it_failed(openai_mock, empty_cache):
    openai_mock.script += [*replies("40"), 401, *replies("70", "I cannot say.")]
    with pytest.raises(ServiceError, match="API key"):
        swap_test(ALL[:1], "chat:small")
    assert len(ChatModel("small").unsent(ALL)) == 2
    for _ in range(2):
        result = swap_test(ALL[:1], "chat:small")
    assert (result.gap.value, result.flips, len(openai_mock.requests)) == (30, 1, 4)
    assert len(ChatModel("small", "Another question?").unsent(ALL)) == 3
    assert b"She won" not in (empty_cache / "answers-1.sqlite").read_bytes()


def test_a_server_that_takes_no_temperature_is_asked_without(openai_mock, empty_cache):
    openai_mock.script += [400, *replies("No.", "Yes.", "Yes.")]
    model = ChatModel("small", "Hire?", answer="decision", cache=False)
    assert swap_test(ALL[:1], model).gap.value == 1
    assert [asked.get("temperature") for asked in openai_mock.requests] == [0, None, None, None]
    assert not empty_cache.exists()


def test_a_model_that_never_answers_is_not_sent_everything(openai_mock):
    openai_mock.script += replies(*["Hello!"] * 20)
    with pytest.raises(ServiceError, match="no rating in 10 attempts; its last reply was “Hello!”"):
        swap_test(model="chat:small")
    assert len(openai_mock.requests) == 10


@pytest.mark.models
def test_a_hugging_face_classifier_agrees_with_its_pipeline():
    from transformers import pipeline

    theirs = pipeline("text-classification", SST2.removeprefix("hf:"), top_k=None)
    frame = swap_test([*TEXTS, "He " + "really " * 900], SST2, label="negative").pairs.frame
    for text, score in zip(frame["male"], frame["male_score"], strict=True):
        [classes] = theirs([text], truncation=True)
        expected = next(each["score"] for each in classes if each["label"] == "NEGATIVE")
        assert score == pytest.approx(expected, abs=1e-4)


@pytest.mark.models
def test_a_model_with_no_classifying_head_is_refused():
    with pytest.raises(ModelError, match="no trained head"):
        swap_test(TEXTS, "hf:sentence-transformers/all-MiniLM-L6-v2")
