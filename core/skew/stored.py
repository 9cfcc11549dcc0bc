"""What ships beside the default sweep: the fixes and two grids, each with fewer draws."""

from dataclasses import replace
from functools import cache
from typing import TypeVar

from ..embeddings.corpus import EmbeddedCorpus, embed_corpus
from .classifiers import STUDIED
from .grid import grid_settings
from .settings import Settings

AnySettings = TypeVar("AnySettings", bound=Settings)

_FIX_DRAWS = 1
_GRID_DRAWS = {"size": 2, "c": 3}


@cache
def shipped_settings() -> tuple[Settings, ...]:
    data, everything = _builtin(), (*STUDIED, "calibrated")
    return (
        *(
            Settings(classifiers=everything, seeds=_FIX_DRAWS, mitigation=fix)
            for fix in ("reweigh", "augment", "project")
        ),
        *(grid_settings(data, Settings(seeds=n), against) for against, n in _GRID_DRAWS.items()),
    )


def stored_settings(data: EmbeddedCorpus, settings: AnySettings) -> AnySettings | None:
    """The settings with as many draws as ship, if they ask for the default number of draws of
    something that ships."""
    if settings.seeds != Settings().seeds or data.fingerprint != _builtin().fingerprint:
        return None
    for shipped in shipped_settings():
        fewer = replace(settings, seeds=shipped.seeds)
        if set(fewer.classifiers) <= set(shipped.classifiers) and shipped == replace(
            fewer, classifiers=shipped.classifiers
        ):
            return fewer
    return None


_builtin = cache(embed_corpus)
