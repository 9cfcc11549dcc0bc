"""Choosing an embedder, and agreeing before any text is sent to a remote one."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from uuid import uuid4

import streamlit as st

from core.embeddings import Embedder, Vectors, get_embedder, offered_embedders, unembedded
from core.errors import ServiceError
from core.models import SPACY_LARGE, download_size
from core.progress import Progress
from core.report import counted

from .feedback import SendError, escaped
from .state import in_session, in_url

_SECRET = "visitors-api-key"
_PRESSED = "pressed-send-button"


@dataclass(frozen=True)
class _Remote:
    """A remote embedder that has a Stop button while it works, and uses the latest API key."""

    name: str
    key: str
    recipient: str

    def encode(self, texts: Sequence[str], progress: Progress) -> Iterator[Vectors]:
        embedder = get_embedder(self.name, api_key=st.session_state.get(_SECRET))
        slot = st.empty()
        # Any press ends this run, at its next report of progress.
        slot.button("Stop", key=f"stop-{uuid4()}")
        try:
            yield from embedder.encode(texts, progress)
        except ServiceError as error:
            raise SendError(str(error), st.session_state[_PRESSED]) from None
        finally:
            slot.empty()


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
    embedders = [get_embedder(name) for name in names]
    if any(embedder.recipient for embedder in embedders):
        st.text_input(
            "API key",
            type="password",
            autocomplete="off",
            placeholder="The server has one" if os.environ.get("OPENAI_API_KEY") else None,
            help="It is kept in memory for this visit only.",
            on_change=lambda: st.session_state.update({_SECRET: st.session_state[key]}),
            **in_session(key),
        )
    return [_Remote(e.name, e.key, e.recipient) if e.recipient else e for e in embedders]


def may_send(embedder: Embedder, texts: Sequence[str], *, key: str, cache: bool) -> bool:
    """Whether these texts may be embedded. If some would leave this machine, say how much, and ask.

    `cache` is what `embed` will be given. A press of the button holds for that run alone, so keep
    the result: nothing is sent again, after a failure either, without another press.
    """
    if embedder.recipient is None or not (wanted := unembedded(texts, embedder, cache=cache)):
        return True
    button = f"send-{key}"
    if st.session_state.get(button):
        st.session_state[_PRESSED] = button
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
        st.button(f"Send {amount}", type="primary", key=button)
    return False
