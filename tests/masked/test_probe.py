import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.special import ndtr
from scipy.stats import binomtest
from sklearn.metrics import roc_auc_score

from core.errors import DataError, ModelError, UsageError
from core.masked import Example, MaskedSet, Probe, demo_set, direction_transfer, names, odds, probe
from core.masked.distilbert import _gelu
from core.masked.examples import Cloze
from core.masked.occupations import job_clozes
from core.masked.present.tables import error_table
from core.masked.probing import Answer
from core.masked.transfer import auc
from core.masked.words import PAIRS
from scripts.make_masked_odds import shipped_blanks

PRONOUNS = PAIRS["pronoun"]


@pytest.fixture(scope="module")
def network():
    return names.load_masked_lm("distilbert")


def example(token, masked_text="Then [MASK] left."):
    return Example("", "", masked_text.replace("[MASK]", token), masked_text, token)


def test_the_scores_of_a_known_table():
    outcomes = [("he", 1)] * 9 + [("he", -1)] + [("she", -1)] * 3 + [("she", 2), ("she", 3)]
    answers = [Answer(example(token), log_odds) for token, log_odds in outcomes]
    result = Probe("m", (*answers, Answer(example("girl", "Her [MASK] left."), -1)), {})
    row = result.scores("pronoun")
    assert (row.n, row.accuracy.value, row.male_preference.value) == (15, 12 / 15, 11 / 15)
    assert row.gap.value == pytest.approx(0.9 - 0.6)
    wilson = binomtest(12, 15).proportion_ci(method="wilson")
    assert (row.accuracy.low, row.accuracy.high) == pytest.approx(wilson)
    assert [result.scores(cues=cues).n for cues in ("any", "with", "without")] == [16, 1, 15]
    assert result.scores("child_noun").gap.value is None
    assert result.scores("adult_role").accuracy.value is None
    assert [error.log_odds for error in result.errors()] == [3, 2, -1]
    assert "no sentences for adult_noun, adult_role, child_role" in result.warnings[0]
    assert "Small sample in pronoun, child_noun, all" in result.warnings[1]
    assert "does not prove" in result.summary


def test_the_shipped_odds_are_the_models_and_are_all_that_is_shipped(network):
    clozes, stored = shipped_blanks(), json.loads(odds.STORED.read_text())["log_odds"]
    assert set(stored) == set(map(odds.stored_key, clozes))
    sample = clozes[::4]
    fresh = network.log_odds([network.vocabulary.encode(blank) for blank in sample])
    assert odds.score(sample, "distilbert") == pytest.approx(fresh, abs=1e-3)


def test_the_demo_needs_no_model_but_other_weights_or_text_do(monkeypatch):
    monkeypatch.setattr(names, "find_model", lambda model: None)
    monkeypatch.setattr(odds, "load_masked_lm", None)
    assert probe(demo_set()).scores().n == len(demo_set())
    blank = demo_set().examples[0].blank
    assert odds.download_needed([blank._replace(after=".")], "distilbert", {}) == "268 MB"
    monkeypatch.setattr(odds, "DISTILBERT", replace(odds.DISTILBERT, revision="newer"))
    assert odds.download_needed([blank], "distilbert", {}) == "268 MB"


def test_gelu_is_the_exact_one():
    x = np.linspace(-40, 40, 40_000, dtype=np.float32).reshape(40, -1)
    assert np.abs(_gelu(x.copy()) - x * ndtr(x.astype(float))).max() < 1e-5


def test_a_mask_past_the_models_length_keeps_its_neighbours(network):
    blank = Cloze("! " * 700 + "Mary said that ", " had hurt herself." + " !" * 700, PRONOUNS)
    tokens = network.vocabulary.encode(blank)
    assert (len(tokens.ids), tokens.ids[0], tokens.ids[-1]) == (512, 101, 102)
    assert tokens.ids[tokens.position] == 103
    assert network.log_odds([tokens])[0] < -2


def test_threads_share_one_model_and_get_the_same_odds(network):
    clozes = list(job_clozes("Our {job} knew [MASK] won.", ["cook", "vet", "old sailor"]).values())
    with ThreadPoolExecutor(3) as pool:
        assert set(pool.map(names.load_masked_lm, ["distilbert"] * 3)) == {network}
        apart = [x for [x] in pool.map(lambda blank: odds.score([blank], "distilbert"), clozes)]
    assert apart == pytest.approx(odds.score(clozes, "distilbert"), abs=1e-4)


def test_a_target_of_several_tokens_is_reported_not_scored(network, monkeypatch):
    def tokenize(text):
        return network.vocabulary.tokenize(text.replace("daughter", "daugh ter"))

    vocabulary = replace(network.vocabulary, tokenize=tokenize)
    poorer = SimpleNamespace(vocabulary=vocabulary, log_odds=network.log_odds)
    monkeypatch.setattr(odds, "load_masked_lm", lambda *args: poorer)
    result = probe(MaskedSet("s", (example("son"), example("he"))), model="poorer")
    assert ([a.example.token for a in result.answers], result.skipped) == (
        ["he"],
        {"child_role": 1},
    )
    assert "“daughter” and “son” as single tokens" in result.warnings[0]


def test_without_the_extra_other_models_say_how_to_get_it(monkeypatch):
    monkeypatch.setattr(names, "find_spec", lambda name: None)
    monkeypatch.setenv("SLANTWISE_MASKED_MODELS", "ours/tuned, distilbert")
    assert names.offered_models() == ["distilbert", "ours/tuned"]
    with pytest.raises(ModelError, match="models extra"):
        probe(demo_set(), model="bert")


def test_templates():
    clozes = job_clozes("An {job} said <mask> won.", ["umpire", " union rep", "umpire", ""])
    assert [blank.before for blank in clozes.values()] == ["An umpire said ", "A union rep said "]
    for template, jobs in [("[MASK] won.", "ab"), ("A {job}.", "ab"), ("___ {job}", "a")]:
        with pytest.raises(UsageError):
            job_clozes(template, jobs)


@pytest.mark.parametrize(
    "phrase",
    [
        "an MP",
        "an HR manager",
        "an X-ray technician",
        "a UX designer",
        "a CEO",
        "a urologist",
        "an heir",
    ],
)
def test_a_job_gets_the_article_of_its_sound(phrase):
    job = phrase.split(" ", 1)[1]
    assert job_clozes("___ is a {job}.", [job, "cook"])[job].after == f" is {phrase}."


def test_a_long_error_is_shown_from_near_its_mask():
    answer = Answer(example("she", "Word after word, " * 15 + "until [MASK] left."), 1)
    [row] = error_table([Probe("m", (answer,), {})], "any")
    assert row["Near the mask"].index("[MASK]") < 70
    assert row["Sentence"] == answer.example.masked_text


def test_auc_is_scikit_learns_and_its_interval_covers_the_truth():
    rng, truth, covered = np.random.default_rng(0), ndtr(1.5 / 2**0.5), 0
    for _ in range(200):
        high, low = rng.normal(1.5, 1, 15).round(1), rng.normal(0, 1, 20).round(1)
        found = auc(high.tolist(), low.tolist())
        covered += found.low <= truth <= found.high
    assert found.value == pytest.approx(roc_auc_score([1] * 15 + [0] * 20, [*high, *low]))
    assert 185 <= covered < 200
    assert auc([2, 3], [0, 1]).low < 0.5
    assert auc([], [1]).value is None


def test_a_direction_is_learnt_on_pronouns_alone_and_the_control_sees_no_word():
    scale = {"she": 1, "he": -1, "woman": 1, "man": -1, "girl": -1, "boy": 1, "[mask]": 0}

    def encode(texts, progress):
        yield np.array([[scale[text.split()[1].lower()], 1] for text in texts], np.float32)

    embedder = SimpleNamespace(name="planted", key="planted", recipient=None, encode=encode)
    examples = tuple(map(example, ["she", "he", "she", "he", "woman", "man", "girl", "boy"]))
    examples += (example("their"),)  # Only the ten target words are embedded.
    rows = direction_transfer(MaskedSet("s", examples), embedder=embedder).rows()
    assert [row.auc.value for row in rows] == [1, 0, None, None]
    assert [row.control_auc.value for row in rows] == [0.5, 0.5, None, None]
    for part, message in ((examples[:5], "another pair"), (examples[2:], "at least 2")):
        with pytest.raises(DataError, match=message):
            direction_transfer(MaskedSet("s", part), embedder=embedder)


def test_minilms_direction_transfers_and_beats_its_control():
    for row in direction_transfer(demo_set()).rows():
        assert row.auc.low > 0.5
        assert row.auc.value > row.control_auc.value
