"""What Slantwise is, and a door for each kind of visitor."""

from typing import NamedTuple

import streamlit as st

from pages._ui.credit import STUDY
from pages._ui.shell import PAGES, require_shell


class Door(NamedTuple):
    """`picture` names a file that `scripts.make_screenshots` takes, and `shows` describes it."""

    picture: str
    shows: str
    what: str
    links: list[tuple[str, str, dict[str, str]]]


DOORS = {
    "For writers": Door(
        "writing",
        "A page of a story, with two sentences highlighted",
        "See the few sentences of your manuscript that deserve another look, with reasons. Revise "
        "them here, and get your own file back with the changes.",
        [
            ("Check your writing", "writing", {}),
            ("See a portrait of the whole book", "writing", {"tab": "Portrait"}),
        ],
    ),
    "For teachers": Door(
        "skew",
        "A slider, and six classifiers' gender gaps growing with it",
        "Experiments for a projector. Each opens on a working example, has one main control, and "
        "lists things to try.",
        [
            ("Teach a classifier to be sexist", "skew", {}),
            ("Guess the word against a model", "masked", {}),
            ("Try a quick fix on income data", "audit", {}),
            ("See Berkeley's admissions gap reverse", "audit", {"data": "Berkeley"}),
            ("Plant a bias, and test for it", "alignment", {}),
        ],
    ),
    "For researchers": Door(
        "swap",
        "A model's scores for his sentences, all above its scores for hers",
        "Bring your own model, table or corpus. Results come with intervals, repeat exactly, and "
        "download with their settings.",
        [
            ("Test your model with swapped pairs", "swap", {}),
            ("Audit decisions, pay or a model's scores", "audit", {"data": "Your table"}),
            ("Compare embedders", "alignment", {"analysis": "Embedders"}),
            ("Sweep a skew, and compare fixes", "skew", {"explore": "Fixes"}),
            ("Probe masked language models", "masked", {"activity": "Score models"}),
        ],
    ),
}

require_shell()

st.title("Slantwise", anchor=False)
st.markdown(
    "**Slantwise finds and explains gender bias in writing, embeddings and classifiers.** "
    "It needs no account or key, and a manuscript never leaves the computer that runs it."
)
for column, (who, door) in zip(st.columns(3, border=True), DOORS.items(), strict=True):
    with column.container(gap="xsmall"):
        st.subheader(who, anchor=False)
        st.image(PAGES / f"_ui/doors/{door.picture}.png", width="stretch", alt=door.shows)
        st.markdown(door.what)
        for label, page, query in door.links:
            st.page_link(
                PAGES / f"{page}.py",
                label=label,
                icon=":material/arrow_forward:",
                query_params=query,
            )
st.caption(
    f"Three of the experiments follow {STUDY}. English only. The experiments compare women and men "
    "because their sources do; the writing check also covers wording about trans and nonbinary "
    "people."
)
