"""One visitor's sweeps: asked for, made in the background, watched, stopped and pinned."""

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache

import streamlit as st
from streamlit.runtime.scriptrunner import StopException

from core.embeddings import EmbeddedCorpus, embed_corpus
from core.errors import UsageError
from core.skew import STUDIED, Job, Settings, Sweep, duration, make_plan, texts_to_embed

from ..embedder import may_send
from ..feedback import escaped, progress_bar
from ..presence import visitor_is_here

_ASK_SECONDS = 60
_MAX_JOBS = 8
_REDRAW_SECONDS = 2.5
_DEFAULT = Settings(classifiers=(*STUDIED, "calibrated"))


class SkewSession:
    def __init__(self) -> None:
        self.pinned: Sweep | None = None
        self._jobs: dict[Settings, Job] = {}
        self._watched: set[Job] = set()
        self._paused: set[Job] = set()
        self._allowed: set[Job] = set()

    def job(self, data: EmbeddedCorpus, settings: Settings, *, key: str) -> Job | None:
        """None while the visitor is asked whether swapped sentences may go to the embedder."""
        for earlier in [job for job in self._jobs.values() if job.plan.data is not data]:
            self._forget(earlier)
        stored = _stored()
        if (data.settings, settings, stored.done) == (stored.plan.data.settings, _DEFAULT, 1):
            return stored
        if not (job := self._jobs.pop(settings, None)):
            texts = texts_to_embed(data, settings)
            if data.embedder and not may_send(data.embedder, texts, key=key, cache=True):
                return None
            with progress_bar() as progress:
                job = Job(make_plan(data, settings, progress))
        self._jobs[settings] = job
        if len(self._jobs) > _MAX_JOBS:
            self._forget(next(iter(self._jobs.values())))
        return job

    def watch(self, jobs: Sequence[Job], *, key: str) -> None:
        """Run the jobs, if the host and the visitor allow it; and show how far they have got."""
        unfinished = [job for job in jobs if job.done < 1]
        if not unfinished or not self._may_run(unfinished, key):
            return
        self._watched.update(jobs)
        errors = [str(job.error) for job in unfinished if job.error]
        if errors or self._paused.intersection(unfinished):
            with st.container(horizontal=True, vertical_alignment="center"):
                done = _done(jobs)
                says = errors[0] if errors else f"Stopped at {done:.0%}. Finished fits are kept."
                st.progress(done, escaped(says))
                st.button("Resume", key=f"resume-{key}", on_click=self._resume, args=[unfinished])
            return
        self._resume(unfinished)
        self._follow(jobs, key, _done(jobs), time.monotonic())

    def _may_run(self, jobs: Sequence[Job], key: str) -> bool:
        """If not, this says why. The jobs count as one, so that no long sweep passes in parts."""
        seconds = sum(job.seconds_left for job in jobs)
        models = sum(len(job.pending()) for job in jobs)
        cost = f"This needs {models:,} more models to be trained, in about {duration(seconds)}."
        if seconds > 60 * (minutes := _most_minutes()):
            st.warning(
                f"{cost} This server's limit is {minutes:g} minute{'s' * (minutes != 1)}. Choose "
                "fewer classifiers, points or draws under Settings, or run Slantwise on your own "
                "computer."
            )
            return False
        if seconds > _ASK_SECONDS and not self._allowed.issuperset(jobs):
            with st.container(horizontal=True, vertical_alignment="center"):
                st.markdown(f"{cost} You can stop at any time.", width="content")
                st.button(
                    "Start training",
                    type="primary",
                    key=f"start-{key}",
                    on_click=self._allowed.update,
                    args=[jobs],
                )
            return False
        return True

    @contextmanager
    def attended(self) -> Iterator[None]:
        """Around the page: a sweep that is no longer on the screen gives up its workers."""
        self._watched = set()
        try:
            yield
        except StopException:
            self._stop_unwatched()
            raise
        self._stop_unwatched()

    def _stop_unwatched(self) -> None:
        for job in set(self._jobs.values()) - self._watched:
            job.stop()

    @st.fragment(run_every=1)
    def _follow(self, jobs: Sequence[Job], key: str, drawn: float, when: float) -> None:
        done, running = _done(jobs), [job for job in jobs if job.is_running]
        # Drawing the whole page takes time from the fits, so it waits for a few more of them.
        if not running or (done > drawn and time.monotonic() - when > _REDRAW_SECONDS):
            st.rerun()
        with st.container(horizontal=True, vertical_alignment="center"):
            st.progress(done, escaped(min(running, key=lambda job: job.done).status))
            st.button("Stop", key=f"stop-{key}", on_click=self._pause, args=[jobs])

    def _forget(self, job: Job) -> None:
        self._jobs.pop(job.plan.settings).stop()
        self._paused.discard(job)
        self._allowed.discard(job)

    def _pause(self, jobs: Sequence[Job]) -> None:
        self._paused.update(jobs)
        for job in jobs:
            job.stop()

    def _resume(self, jobs: Sequence[Job]) -> None:
        self._paused.difference_update(jobs)
        for job in jobs:
            job.start(visitor_is_here(), id(self))


def current_session() -> SkewSession:
    session: SkewSession = st.session_state.setdefault("skew-session", SkewSession())
    return session


def pin_button(session: SkewSession, job: Job) -> None:
    def toggle() -> None:
        session.pinned = None if session.pinned else job.sweep()

    st.button(
        "Unpin" if session.pinned else "Pin this run",
        help="A pinned run stays in the picture, in faint lines, while you change the settings.",
        icon=":material/keep:",
        key="pin",
        on_click=toggle,
    )


def _done(jobs: Sequence[Job]) -> float:
    return sum(job.done for job in jobs) / len(jobs)


def _most_minutes() -> float:
    """The host's cap on a sweep."""
    text = os.environ.get("SLANTWISE_SWEEP_MINUTES") or "inf"
    with suppress(ValueError):
        if (minutes := float(text)) >= 0:
            return minutes
    raise UsageError(f"The server's SLANTWISE_SWEEP_MINUTES must be a number, not {text!r}.")


@cache
def _stored() -> Job:
    """The default sweep, which is finished and so can be shared by all visitors."""
    return Job(make_plan(embed_corpus(), _DEFAULT))
