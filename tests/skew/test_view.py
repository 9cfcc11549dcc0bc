"""The live figure's words and numbers, against the fits and the sentence under it."""

import pytest

from core.skew import Job, Settings, Sweep, make_plan
from core.skew.present.view import live_view


@pytest.fixture(scope="module")
def stored(data):
    return Job(make_plan(data, Settings())).sweep()


def view(sweep, name="logistic", measure="gap", pinned=None):
    return live_view(sweep, pinned, shown=[name], classifier=name, measure=measure)


@pytest.mark.parametrize(
    ("fits", "says"),
    [
        (0, ""),
        (21, "1 of 5 draws so far"),
        (42, "Bands span 2 of 5 draws"),
        (50, "Bands span 2 to 3 of 5 draws"),
        (105, "Bands span 5 draws"),
    ],
)
def test_bands_are_said_to_span_only_the_draws_that_were_fitted(stored, fits, says):
    keys = [("logistic", point, draw) for draw in range(5) for point in range(21)][:fits]
    assert view(Sweep(stored.plan, {key: stored.results[key] for key in keys}))["bands"] == says


@pytest.mark.parametrize("name", Settings().classifiers)
def test_a_value_is_rounded_alike_in_the_figure_the_sentence_and_the_pinned_run(stored, name):
    shown = view(stored, name, "label_gap", pinned=stored)
    labels = shown["labels"]
    assert shown["pinned"]["was"]["gaps"] == labels["gaps"]
    for point, says in enumerate(shown["says"]):
        worst = max(int(group[point][:-1]) for group in labels["errors"])
        assert f" {worst}% wrong" in says
        if "points more often" in says:
            assert f" {int(labels['gaps'][name][point][1:].replace('.', ''))} points" in says
