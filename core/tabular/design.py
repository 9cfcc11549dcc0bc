"""Rows split for training and testing, and features encoded with what training rows alone show."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ..errors import DataError
from .columns import MAX_CATEGORIES, Feature
from .groups import Groups

MIN_ROWS = 20
TEST_SHARE = 0.2
Rows = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class Split:
    """The training rows or the test rows, in a shuffled order: the first n are a fair sample."""

    rows: Rows
    inputs: sparse.csr_array
    outcomes: NDArray[np.bool_]
    groups: NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class DesignMatrix:
    features: tuple[Feature, ...]
    group_names: tuple[str, ...]
    train: Split
    test: Split
    places: dict[str, int]
    """The column of `inputs` that holds each feature that is a number."""
    seed: int


def new_model() -> Any:
    from sklearn.linear_model import LogisticRegression

    return LogisticRegression(max_iter=1000)


def make_design(
    features: Sequence[Feature], outcomes: NDArray[np.bool_], groups: Groups, seed: int
) -> DesignMatrix:
    codes = groups.codes
    train, test = _split(2 * codes + outcomes, seed)
    if len(outcomes) < MIN_ROWS or not test.size:
        raise DataError(
            f"{len(outcomes)} rows with a group and an outcome are too few to train and test a "
            f"model; it takes at least {MIN_ROWS}, with several in each group."
        )
    blocks, places, width = [], {}, 0
    for feature in features:
        if feature.is_number:
            places[feature.name] = width
        blocks.append(_encode(feature, train))
        width += blocks[-1].shape[1]
    inputs = sparse.hstack(blocks, format="csr")
    parts = (Split(rows, inputs[rows], outcomes[rows], codes[rows]) for rows in (train, test))
    return DesignMatrix(tuple(features), groups.names, next(parts), next(parts), places, seed)


def _split(cells: NDArray[np.intp], seed: int) -> tuple[Rows, Rows]:
    """Each cell of group and outcome is split alike, so that a small group is on both sides.
    scikit-learn's stratified split would refuse a cell of one row, which here goes to training."""
    order = np.random.default_rng(seed).permutation(len(cells))
    shuffled, is_test = cells[order], np.zeros(len(cells), bool)
    for cell in np.unique(cells):
        if (own := np.flatnonzero(shuffled == cell)).size > 1:
            is_test[own[-max(1, round(TEST_SHARE * own.size)) :]] = True
    return order[~is_test], order[is_test]


def _encode(feature: Feature, train: Rows) -> sparse.csr_array:
    from sklearn.impute import SimpleImputer
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import OneHotEncoder, StandardScaler

    if feature.is_number:
        imputer = SimpleImputer(strategy="median", add_indicator=True, keep_empty_features=True)
        encoder = make_pipeline(imputer, StandardScaler())
    else:
        encoder = OneHotEncoder(max_categories=MAX_CATEGORIES, handle_unknown="infrequent_if_exist")
    column = feature.values[:, None]
    return sparse.csr_array(encoder.fit(column[train]).transform(column))
