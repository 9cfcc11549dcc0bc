"""The tab that sets several embedders' intervals side by side."""

from functools import partial

import streamlit as st

from core.alignment import Interval, interval_under, stored_intervals
from core.alignment.present import wording
from core.alignment.present.export import published_figures
from core.alignment.present.figures import intervals_figure
from core.embeddings import Embedder, offered_embedders
from core.models import SPACY_LARGE, download_size
from core.progress import Progress

from ..embedder import may_send, with_api_key
from ..exhibits import show_figure
from ..feedback import errors_shown
from ..state import in_url
from .session import AlignmentSession


def show(session: AlignmentSession) -> None:
    corpus = session.data.corpus
    own = Interval.of(str(session.settings["embedder"]), session.experiment().result())
    names = st.multiselect(
        "Do other embedders agree? Add some to measure now.",
        offered_embedders(),
        placeholder="Choose embedders",
        help=f"spacy is a {download_size(SPACY_LARGE)} download. "
        "Stored results use seed 0 and 1,000 resamples.",
        **in_url("compare"),
    )
    intervals = {i.name: i for i in (own, *stored_intervals(corpus))} | {own.name: own}
    with st.container():
        for embedder in with_api_key(names, key="compare-api-key"):
            name = ("interval", embedder.key)
            if embedder.name != own.name and (
                session.has(name) or may_send(embedder, corpus.texts, key=embedder.name, cache=True)
            ):
                with errors_shown(stop=False):
                    measure = partial(_measure, session, embedder)
                    intervals[embedder.name] = session.keep(name, measure, private=True)

    rows, study = list(intervals.values()), published_figures()
    figure = intervals_figure(rows, (study["embedder"], study["figures"]["cosine"]))
    show_figure(figure, wording.comparison(rows), key="embedders", settings=session.settings)
    session.offer(session.report(embedders=rows))


def _measure(session: AlignmentSession, embedder: Embedder, progress: Progress) -> Interval:
    return interval_under(session.data.corpus, embedder, **session.draws, progress=progress)
