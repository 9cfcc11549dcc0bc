"""What a writer has corrected in the cast. It goes by names, so it outlasts a new draft."""

from __future__ import annotations

from dataclasses import asdict, dataclass, replace
from typing import Any, Literal, get_args

Gender = Literal["female", "male", "nonbinary"]
Action = Literal["merge", "rename", "remove", "gender"]


@dataclass(frozen=True, slots=True)
class CastEdit:
    """`value` is the character to merge into, the new name, or the gender."""

    action: Action
    name: str
    value: str | None = None

    def __post_init__(self) -> None:
        if self.action not in get_args(Action) or not _is_name(self.name):
            raise ValueError("A correction to the cast needs a known action and a name.")
        if self.action == "gender":
            _check_gender(self.value)
        elif self.action != "remove" and not _is_name(self.value):
            raise ValueError(f"To {self.action} {self.name}, give a second name.")


@dataclass(frozen=True, slots=True)
class CastCorrections:
    """Edits, which apply in order, and the gender of a first-person narrator.

    >>> corrections = CastCorrections().merge("Kitty", into="Catherine").set_narrator("male")
    >>> CastCorrections.from_dict(corrections.to_dict()) == corrections
    True
    """

    edits: tuple[CastEdit, ...] = ()
    narrator: Gender | None = None

    def __post_init__(self) -> None:
        _check_gender(self.narrator)

    def __bool__(self) -> bool:
        return bool(self.edits or self.narrator)

    def merge(self, name: str, into: str) -> CastCorrections:
        return self._with(CastEdit("merge", name, into))

    def rename(self, name: str, to: str) -> CastCorrections:
        """A name that another character has merges the two."""
        return self._with(CastEdit("rename", name, to.strip()))

    def remove(self, name: str) -> CastCorrections:
        return self._with(CastEdit("remove", name))

    def set_gender(self, name: str, gender: Gender | None) -> CastCorrections:
        return self._with(CastEdit("gender", name, gender))

    def set_narrator(self, gender: Gender | None) -> CastCorrections:
        return replace(self, narrator=gender)

    def to_dict(self) -> dict[str, Any]:
        """Plain values, ready for JSON."""
        return {"edits": [asdict(edit) for edit in self.edits], "narrator": self.narrator}

    @classmethod
    def from_dict(cls, data: Any) -> CastCorrections:
        """The reverse of `to_dict`. Anything else raises `ValueError`."""
        try:
            edits = (CastEdit(e["action"], e["name"], e.get("value")) for e in data["edits"])
            return cls(tuple(edits), data.get("narrator"))
        except (KeyError, TypeError) as error:
            raise ValueError("These are not corrections to a cast.") from error

    def _with(self, edit: CastEdit) -> CastCorrections:
        return replace(self, edits=(*self.edits, edit))


def _is_name(value: object) -> bool:
    return isinstance(value, str) and bool(value.strip())


def _check_gender(value: object) -> None:
    if value is not None and value not in get_args(Gender):
        raise ValueError("A gender is female, male or nonbinary.")
