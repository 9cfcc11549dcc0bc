"""Decisions in the browser's own storage, so that they outlast the visit."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from uuid import uuid4

import streamlit as st

from core.errors import SlantwiseError
from core.prose import SAMPLE_NAME, Kept, Manuscripts, read_decisions
from core.report import counted

from ..feedback import literal
from .controls import chosen_settings

_JS = "\n".join((Path(__file__).parent / f).read_text("utf-8") for f in ("shelf.js", "storage.js"))
_WIDGET = "writing-storage"
_SERVER = uuid4().hex
_NAMES_SHOWN = 3
_CAUSES = {
    "reload": "The page was loaded afresh",
    "expiry": "The connection was lost for too long",
    "restart": "The server was restarted",
}
_WHAT = (
    "It stores file names, flagged words, your replacements and the names of characters that you "
    "corrected, and not the rest of the text."
)


@dataclass
class BrowserStorage:
    """`lost` is why, and which, manuscript was closed when this visit took another's place."""

    visit: str = field(default_factory=lambda: uuid4().hex)
    is_greeted: bool = False
    is_keeping: bool = True
    is_failing: bool = False
    forgotten: int = 0
    lost: tuple[str, str] | None = None


def browser_storage() -> BrowserStorage:
    storage: BrowserStorage = st.session_state.setdefault("browser-storage", BrowserStorage())
    return storage


def keep_in_browser(manuscripts: Manuscripts) -> None:
    """Call before the reader, which lets go of a move as soon as it hears that it was made."""
    storage, settings = browser_storage(), chosen_settings()

    def greet() -> None:
        if (said := st.session_state[_WIDGET].get("greeting")) and not storage.is_greeted:
            storage.is_greeted = True
            if said["manuscript"]:
                storage.lost = _CAUSES[said["cause"]], str(said["manuscript"])
            manuscripts.recall(_kept(said["records"]))

    def hear() -> None:
        if report := st.session_state[_WIDGET].get("report"):
            storage.is_failing = report["isFailing"]

    records = [
        {
            "key": history.key,
            "name": history.name,
            "file": history.file(settings) if history.decisions.count else None,
            "resumed": history.resumed,
        }
        for history in manuscripts.own
        if storage.is_keeping
    ]
    name = manuscripts.current.name
    data = {
        "visit": storage.visit,
        "server": _SERVER,
        "isGreeted": storage.is_greeted,
        "isKeeping": storage.is_keeping,
        "isFailing": storage.is_failing,
        "forgotten": storage.forgotten,
        "manuscript": name if storage.is_keeping and name != SAMPLE_NAME else None,
        "unsaved": manuscripts.has_unsaved,
        "records": records,
    }
    st.html(f"<style>.st-key-{_WIDGET} {{ display: none }}</style>")
    component = st.components.v2.component("slantwise_storage", js=_JS)
    component(key=_WIDGET, data=data, on_greeting_change=greet, on_report_change=hear)


def _kept(records: list[Any]) -> Iterator[Kept]:
    """A record that cannot be read stays in the browser, for the release that wrote it."""
    for record in records:
        with suppress(SlantwiseError, KeyError, TypeError):
            yield Kept(record["key"], str(record["name"]), read_decisions(record["file"]))


def storage_notices(manuscripts: Manuscripts) -> None:
    """What became of the last visit's work, until the writer opens a manuscript again."""
    storage = browser_storage()
    if storage.is_failing:
        st.warning(
            "This browser's storage is full or switched off, so a reload would lose your "
            "decisions. Save them under **Decisions**."
        )
    if manuscripts.current.name != SAMPLE_NAME:
        storage.lost = None
    elif storage.lost or manuscripts.kept:
        said = []
        if storage.lost:
            cause, name = storage.lost
            said.append(f"{cause}, so {literal(name)} is no longer open.")
        if manuscripts.kept:
            said.append(f"This browser kept {_listed(manuscripts.kept)}. {_WHAT}")
            said.append("Open the same manuscript, or a later draft, to get them back.")
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.info(" ".join(said))
            if manuscripts.kept:
                st.button("Forget them", key="storage-forget", on_click=_forget, args=[manuscripts])


def _listed(kept: list[Kept]) -> str:
    counts = {record.name: record.decisions.count for record in reversed(kept)}
    names = list(dict.fromkeys(record.name for record in kept))
    told = [f"{counted(counts[name], 'decision')} on {literal(name)}" for name in names]
    more = len(told) - _NAMES_SHOWN
    return ", ".join(told[:_NAMES_SHOWN]) + f", and those on {more} more" * (more > 0)


def storage_controls(manuscripts: Manuscripts) -> None:
    storage = browser_storage()
    if storage.is_keeping:
        st.caption(f"This browser keeps your decisions too, except on the sample. {_WHAT}")
        label = "Forget them in this browser"
        st.button(label, key="storage-off", on_click=_forget, args=[manuscripts], type="tertiary")
    else:
        st.caption("This browser keeps nothing of this visit.")
        st.button(
            "Keep my decisions in this browser",
            key="storage-on",
            on_click=lambda: setattr(storage, "is_keeping", True),
            type="tertiary",
        )


def _forget(manuscripts: Manuscripts) -> None:
    """A manuscript that is open keeps its decisions, and they are not stored again."""
    storage = browser_storage()
    storage.forgotten += 1
    storage.is_keeping, storage.lost = not manuscripts.own, None
    manuscripts.recall([])
