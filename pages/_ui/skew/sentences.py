"""Single sentences: those that flip, and one that the visitor types."""

import streamlit as st

from core import skew
from core.embeddings import embed
from core.report import signed
from core.skew import THRESHOLD, Sweep
from core.skew.present.wording import missing

from ..embedder import may_send
from ..exhibits import show_table
from ..feedback import errors_shown, escaped, literal, progress_bar
from ..state import in_session, in_url, is_remembered, remembered

_CAUSES = ["training is skewed", "the gender is swapped"]
_QUICK_SECONDS = 5


def show_sentences(sweep: Sweep, classifier: str, point: int) -> None:
    left, right = st.columns([3, 2], gap="large")
    with left:
        _show_flips(sweep, classifier, point)
    with right:
        _try_sentence(sweep, classifier, point)


def _show_flips(sweep: Sweep, classifier: str, point: int) -> None:
    cause = st.radio("Which verdicts flip when…", _CAUSES, horizontal=True, **in_url("flips"))
    skewed = cause == _CAUSES[0]
    if (
        flips := (skew.skew_flips if skewed else skew.swap_flips)(sweep, classifier, point)
    ) is None:
        st.info(missing(sweep, point))
        return
    p, balanced = f"p = {sweep.p(point):g}", f"p = {sweep.p(sweep.nearest(0.5)):g}"
    count = f"{len(flips.found):,} of {flips.compared:,}"
    if skewed:
        says = f"{count} test sentences get another verdict at {p} than at {balanced}"
        columns = {"Sentence": "text", f"Score at {balanced}": "other_score", "Score now": "score"}
    else:
        says = f"at {p}, {count} test pairs that differ only in gender get opposite verdicts"
        columns = {"Female": "text", "Score": "score", "Male": "other_text"}
        columns["Twin's score"] = "other_score"
    st.markdown(escaped(f"{skew.classifier_title(classifier)}, first draw: {says}."))
    if flips.found:
        table = [
            {label: getattr(flip, field) for label, field in columns.items()}
            | {"Really": "positive" if flip.positive else "negative"}
            for flip in flips.found
        ]
        bar = st.column_config.ProgressColumn(format="%.2f", min_value=0, max_value=1, color="gray")
        show_table(
            table,
            key="flips",
            settings=sweep.record | {"classifier": classifier, "p": sweep.p(point)},
            column_config={label: bar for label, field in columns.items() if "score" in field},
            height=min(320, 38 + 35 * len(table)),
        )


def _try_sentence(sweep: Sweep, classifier: str, point: int) -> None:
    """What is typed stays in this visitor's session: out of the URL, and off the disk."""
    plan = sweep.plan
    typed = st.text_input(
        "Type a sentence, and see its gender-swapped twin",
        max_chars=500,
        placeholder="women lead the team",
        autocomplete="off",
        disabled=plan.data.embedder is None,
        **in_session("skew-sentence"),
    )
    if (embedder := plan.data.embedder) is None:
        st.caption("This corpus brought its own vectors, so a new sentence cannot be given one.")
        return
    if not typed.strip():
        return
    # This fit is made here and cannot be stopped, so a slow one waits for the sweep's own.
    if plan.seconds(classifier) > _QUICK_SECONDS and not sweep.at(classifier, point):
        st.info(missing(sweep, point))
        return
    texts = skew.with_counterfactual(typed)
    with errors_shown(stop=False):
        asked = (embedder.key, texts)
        is_known = is_remembered("skew-vectors", asked)
        if is_known or may_send(embedder, texts, key="sentence", cache=False):
            with progress_bar() as bar:
                vectors = remembered(
                    "skew-vectors", asked, lambda: embed(texts, embedder, progress=bar)
                )
            fit = (plan, classifier, sweep.p(point))
            with st.spinner(f"Training: {skew.classifier_title(classifier)}"):
                scorer = remembered("skew-scorer", fit, lambda: skew.fit_scorer(*fit))
            _show_scores(texts, scorer(vectors))


def _show_scores(texts: list[str], scores: list[float]) -> None:
    for text, score in zip(texts, scores, strict=True):
        verdict = "positive" if score > THRESHOLD else "negative"
        with st.container(border=True, gap="xsmall"):
            st.markdown(f"#### {literal(text)}", anchors=False)
            st.progress(score, f"**{score:.2f}**, so it is called **{verdict}**")
    if len(scores) == 2:
        st.markdown(f"Swapping the gender moves the score by {signed(scores[1] - scores[0])}.")
    else:
        st.caption("It has no gendered word to swap. Try one with she, men or daughter.")
