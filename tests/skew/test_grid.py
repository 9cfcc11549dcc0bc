import json
from concurrent.futures import Future
from contextlib import nullcontext
from dataclasses import replace

import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier

from core.errors import DataError, UsageError
from core.skew import (
    CLASSIFIERS,
    Job,
    Settings,
    Sweep,
    grid_settings,
    grid_to_json,
    make_plan,
    run_grid,
    split_grid,
    store,
    stored_settings,
)
from core.skew.grid import SweepGrid
from core.skew.pool import Workers
from core.skew.present.figures import heat_maps
from core.skew.present.grid_view import grid_view
from core.skew.present.grid_wording import survival
from core.skew.result import Result
from core.skew.stored import shipped_settings

QUICK = Settings(classifiers=("logistic", "linear"), points=3, seeds=1)


def made(data, settings, progress=lambda step, done: None):
    """The sweep, fitted in this process; and how many models that trained."""
    calls = []

    def submit(call):
        calls.append(future := Future())
        future.set_result(call())
        return future

    job = Job(make_plan(data, settings))
    job.run(nullcontext(Workers(submit, 1)), progress)
    return job.sweep(), len(calls)


def test_trees_are_staged_and_equal_separate_fits_to_the_bit(toy, cache):
    settings = replace(QUICK, classifiers=("forest", "boosting", "linear"), mitigation="reweigh")
    whole, trained = made(toy, grid_settings(toy, replace(settings, points=5), "trees", [7, 1, 3]))
    assert trained == 3 * 3  # Three classifiers, at the three points where reweighing is defined.
    grid = split_grid(whole)
    for trees, sweep in zip((1, 3, 7), grid.sweeps, strict=True):
        rows, test = sweep.plan.training_set(0.75, 0), toy.vectors[sweep.plan.sampler.test]
        kinds = {"forest": RandomForestClassifier, "boosting": GradientBoostingClassifier}
        for name, kind in kinds.items():
            model = kind(n_estimators=trees, random_state=42).fit(rows.x, rows.y, rows.weights)
            expected = model.predict_proba(test)[:, 1].astype(np.float32)
            assert np.array_equal(sweep.scores(name)[3, 0], expected)
        assert made(toy, sweep.settings)[1] == 0


@pytest.mark.parametrize(
    ("against", "values", "name"),
    [
        ("size", [8, 20], "logistic"),
        ("c", [0.1, 5], "svc"),
        ("depth", [1, 2], "boosting"),
        ("hidden", [2, 3], "mlp"),
    ],
)
def test_a_grid_equals_its_sweeps_made_apart(toy, tmp_path, monkeypatch, against, values, name):
    settings = replace(QUICK, classifiers=(name, "linear"), trees=3, epochs=3, mitigation="augment")
    monkeypatch.setenv("SLANTWISE_CACHE", str(tmp_path / "one"))
    whole, trained = made(toy, grid_settings(toy, settings, against, values))
    assert trained == (12 if against == "size" else 9)
    monkeypatch.setenv("SLANTWISE_CACHE", str(tmp_path / "other"))
    for value, sweep in zip(values, split_grid(whole).sweeps, strict=True):
        apart, _ = made(toy, replace(settings, **{against: value}))
        assert (sweep.rows(), sweep.record) == (apart.rows(), apart.record)


def test_a_stopped_grid_can_be_shown_and_resumes(toy, cache):
    def stop(step, done):
        if done > 0.4:
            raise KeyboardInterrupt

    settings = grid_settings(toy, QUICK, "c", [1, 2])
    with pytest.raises(KeyboardInterrupt):
        made(toy, settings, stop)
    grid = split_grid(Job(make_plan(toy, settings)).sweep())
    view = grid_view(grid, shown=QUICK.classifiers, classifier="logistic", measure="gap")
    assert "waits for the rest" in view["verdicts"][1]
    assert json.loads(grid_to_json(grid))["complete"] is False
    assert heat_maps(grid, "logistic", "gap").data[0].y == ("1", "2")
    assert made(toy, settings)[1] == 9 - 4


def test_the_estimate_counts_a_staged_model_once(data):
    settings = replace(QUICK, classifiers=("boosting",))
    plan = make_plan(data, grid_settings(data, settings, "trees", [10, 50, 100]))
    total = sum(plan.seconds(fit.classifier) for fit in plan.fits)
    assert total == pytest.approx(3 * make_plan(data, settings).seconds("boosting"))


def test_default_values_include_the_present_one(data, toy):
    assert grid_settings(data, QUICK, "size").values == (20, 40, 80, 160, 276)
    assert grid_settings(toy, QUICK, "size").values == (10, 24)
    assert grid_settings(data, replace(QUICK, c=3), "c").values == (0.01, 0.1, 1, 3, 10, 100)
    with pytest.raises(DataError, match="too few"):
        grid_settings(data, replace(QUICK, size=8), "size")


@pytest.mark.parametrize(
    ("against", "values", "message"),
    [
        ("epochs", None, "no second setting 'epochs'"),
        ("c", [1, 1.0], "different values, not 1"),
        ("c", [1, float("nan")], "must be a number"),
        ("c", range(1, 30), "not 29"),
        ("size", [10, 15], "must be even"),
        ("size", [10, 400], "at most 276"),
        ("trees", None, "add random forest or gradient boosting"),
    ],
)
def test_a_bad_grid_is_refused(data, against, values, message):
    with pytest.raises((UsageError, DataError), match=message):
        run_grid(against, values, data, QUICK)


@pytest.mark.parametrize(
    ("early", "late", "verdict", "says"),
    [
        ([0.1, 0.2], [-0.1, -0.2], "holds", "survives from C = 1 to C = 2"),
        ([0.1, 0.2], [-0.6, -0.8], "changes", "(0.15 against 0.40), but a larger one with C = 2"),
        ([0.1, 0.2], [0.39, 0.9], "no-reversal", "too close to call"),
        ([0.1, 0.2], [0.41, 0.41], "no-reversal", "too close to call"),
        ([0.1, 0.5], [0.39, 0.39], "no-ranking", "there is no ranking"),
    ],
)
def test_only_a_lead_in_every_draw_counts(toy, early, late, verdict, says):
    """Two draws of one classifier at two values, beside another whose gap is always 0.4."""
    settings = grid_settings(toy, replace(QUICK, seeds=2), "c", [1, 2])
    blank = made(toy, QUICK)[0].at("linear", 1)[0].measures | {"accuracy": 0.9}
    sweeps = [
        Sweep(
            plan,
            {
                (name, 2, draw): Result(None, blank | {"gap": gap})
                for name, own in (("logistic", gaps), ("linear", [0.4, 0.4]))
                for draw, gap in enumerate(own)
            },
        )
        for plan, gaps in zip(make_plan(toy, settings).sweeps, (early, late), strict=True)
    ]
    grid = SweepGrid(settings, tuple(sweeps))
    assert grid.ranking(1).verdict == verdict
    assert says in survival(grid, 2, "gap", QUICK.classifiers)


def test_the_stored_fixes_and_grids_are_current_and_small(data):
    """If this fails, run `python -m scripts.make_sweep`."""
    keys = {fit.key for settings in shipped_settings() for fit in make_plan(data, settings).fits}
    assert keys - set(store.shipped()) == set(store.shipped(store.SHIPPED_GRIDS))
    assert store.SHIPPED_GRIDS.stat().st_size <= 3_000_000


@pytest.mark.parametrize("place", range(5))
def test_a_sample_of_the_stored_fits_equals_a_refit(data, place):
    whole = make_plan(data, shipped_settings()[place])
    for name in ("logistic", "svc", ("forest", "mlp")[place % 2], *["boosting"] * (place == 3)):
        fit = [fit for fit in whole.fits if fit.classifier == name][12 + place]
        plan, point = whole.locate(fit)
        rows = plan.training_set(plan.settings.grid[point], fit.draw)
        model = CLASSIFIERS[name].fit(plan.settings.parameters(name), rows.x, rows.y, rows.weights)
        scores = CLASSIFIERS[name].score(model, rows.view(data.vectors[plan.sampler.test]))
        assert store.load([fit.key])[fit.key] == pytest.approx(scores, abs=1e-4)


def test_fewer_draws_are_offered_only_for_what_is_stored(data, toy):
    fixed = Settings(classifiers=("svc",), mitigation="project")
    assert stored_settings(data, fixed) == replace(fixed, seeds=1)
    assert stored_settings(data, grid_settings(data, Settings(), "c")).seeds == 3
    others = [Settings(), replace(fixed, seeds=4), replace(fixed, c=2)]
    others += [grid_settings(data, Settings(), "trees"), grid_settings(data, fixed, "c")]
    assert not any(stored_settings(data, settings) for settings in others)
    assert stored_settings(toy, fixed) is None
