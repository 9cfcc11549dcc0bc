"""Choosing an embedder, and agreeing before any text is sent to a remote one."""

import os
from collections.abc import Sequence

import streamlit as st

from core.embeddings import Embedder, get_embedder, offered_embedders, unembedded
from core.models import SPACY_LARGE, download_size
from core.report import counted

from .feedback import escaped
from .state import in_session, in_url

_SECRET = "visitors-api-key"


def choose_embedder(*, disabled: bool = False) -> Embedder:
    """The choice is kept in the URL, and only names that the operator offers are taken from it."""
    name = st.selectbox(
        "Embedder",
        offered_embedders(),
        help=f"minilm runs here. spacy is word vectors, a {download_size(SPACY_LARGE)} download. "
        "The text-embedding models are OpenAI's, and need a key.",
        disabled=disabled,
        **in_url("embedder"),
    )
    [embedder] = with_api_key([name])
    return embedder


def api_key() -> str | None:
    """Ask for the key that this visit's remote models share."""
    with_api_key(["openai"])
    return st.session_state.get(_SECRET)


def with_api_key(names: Sequence[str], *, key: str = "api-key") -> list[Embedder]:
    """The embedders, after asking for an API key if one of them is remote."""
    if any(get_embedder(name).recipient for name in names):
        st.text_input(
            "API key",
            type="password",
            autocomplete="off",
            placeholder="The server has one" if os.environ.get("OPENAI_API_KEY") else None,
            help="It is kept in memory for this visit only.",
            on_change=lambda: st.session_state.update({_SECRET: st.session_state[key]}),
            **in_session(key),
        )
    return [get_embedder(name, api_key=st.session_state.get(_SECRET)) for name in names]


def may_send(embedder: Embedder, texts: Sequence[str], *, key: str, cache: bool) -> bool:
    """Whether these texts may be embedded. If some would leave this machine, say how much, and ask.

    `cache` is what `embed` will be given. A press of the button holds for that run alone, so keep
    the result: nothing is sent again, after a failure either, without another press.
    """
    if embedder.recipient is None or not (wanted := unembedded(texts, embedder, cache=cache)):
        return True
    if st.session_state.get(f"send-{key}"):
        return True
    characters = sum(map(len, wanted))
    amount = counted(len(wanted), "text")
    with st.container(border=True):
        st.markdown(
            escaped(
                f"This will send {amount} ({characters:,} characters, about "
                f"{max(1, characters // 4):,} tokens) to {embedder.recipient}, which may charge "
                "for them."
            )
        )
        st.button(f"Send {amount}", type="primary", key=f"send-{key}")
    return False
