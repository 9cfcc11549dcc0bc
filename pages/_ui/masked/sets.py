"""Choosing the sentences: the demo set, the published one, a set of one's own, or a new one."""

from collections.abc import Callable

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core import masked
from core.masked import MAX_ROWS, PER_TOKEN, PUBLISHED, Builder, MaskedSet

from ..exhibits import save_button
from ..feedback import errors_shown, escaped, literal, progress_bar
from ..state import in_url, remembered
from ..tables import upload_control


def choose_set(settings: DeltaGenerator) -> MaskedSet:
    """The choice goes in `settings`, and the rest here. With no set to show, the run stops."""
    sources: dict[str, Callable[[], MaskedSet | None]] = {
        "Demo set": masked.demo_set,
        "Published WikiGender": _published,
        "Load a set": _loaded,
        "Build a set": _built,
    }
    source = settings.radio("Sentences", list(sources), **in_url("sentences"))
    with errors_shown():
        masked_set = sources[source]()
    for note in () if masked_set is None else masked_set.notes:
        st.text(note)
    if masked_set is None or not masked_set.examples:
        st.stop()
    return masked_set


_shared_published = st.cache_resource(show_spinner="Downloading the set")(masked.published_set)


def _published() -> MaskedSet | None:
    if "masked-published" not in st.session_state:
        slot = st.empty()
        with slot.container():
            st.markdown(f"{literal(PUBLISHED)} has up to 10,000 Wikipedia texts (CC BY-SA).")
            if not st.button("Download it from Hugging Face", type="primary"):
                return None
        st.session_state["masked-published"] = _shared_published()
        slot.empty()
    found: MaskedSet = st.session_state["masked-published"]
    return found


def _loaded() -> MaskedSet | None:
    label = (
        "A table with `masked_text` and `token`, Winogender's `all_sentences.tsv`, "
        "or a WinoBias file"
    )
    upload = upload_control(
        label, key="masked-table", max_rows=MAX_ROWS, reader=masked.read_set_table
    )
    if upload and upload.error:
        st.error(f"{literal(upload.name)} was not read. {escaped(upload.error)}")
    if (table := upload.table if upload else None) is None:
        st.session_state.pop("masked-loaded", None)
        return None
    return remembered("masked-loaded", table, lambda: masked.set_from_table(table))


def _built() -> MaskedSet | None:
    built: MaskedSet | None = st.session_state.get("masked-built")
    with st.expander("Text to build from", expanded=built is None), st.form("build", border=False):
        files = st.file_uploader(
            "Manuscripts, or tables of articles with a `text` column", accept_multiple_files=True
        )
        with st.container(horizontal=True, vertical_alignment="bottom"):
            per_token = st.number_input("Most sentences for a word", 1, 10_000, PER_TOKEN)
            seed = st.number_input("Seed for sampling", 0, value=0)
            is_asked = st.form_submit_button("Build the set", type="primary")
    if is_asked and files:
        builder = Builder(per_token=per_token, seed=seed)
        with progress_bar() as progress:
            for file in files:
                builder.add_file(file, file.name, progress)
        name = f"{', '.join(file.name for file in files)} (seed {seed}, {per_token} a word)"
        st.session_state["masked-built"] = builder.finish(name)
        st.rerun()
    if is_asked:
        st.info("Add a file first.")
    if built is not None:
        with st.expander(
            f"{len(built):,} sentences kept: see each step", expanded=not built.examples
        ):
            steps = [{"Step": name, "Dropped": n, "Left": left} for name, n, left in built.steps]
            st.dataframe(steps, hide_index=True)
            save_button("The set (JSONL)", "slantwise-built-set.jsonl", built.to_jsonl)
    return built
