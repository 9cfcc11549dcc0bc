"""The UCI Adult file (Becker and Kohavi 1996, CC BY 4.0), and the audit of it."""

import gzip
import hashlib
import io
import zlib
from collections.abc import Sequence
from functools import cache
from typing import Any

import pandas as pd

from ..cache import Memo
from ..errors import DataError
from ..resources import DATA
from ..tables import Table
from .audit import Audit

FILE = DATA / "adult" / "adult.data.gz"
SHA256 = "5b00264637dbfec36bdeaab5676b0b309ff9eb788d63554ca0a249491c86603d"
COLUMNS = (
    *("age", "workclass", "fnlwgt", "education", "education-num", "marital-status", "occupation"),
    *("relationship", "race", "sex", "capital-gain", "capital-loss", "hours-per-week"),
    *("native-country", "income"),
)
LABEL, POSITIVE, GROUP, RACE, HOURS = "income", ">50K", "sex", "race", "hours-per-week"
# fnlwgt is the survey's sampling weight, and no fact about a person.
OFFERED = tuple(name for name in COLUMNS if name not in (LABEL, GROUP, "fnlwgt"))
FEATURES = tuple(name for name in OFFERED if name != RACE)

_audits = Memo(8)


@cache
def adult_table() -> Table:
    try:
        data = gzip.decompress(FILE.read_bytes())
    except (OSError, EOFError, zlib.error):
        data = b""
    if hashlib.sha256(data).hexdigest() != SHA256:
        raise DataError("The built-in Adult file is missing or damaged; install Slantwise again.")
    return Table("Adult", pd.read_csv(io.BytesIO(data), names=COLUMNS, skipinitialspace=True))


def adult_audit(*, features: Sequence[str] = FEATURES, seed: int = 0) -> Audit:
    """High income by sex. Callers with the same settings share one audit, and so its fits."""

    def audit() -> Audit:
        shift = [HOURS] if HOURS in map(adult_table().find, features) else []
        question: dict[str, Any] = {"label": LABEL, "positive": POSITIVE, "group": GROUP}
        return Audit(adult_table(), **question, features=features, shift=shift, seed=seed)

    return _audits.get((tuple(features), seed), audit)
