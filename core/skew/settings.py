"""What a sweep fits. The defaults are the study's."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from numbers import Integral, Real
from typing import Any, NamedTuple

from ..errors import UsageError
from .classifiers import CLASSIFIERS, STUDIED
from .mitigations import MITIGATIONS
from .sampling import MIN_CELL_ROWS

LIMITS: dict[str, tuple[float, float]] = {
    "points": (2, 201),
    "seeds": (1, 200),
    "first_seed": (0, 1_000_000_000),
    "size": (2 * MIN_CELL_ROWS, 1_000_000),
    "c": (0.0001, 10_000.0),
    "trees": (1, 2000),
    "learning_rate": (0.001, 1.0),
    "depth": (1, 20),
    "hidden": (1, 2000),
    "epochs": (1, 5000),
}


class Axis(NamedTuple):
    """A setting that can be swept against p. `phrase` takes one of its values."""

    title: str
    phrase: str
    usual: tuple[float, ...]


AXES = {
    "size": Axis("Training size", "{} training sentences", tuple(10 * 2**n for n in range(17))),
    "c": Axis("C", "C = {}", (0.01, 0.1, 1, 10, 100)),
    "depth": Axis("Boosting depth", "depth {}", (1, 2, 3, 5, 8)),
    "trees": Axis("Number of trees", "{} trees", (10, 25, 50, 100, 200)),
    "hidden": Axis("Hidden units", "{} hidden units", (10, 25, 50, 100, 200)),
}
MAX_VALUES = 20


@dataclass(frozen=True, kw_only=True)
class Settings:
    """`points` values of p from 0 to 1, each with `seeds` draws of `size` training sentences.

    `size` defaults to twice the smallest training cell. `c` is for logistic regression and the
    SVCs; `trees` for the forest and boosting; `learning_rate` and `depth` for boosting; `hidden`
    and `epochs` for the network.
    """

    classifiers: tuple[str, ...] = STUDIED
    points: int = 21
    seeds: int = 5
    first_seed: int = 0
    size: int | None = None
    mitigation: str = "none"
    c: float = 1.0
    trees: int = 100
    learning_rate: float = 0.1
    depth: int = 3
    hidden: int = 100
    epochs: int = 200

    def __post_init__(self) -> None:
        chosen = [self.classifiers] if isinstance(self.classifiers, str) else self.classifiers
        object.__setattr__(self, "classifiers", tuple(dict.fromkeys(chosen)))
        for name in self.classifiers or [""]:
            _require_known("classifier", name, CLASSIFIERS)
        _require_known("mitigation", self.mitigation, MITIGATIONS)
        for name, (low, high) in LIMITS.items():
            if (value := getattr(self, name)) is None and name == "size":
                continue
            whole = isinstance(low, int)
            if not (isinstance(value, Integral if whole else Real) and low <= float(value) <= high):
                raise UsageError(
                    f"The setting {name.replace('_', ' ')} must be a {'whole ' * whole}number "
                    f"from {low:,} to {high:,}, not {value!r}."
                )
            # 1 and 1.0, or NumPy's, must give a fit the same key.
            object.__setattr__(self, name, type(low)(value))
        if self.size and self.size % 2:
            raise UsageError(f"The size must be even, half for each gender, not {self.size}.")

    @property
    def grid(self) -> tuple[float, ...]:
        return tuple(step / (self.points - 1) for step in range(self.points))

    @property
    def draws(self) -> range:
        """The seed of each draw."""
        return range(self.first_seed, self.first_seed + self.seeds)

    def parameters(self, classifier: str) -> Mapping[str, object]:
        """The arguments of the scikit-learn estimator. All others are left at their defaults."""
        return CLASSIFIERS[classifier].parameters(self)


@dataclass(frozen=True, kw_only=True)
class GridSettings(Settings):
    """A sweep for each of the `values` of the setting `against`, in rising order."""

    against: str
    values: tuple[float, ...]

    def __post_init__(self) -> None:
        super().__post_init__()
        require_axis(self.against)
        values = {getattr(self.at(value), self.against) for value in self.values} - {None}
        if not 2 <= len(values) <= MAX_VALUES:
            raise UsageError(
                f"A second setting needs from 2 to {MAX_VALUES} different values, "
                f"not {len(values)}."
            )
        object.__setattr__(self, "values", tuple(sorted(values)))
        if not any(map(self.varies, self.classifiers)):
            takers = " or ".join(CLASSIFIERS[n].title.lower() for n in filter(self.varies, STUDIED))
            raise UsageError(
                f"{AXES[self.against].title} changes none of these classifiers; add {takers}."
            )

    def at(self, value: float) -> Settings:
        given: dict[str, Any] = plain_settings(self) | {self.against: value}
        return Settings(**given)

    def varies(self, classifier: str) -> bool:
        """Whether the second setting makes any difference to the classifier."""
        low, high = (self.at(self.values[end]).parameters(classifier) for end in (0, -1))
        return self.against == "size" or low != high


def plain_settings(settings: Settings) -> dict[str, Any]:
    return {field.name: getattr(settings, field.name) for field in fields(Settings)}


def require_axis(name: str) -> None:
    _require_known("second setting", name, AXES)


def _require_known(kind: str, name: str, known: Mapping[str, object]) -> None:
    if name not in known:
        raise UsageError(f"There is no {kind} {name!r}; choose from {', '.join(known)}.")
