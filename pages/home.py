"""What Slantwise is, and a door for each kind of visitor."""

import streamlit as st

from pages._ui.shell import PAGES, require_shell

Link = tuple[str, str, dict[str, str]]

DOORS: dict[str, tuple[str, list[Link]]] = {
    "For writers": (
        "Upload a manuscript and see the few sentences that deserve another look, with reasons. "
        "Take them back to your own Word file or PDF as comments.",
        [
            ("Check your writing", "writing", {}),
            ("See a portrait of the whole book", "writing", {"tab": "Portrait"}),
        ],
    ),
    "For teachers": (
        "Four experiments for a projector. Each opens on a working example, has one main control, "
        "and lists things to try.",
        [
            ("Teach a classifier to be sexist", "skew", {}),
            ("Guess the word against a model", "masked", {}),
            ("Try a quick fix on income data", "audit", {}),
            ("Plant a bias, and test for it", "alignment", {}),
        ],
    ),
    "For researchers": (
        "Bring your own table or corpus. Results come with intervals, repeat exactly, and "
        "download with the settings that made them.",
        [
            ("Test your model with swapped pairs", "swap", {}),
            ("Audit a table or a model's scores", "audit", {"data": "Your table"}),
            ("Compare embedders", "alignment", {"analysis": "Embedders"}),
            ("Sweep a skew, and compare fixes", "skew", {"explore": "Fixes"}),
            ("Probe masked language models", "masked", {"activity": "Score models"}),
        ],
    ),
}

require_shell()

st.title("Slantwise", anchor=False)
st.markdown(
    "#### Slantwise finds and explains gender bias in writing, embeddings and classifiers.\n"
    "It needs no account or key, and a manuscript never leaves the computer that runs it.",
    anchors=False,
)
for door, (who, (what, links)) in zip(st.columns(3, border=True), DOORS.items(), strict=True):
    door.subheader(who, anchor=False)
    door.markdown(what)
    for label, page, query in links:
        door.page_link(
            PAGES / f"{page}.py", label=label, icon=":material/arrow_forward:", query_params=query
        )
st.caption(
    "English only. The experiments compare women and men because their sources do; the writing "
    "check also covers wording about trans and nonbinary people."
)
