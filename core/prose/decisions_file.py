"""The decisions file: JSON with one finding a line, so that a change makes a small diff."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import asdict
from typing import Any

from ..decoding import decoded
from ..errors import DecisionsError, UsageError
from .decisions import Decisions
from .fingerprints import Fingerprint
from .portrait.corrections import CastCorrections, CastEdit
from .settings import Settings

FORMAT = "slantwise-decisions"
VERSION = 2
"""It adds `cast`. A file without that is written as version 1, which older releases read."""
MAX_BYTES = 20 * 2**20

Check = Callable[[Any], object]


def write_decisions(decisions: Decisions) -> str:
    """The text of a decisions file."""
    head = {
        "format": FORMAT,
        "version": VERSION if decisions.cast else 1,
        "settings": asdict(decisions.settings),
        "ignored_terms": decisions.ignored_terms,
        "ignored_rules": decisions.ignored_rules,
        "manuscript": " ".join(decisions.manuscript),
    }
    lines = "".join(f'  "{key}": {_json(value)},\n' for key, value in head.items())
    lines += _cast_lines(decisions.cast) if decisions.cast else ""
    methods = ",".join(
        f'\n    "{method}": [' + ",".join(f"\n      {_line(t)}" for t in seen) + "\n    ]"
        for method, seen in decisions.seen.items()
    )
    return f'{{\n{lines}  "findings": {{{methods}\n  }}\n}}\n'


def _cast_lines(cast: CastCorrections) -> str:
    edits = ",".join(f"\n    {_json(asdict(edit))}" for edit in cast.edits)
    return f'  "cast": {{"narrator": {_json(cast.narrator)}, "edits": [{edits}\n  ]}},\n'


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _line(found: Fingerprint) -> str:
    fields = {**asdict(found), "near": " ".join(found.near), "absent": found.absent or None}
    return _json({key: fields[key] for key in _FINDING if fields[key] is not None})


def _text(pattern: str = r"[^\x00-\x1f\ud800-\udfff\ufffe\uffff]*") -> Check:
    return lambda value: isinstance(value, str) and re.fullmatch(pattern, value)


def _of(*kinds: type) -> Check:
    return lambda value: type(value) in kinds


def _list(check: Check) -> Check:
    return lambda value: isinstance(value, list) and all(map(check, value))


_FILE = {
    "format": _text(),
    "version": lambda value: value in (1, VERSION) and value is not True,
    "settings": _of(dict),
    "ignored_terms": _list(_text()),
    "ignored_rules": _list(_text()),
    "manuscript": _text("(?:[0-9a-f]{8} ?)*"),
    "cast": _of(dict),
    "findings": _of(dict),
}
_CAST: dict[str, Check] = {
    "narrator": lambda value: value in (None, "female", "male", "nonbinary"),
    "edits": _list(_of(dict)),
}
_EDIT: dict[str, Check] = {
    "action": _text(),
    "name": _text(),
    "value": lambda value: value is None or _text()(value),
}
_SETTINGS = {
    "method": _text(),
    "sensitivity": _text(),
    "disabled": _list(_text()),
    "threshold": _of(int, float),
    "dialogue": _of(bool),
}
_FINDING = {
    "decision": _text("accepted|dismissed"),
    "words": _text(),
    "replacement": _text(),
    "rule": _text(),
    "absent": _of(bool),
    "sentence": _text("[0-9a-f]{12}"),
    "span": lambda value: _list(_of(int))(value) and len(value) == 2,
    "near": _text("[0-9a-f]{4} [0-9a-f]{4} [0-9a-f]{4}"),
}


def read_decisions(content: bytes | str) -> Decisions:
    """Read all of a decisions file, or raise `DecisionsError` and use none of it."""
    if len(content) > MAX_BYTES:
        raise DecisionsError(f"This is over {MAX_BYTES // 2**20} MB, so it is no decisions file.")
    foreign = DecisionsError("This is not a decisions file; use one saved from the writing page.")
    if (text := content if isinstance(content, str) else decoded(content)) is None:
        raise foreign
    if not text.strip():
        raise _damaged("it is empty")
    try:
        plain = json.loads(text)
    except json.JSONDecodeError as error:
        if FORMAT in text or text.lstrip().startswith("{"):
            raise _damaged(f"its JSON breaks off or is wrong at line {error.lineno}") from error
        raise foreign from error
    except (RecursionError, ValueError) as error:
        raise foreign from error
    if not isinstance(plain, dict) or plain.get("format") != FORMAT:
        raise foreign
    if type(version := plain.get("version")) is int and version > VERSION:
        raise DecisionsError(
            f"This decisions file is version {version}, from a newer Slantwise; this one reads "
            f"up to version {VERSION}, so upgrade it."
        )
    return _decisions(_checked(plain, _FILE, "the file", "version"))


def _decisions(plain: Mapping[str, Any]) -> Decisions:
    chosen = _checked(plain.get("settings", {}), _SETTINGS, "the settings")
    try:
        settings = Settings(**{**chosen, "disabled": tuple(chosen.get("disabled", ()))})
    except UsageError as error:
        raise DecisionsError(f"This decisions file has a setting to mend. {error}") from error
    methods = dict.fromkeys(("editor", "classic"), _list(_of(dict)))
    seen = {
        method: tuple(
            _fingerprint(item, f"{method} finding {n}") for n, item in enumerate(found, 1)
        )
        for method, found in _checked(plain.get("findings", {}), methods, "the findings").items()
    }
    return Decisions(
        settings=settings,
        manuscript=tuple(plain.get("manuscript", "").split()),
        seen=seen,
        cast=_cast(_checked(plain.get("cast", {}), _CAST, "the cast")),
    ).ignore(terms=plain.get("ignored_terms", ()), rules=plain.get("ignored_rules", ()))


def _cast(plain: Mapping[str, Any]) -> CastCorrections:
    edits = []
    for number, edit in enumerate(plain.get("edits", ()), 1):
        where = f"cast edit {number}"
        try:
            edits.append(CastEdit(**_checked(edit, _EDIT, where, "action", "name")))
        except ValueError as error:
            raise _damaged(f"{where} is not valid") from error
    return CastCorrections(tuple(edits), plain.get("narrator"))


def _fingerprint(plain: dict[str, Any], where: str) -> Fingerprint:
    fields = _checked(plain, _FINDING, where, "words", "rule", "sentence", "span", "near")
    fields.update(span=tuple(fields["span"]), near=tuple(fields["near"].split()))
    if fields.get("decision") != "accepted":
        fields.pop("replacement", None)
    return Fingerprint(**fields)


def _checked(
    plain: dict[str, Any], checks: Mapping[str, Check], where: str, *required: str
) -> dict[str, Any]:
    for key, value in plain.items():
        if key not in checks:
            raise _damaged(f"{key[:40]!r} in {where} is unknown")
        if not checks[key](value):
            raise _damaged(f"{key!r} in {where} is not valid")
    for key in required:
        if key not in plain:
            raise _damaged(f"{key!r} is missing from {where}")
    return plain


def _damaged(cause: str) -> DecisionsError:
    return DecisionsError(f"This decisions file is damaged ({cause}); mend it or use another copy.")
