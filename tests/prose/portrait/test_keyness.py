import random
from collections import Counter
from math import log

import pytest
from scipy.stats import fisher_exact

from core.prose.portrait.keyness import Contingency, find_keywords, log_odds


def leans_of(counts):
    totals = sum(map(Counter, counts.values()), Counter())
    found = find_keywords({("does", word): each for word, each in counts.items()}, {"does": totals})
    return {word: lean for (_, word), lean in found.items()}


def random_counts(seed, shares):
    """3,000 uses of 400 words, as common as Zipf's law makes them."""
    rng = random.Random(seed)
    words = rng.choices(range(400), [1 / rank for rank in range(1, 401)], k=3000)
    counts = {word: Counter() for word in words}
    for word, gender in zip(words, rng.choices([*shares], [*shares.values()], k=3000), strict=True):
        counts[word][gender] += 1
    return counts


def test_the_estimate_is_the_log_odds_ratio_with_prior_counts():
    # Written out in full, with 2 prior uses in 200 on each side.
    delta = log((18 + 2) / (1000 + 200 - 18 - 2)) - log((2 + 2) / (1000 + 200 - 2 - 2))
    variance = 1 / 20 + 1 / 1180 + 1 / 4 + 1 / 1196
    assert log_odds(Contingency(18, 1000, 2, 1000)) == pytest.approx((delta, variance**0.5))


def test_the_prior_pulls_to_no_lean_however_unequal_the_genders_are():
    assert log_odds(Contingency(9, 900, 1, 100))[0] == pytest.approx(0)
    assert (
        0 < log_odds(Contingency(8, 100, 0, 100))[0] < log_odds(Contingency(80, 1000, 0, 1000))[0]
    )


def test_the_q_value_is_fishers_p_corrected():
    leans = leans_of({"sew": {"female": 30, "male": 3}, "say": {"female": 470, "male": 497}})
    p_value = fisher_exact([[30, 470], [3, 497]], alternative="greater").pvalue
    assert leans["sew"].q_value == pytest.approx(p_value * 4 / 2)  # Two of four tests tie first.


@pytest.mark.parametrize(
    "shares",
    [{"female": 1, "male": 1}, {"female": 1, "male": 6}, {"female": 5, "male": 4, "nonbinary": 1}],
)
def test_random_genders_rarely_give_any_lean(shares):
    assert sum(any(leans_of(random_counts(seed, shares)).values()) for seed in range(100)) <= 5


def test_a_third_gender_can_have_a_lean():
    counts = random_counts(0, {"female": 5, "male": 4, "nonbinary": 1})
    leans = leans_of({**counts, "paint": {"female": 2, "male": 2, "nonbinary": 12}})
    assert {word: lean.gender for word, lean in leans.items() if lean} == {"paint": "nonbinary"}


def test_a_sure_but_slight_lean_is_not_shown():
    counts = {"say": {"female": 5500, "male": 4500}, "go": {"female": 44500, "male": 45500}}
    assert leans_of(counts) == {"say": None, "go": None}


def test_nothing_is_compared_without_enough_of_both_genders():
    assert leans_of({"sew": {"female": 90, "male": 0}, "say": {"female": 90, "male": 29}}) == {}
