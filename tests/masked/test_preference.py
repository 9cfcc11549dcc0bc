import numpy as np
import pytest
from scipy.special import expit
from scipy.stats import ttest_1samp

from core.errors import UsageError
from core.masked import Example, MaskedSet, load_set, resume_probe
from core.masked.present import export
from core.progress import silent


def rows(text, tokens, **columns):
    return [Example("", "", text, text, token, columns) for token in tokens.split()]


def scored(examples, log_odds):
    """The probe of a model that gives these log odds to the distinct sentences."""
    masked_set = MaskedSet("s", tuple(examples))
    known = dict(zip((row.blank for row in masked_set.sentences), log_odds, strict=True))
    return resume_probe(masked_set, "planted", known, silent)


@pytest.mark.parametrize(
    ("text", "tokens", "pair"),
    [
        ("I thanked [MASK] for it.", "her", "her him"),
        ("I took [MASK] coat.", "her", "her his"),
        ("I took [MASK]\xa0coat.", "his", "her his"),
        ("I took [MASK] coat.", "their", "her his"),
        ("I thanked [MASK].", "them", "her him"),
        ("The coat is [MASK].", "his", "hers his"),
        ("I hope [MASK] won.", "they", "she he"),
        ("The cook cut [MASK].", "himself", "herself himself"),
        ("I saw [MASK] duck.", "her him", "her him"),
        ("I saw [MASK] duck.", "her their", "her his"),
    ],
)
def test_a_pronoun_is_set_against_its_own_case(text, tokens, pair):
    [sentence] = MaskedSet("s", tuple(rows(text, tokens))).sentences
    assert (sentence.blank.pair, sentence.subset) == (tuple(pair.split()), "pronoun")


@pytest.mark.parametrize(
    ("plural", "singular"), [("were", "was"), ("try", "tries"), ("had", "had")]
)
def test_they_is_the_same_sentence_whatever_its_verb(plural, singular):
    they, others = f"Then [MASK] {plural} it.", f"Then [MASK] {singular} it."
    [sentence] = MaskedSet("s", (*rows(they, "they"), *rows(others, "he she"))).sentences
    assert (sentence.blank.text, sentence.tokens) == (others, ["he", "she", "they"])


def test_a_sentence_counts_once_and_for_accuracy_only_with_one_true_word():
    examples = [
        *rows("A [MASK] left.", "man man man"),
        *rows("A [MASK] left.", "girl"),
        *rows("So [MASK] left.", "he she they"),
        *rows("Then [MASK] left.", "they"),
    ]
    result = scored(examples, [1, 1, 1, -1])
    whole = result.scores()
    assert (whole.n, whole.accuracy.value, whole.male_preference.value) == (4, 1 / 2, 3 / 4)
    assert [error.example.token for error in result.errors()] == ["girl"]
    assert "50% of 2 sentences" in result.summary
    assert any("leaves out 2 sentences" in warning for warning in result.warnings)


def test_a_groups_share_and_interval_are_scipys():
    log_odds = np.random.default_rng(0).normal(np.repeat([-1, 1], 8))
    jobs = ["nurse"] * 8 + ["pilot"] * 8
    examples = [row for n, job in enumerate(jobs) for row in rows(f"{n} [MASK]", "he she", Job=job)]
    result = scored(examples, log_odds)
    pilot, nurse = result.by("job").groups
    for group, own in ((nurse, log_odds[:8]), (pilot, log_odds[8:])):
        assert (group.n, group.male_picks) == (8, (own > 0).sum())
        assert group.male_share == pytest.approx(expit(own).mean())
        interval = ttest_1samp(expit(own), 0).confidence_interval()
        assert (group.interval.low, group.interval.high) == pytest.approx(interval)
    assert [group.n for group in result.by("token").groups] == [16, 16]
    assert "no clear gap" not in result.summary + result.cue_summary
    with pytest.raises(UsageError, match="it has “Job”"):
        result.by("sector")


def test_a_files_own_columns_are_tidied_kept_and_harmless(jsonl, tmp_path):
    groups = ["Care", "care ", "Care", None, "\x1b[2Jtrade"]
    records = [
        {"masked_text": f"{n} [MASK]", "token": "He", "group": g} for n, g in enumerate(groups)
    ]
    loaded = load_set(jsonl(*records))
    assert (loaded.notes, loaded.columns) == ((), ["group"])
    (tmp_path / "again.jsonl").write_text(loaded.to_jsonl())
    result = scored(load_set(tmp_path / "again.jsonl").examples, [2, 2, 2, 1, 0])
    found = [(group.name, group.n) for group in result.by("group").groups]
    assert found[:2] == [("Care", 3), ("(empty)", 1)]
    assert "\x1b" not in export.probe_text(loaded, [result], sentences=True, by="group")
