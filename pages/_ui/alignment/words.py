"""The WEAT tab."""

import streamlit as st

from core import alignment
from core.alignment import NO_EMBEDDER, OWN_NAMES, WordLists
from core.alignment.present import wording
from core.alignment.present.figures import weat_figure

from ..embedder import may_send
from ..exhibits import show_figure
from ..feedback import escaped, literal
from ..state import in_session, in_url
from ..widgets import choose_one
from .session import AlignmentSession

_OWN = "Your own words"
_TESTS = {
    "Career and family": "career-family",
    "Science and arts": "science-arts",
    "Maths and arts": "maths-arts",
}


def show(session: AlignmentSession) -> None:
    if (embedder := session.data.embedder) is None:
        st.info(NO_EMBEDDER)
        return
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        choice = choose_one(
            "Word lists", [*_TESTS, _OWN], "word-lists", label_visibility="collapsed"
        )
        templates = st.toggle(
            "Put each word in sentences",
            help="Such as “This is about salary.”, which suits a model made for sentences.",
            **in_url("templates"),
        )
    is_own = choice == _OWN
    with st.container():
        lists = _own_lists() if is_own else _TESTS[choice]
        texts = alignment.weat_texts(lists, templates=templates)
        name = ("weat", repr(lists), templates)
        if not (session.has(name) or may_send(embedder, texts, key="weat", cache=not is_own)):
            return
        found = session.keep(
            name,
            lambda p: alignment.weat(
                lists, embedder, templates=templates, seed=session.seed, progress=p
            ),
            private=is_own,
        )
        for note, words in wording.weat_doubts(found).items():
            st.warning(f"{note}: {', '.join(map(literal, words))}")

    settings = session.settings | {"templates": templates}
    listed = {label: ", ".join(words) for label, words in found.lists.items()}
    show_figure(weat_figure(found), wording.weat(found), key="weat", settings=settings | listed)
    about = "This is the Word Embedding Association Test (WEAT)."
    if isinstance(lists, str):
        about += "".join(f" The {label} are {listed[label]}." for label in list(listed)[2:])
        about += (
            " Caliskan and others published an effect size of "
            f"{alignment.published_effect_size(lists)} for another model, GloVe."
        )
    st.caption(escaped(about))
    session.offer(session.report(weat=found, settings=settings))


def _own_lists() -> WordLists:
    """They start as a built-in test, and never go into the URL."""
    examples = alignment.builtin_tests()["maths-arts"].values()
    lists = {}
    for column, name, words in zip(st.columns(4), OWN_NAMES, examples, strict=True):
        typed = column.text_area(
            name.removeprefix("the ").capitalize(),
            ", ".join(words),
            height=90,
            max_chars=5000,
            **in_session(f"weat-{name}"),
        )
        lists[name] = alignment.split_words(typed)
    return lists
