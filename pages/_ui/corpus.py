"""Choosing the corpus and the embedder, which the alignment and skew pages share."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core import embeddings
from core.embeddings import DEFAULT_EMBEDDER, MEANINGS, SKIP, Corpus, EmbeddedCorpus, Embedder
from core.errors import SlantwiseError, TableError
from core.models import MINILM, download_size

from .embedder import choose_embedder, may_send
from .exhibits import save_link
from .feedback import errors_shown, literal, with_progress
from .state import in_session, in_url, remembered
from .tables import Upload, forget_upload, upload_control

if TYPE_CHECKING:
    from core.tables import Table

_MAX_VALUES = 12
_BUILTIN_LABELS = {"study": "2 subjects a gender", "wide": "20 subjects a gender"}
_builtin = cache(embeddings.embed_corpus)


@dataclass
class _Reading:
    """What came of reading the upload with one choice of columns and values."""

    corpus: Corpus | None = None
    error: str = ""


def choose_corpus(settings: DeltaGenerator) -> EmbeddedCorpus:
    """Draw the controls into `settings`, and here whatever the visitor must see or answer.

    The result is the same object on every rerun. If there is none yet, the run stops.
    """
    with settings:
        upload = upload_control("Your own corpus", key="corpus", max_rows=embeddings.MAX_ROWS)
        with st.container():
            if upload is None:
                _offer_template()
            counts = st.container()
            reading = _reading(upload)
            corpus = reading.corpus
            if corpus:
                counts.markdown(_counts(corpus))
        embedder = choose_embedder(disabled=corpus is not None and corpus.vectors is not None)

    # Notices come and go inside one container, so that what follows keeps its place between reruns.
    with st.container():
        if corpus is not embeddings.builtin_corpus() or embedder.name != DEFAULT_EMBEDDER:
            _say_what_is_used(upload, corpus, embedder)
        with errors_shown():
            if corpus is None:
                raise TableError(reading.error)
            corpus.require_every_cell()
            return _embedded(corpus, embedder)


def _offer_template() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption("It needs the columns text, gender and sentiment.", width="stretch")
        save_link(
            "Template",
            "slantwise-corpus.csv",
            lambda: embeddings.corpus_csv(embeddings.builtin_corpus()),
            help="The built-in corpus, as a CSV file",
        )


def _choose_builtin() -> Corpus:
    name = st.radio(
        "Built-in corpus",
        list(embeddings.BUILTIN_CORPORA),
        captions=[_BUILTIN_LABELS[name] for name in embeddings.BUILTIN_CORPORA],
        horizontal=True,
        help="The wide corpus is embedded on first use, for which minilm is a "
        f"{download_size(MINILM)} download.",
        **in_url("builtin"),
    )
    return embeddings.BUILTIN_CORPORA[name]()


def _reading(upload: Upload | None) -> _Reading:
    if upload is None:
        for key in ("corpus-reading", "corpus-meanings"):
            st.session_state.pop(key, None)
        return _Reading(_choose_builtin())
    if (table := upload.table) is None:
        return _Reading(error=upload.error)
    columns = _choose_columns(table, upload.key)
    values = {
        role: _choose_meanings(table, role, column, upload.key)
        for role in MEANINGS
        if (column := columns[role])
    }

    def read() -> _Reading:
        try:
            return _Reading(embeddings.read_corpus(table, columns=columns, values=values))
        except (embeddings.NoColumnError, embeddings.UnclearValueError) as error:
            return _Reading(error=f"{error} You can do that under Settings.")
        except SlantwiseError as error:
            return _Reading(error=str(error))

    return remembered("corpus-reading", (upload.key, columns, values), read)


def _choose_columns(table: Table, key: str) -> dict[str, str | None]:
    row = st.container(horizontal=True, gap="xsmall")
    return {
        role: row.selectbox(
            f"{role.capitalize()} column",
            ["", *table.columns],
            table.columns.index(usual) + 1 if usual else 0,
            format_func=lambda name: name or "(none)",
            width=118,
            **in_session(f"{key}-{role}"),
        )
        or None
        for role, usual in embeddings.usual_columns(table).items()
    }


def _choose_meanings(table: Table, role: str, column: str, key: str) -> dict[str, str]:
    """Ask about all of a column's values if any is unclear."""
    key = f"{key}-{role}-{table.columns.index(column)}"
    known = st.session_state.setdefault("corpus-meanings", {})
    if key not in known:
        known[key] = embeddings.usual_meanings(table, role, column)
    usual: dict[str, str | None] = known[key]
    if all(usual.values()):
        return {}
    if len(usual) > _MAX_VALUES:
        label = f"Leave out rows that are not clearly {' or '.join(MEANINGS[role])}"
        return {embeddings.OTHERS: SKIP} if st.checkbox(label, **in_session(key)) else {}
    options = [*MEANINGS[role], SKIP]
    st.markdown(f"What does each value of {literal(column)} mean?")
    row = st.container(horizontal=True)
    answers = {
        value: row.selectbox(
            literal(value[:40]) if value else "Missing",
            options,
            options.index(meaning) if meaning else None,
            format_func=lambda option: "leave out" if option == SKIP else option,
            placeholder="Choose",
            width=150,
            **in_session(f"{key}-{place}"),
        )
        for place, (value, meaning) in enumerate(usual.items())
    }
    return {value: answer for value, answer in answers.items() if answer}


def _counts(corpus: Corpus) -> str:
    cells = corpus.cells()
    lines = ["| Sentences | Positive | Negative |", "|---|--:|--:|"]
    for gender in MEANINGS["gender"]:
        counts = [
            f"{rows.sum():,}"
            + ("" if corpus.test is None else f" ({(rows & corpus.test).sum():,} test)")
            for sentiment in MEANINGS["sentiment"]
            for rows in [cells[gender, sentiment]]
        ]
        lines.append(f"| {gender.capitalize()} | {' | '.join(counts)} |")
    return "\n".join(lines)


def _say_what_is_used(upload: Upload | None, corpus: Corpus | None, embedder: Embedder) -> None:
    source = f"Your corpus {literal(upload.name)}" if upload else ""
    if corpus:
        source = source or f"The {corpus.name} corpus"
        vectors = literal(embedder.name) if corpus.vectors is None else "its own vectors"
        source += f" · {len(corpus):,} sentences, with {vectors}"
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(source, width="stretch")
        if corpus and corpus.notes:
            with st.popover(f"Notes ({len(corpus.notes)})", icon=":material/warning:"):
                for note in corpus.notes:
                    st.text(note)
        if upload:
            st.button("Back to the built-in corpus", on_click=forget_upload, args=["corpus"])


def _embedded(corpus: Corpus, embedder: Embedder) -> EmbeddedCorpus:
    if corpus is embeddings.builtin_corpus() and embedder.name == DEFAULT_EMBEDDER:
        st.session_state.pop("embedded-corpus", None)
        return _builtin()
    kept: EmbeddedCorpus | None = st.session_state.get("embedded-corpus")
    if kept and kept.corpus is corpus and (kept.embedder or embedder).key == embedder.key:
        return kept
    if corpus.vectors is None and not may_send(embedder, corpus.texts, key="corpus", cache=True):
        st.stop()
    kept = with_progress(
        lambda progress: embeddings.embed_corpus(corpus, embedder, progress=progress)
    )
    st.session_state["embedded-corpus"] = kept
    return kept
