import gzip
import hashlib
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import train_test_split

from core.cache import Memo
from core.errors import DataError, UsageError
from core.tabular import adult, adult_audit, run_study, study, study_row
from core.tabular.present import wording
from core.tabular.present.densities import hours_densities


def test_the_file_is_ucis():
    digest = hashlib.sha256(gzip.decompress(adult.FILE.read_bytes())).hexdigest()
    assert digest == "5b00264637dbfec36bdeaab5676b0b309ff9eb788d63554ca0a249491c86603d"
    assert len(adult.adult_table()) == 32_561


@pytest.mark.parametrize("content", [b"junk", gzip.compress(b"39, State-gov", mtime=0)])
def test_a_changed_file_is_refused(monkeypatch, tmp_path, content):
    monkeypatch.setattr(adult, "FILE", tmp_path / "adult.gz")
    adult.FILE.write_bytes(content)
    with pytest.raises(DataError, match="damaged"):
        adult.adult_table.__wrapped__()


@pytest.mark.parametrize(
    ("at", "name", "expected"),
    [
        (0, "hours", (0.0478, 0.0016, 0.7543, 0.0324, 0.0119)),
        (1, "race+sex+hours", (0.1964, 0.0019, 0.7560, 0.0409, 0.0019)),
        (2, "shifted-hours", (-0.0001, 0.0017, 0.7564, 0.0173, 0.0118)),
    ],
)
def test_the_studys_rows_are_reproduced(at, name, expected):
    row = study.study_table()[at]
    found = (row.gap, row.gap_sd, row.accuracy, row.men.selection_rate, row.women.selection_rate)
    assert row.name == name
    assert found == pytest.approx(expected, abs=0.002)
    assert row.accuracy < row.baseline


def test_merged_rows_give_what_fitting_every_row_gives():
    frame, found = adult.adult_table().frame, []
    rich, men = frame["income"].eq(">50K").to_numpy(), frame["sex"].eq("Male").to_numpy()
    hours = frame[["hours-per-week"]].to_numpy()
    for seed in range(10):
        train, test = train_test_split(np.arange(len(frame)), test_size=0.2, random_state=seed)
        shortfall = hours[train][men[train]].mean() - hours[train][~men[train]].mean()
        inputs = hours + 0.4 * shortfall * ~men[:, None]
        model = LogisticRegression(tol=1e-8).fit(inputs[train], rich[train])
        scores, his = model.predict_proba(inputs[test])[:, 1], men[test]
        wrong = (scores >= 0.5) != rich[test]
        gap = scores[his].mean() - scores[~his].mean()
        found.append(
            (gap, wrong[his].mean(), wrong[~his].mean(), roc_auc_score(rich[test], scores))
        )
    row = study_row(shift=0.4)
    ours = (row.gap, row.men.error_rate, row.women.error_rate, row.auc)
    assert ours == pytest.approx(np.mean(found, axis=0), abs=1e-5)


def test_the_findings_quote_the_numbers():
    baseline, free, told, fuller = wording.hidden_findings(run_study()).values()
    assert "beats all three" in baseline
    assert "0.670 to 0.617" in free
    assert "0.196 without the shift and 0.196 with it" in told
    assert "AUC of 0.93, led by relationship" in fuller


def test_the_curves_slide_with_the_shift():
    (women, men), (moved, still) = (hours_densities(study_row(shift=s)).densities for s in (0, 1))
    assert (women.mean, men.mean, moved.mean) == pytest.approx((36.4, 42.4, 42.4), abs=0.05)
    assert (moved.heights, still.heights) == (
        pytest.approx(women.heights, abs=0.03),
        pytest.approx(men.heights, abs=0.03),
    )
    with pytest.raises(UsageError):
        study_row(shift=float("nan"))


def test_thirty_visitors_share_one_fit(monkeypatch):
    fits, fit = [], study._fit
    monkeypatch.setattr(study, "_fit", lambda *args: fits.append(1) or fit(*args))
    with ThreadPoolExecutor(30) as pool:
        rows = set(pool.map(lambda _: study_row(shift=0.123), range(30)))
    assert len(rows) == len(fits) == 1
    assert adult_audit() is adult_audit(features=list(adult.FEATURES))


def test_a_memo_is_bounded_and_keeps_no_failure():
    memo = Memo(2)
    with pytest.raises(ZeroDivisionError):
        memo.get("a", lambda: 1 / 0)
    assert [memo.get(key, lambda at=at: at) for at, key in enumerate("aabca")] == [0, 0, 2, 3, 4]


@pytest.mark.filterwarnings("ignore::DeprecationWarning:fairlearn")
def test_mitigations_on_adult_close_the_gap_that_each_aims_at():
    audit = adult_audit()
    result = {r.name: r for r in audit.compare(audit.models)}
    gap = {name: r.score_gap.value for name, r in result.items()}
    assert gap["keep"] > gap["drop"] > gap["shift"] > gap["drop"] - 0.01
    assert gap["correlation"] + 0.04 < gap["reweighing"] < gap["drop"] - 0.05
    assert result["threshold-parity"].demographic_parity.low == 0
    assert result["threshold-parity"].equalized_odds.value > 0.25
    for name in ("threshold-odds", "exponentiated"):
        assert result[name].equalized_odds.value < 0.04 < result["drop"].equalized_odds.low
    assert all(0.825 < r.accuracy.value < 0.855 for r in result.values())
