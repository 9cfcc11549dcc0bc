"""Navigation, and the set-up that every page needs."""

from contextvars import ContextVar
from pathlib import Path

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit.navigation.page import Page

from core.documents import MAX_BYTES

from .links import link_checked
from .visits import expire_idle_visits

PAGES = Path(__file__).resolve().parents[1]

# Pages have no Material icon, because the browser would fetch it from Google for the tab.
_ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16">'
    '<rect width="16" height="16" rx="3" fill="#3d4f8f"/>'
    '<path d="M4 13h3l5-10H9z" fill="#fff"/></svg>'
)
_STYLE = """<style>
.stMainBlockContainer { padding: 4rem 3% 2rem; max-width: 90rem }
.stElementContainer:has(#slantwise-scripts) { display: none }
</style>"""
_JS = Path(__file__).with_name("uploading.js").read_text("utf-8")
_SCRIPTS = f'<div id="slantwise-scripts"><script>{{{_JS}}}</script></div>'

_inside_shell = ContextVar("inside_shell", default=False)

# The web server would write any upload over 1 MB to a temporary file.
MultiPartParser.spool_max_size = 2 * MAX_BYTES


def _navigation() -> Page:
    pages = [
        st.Page(PAGES / "home.py", title="Home", default=True),
        st.Page(PAGES / "writing.py", title="Check writing"),
        st.Page(PAGES / "alignment.py", title="Embedding alignment"),
        st.Page(PAGES / "skew.py", title="Sampling skew"),
        st.Page(PAGES / "audit.py", title="Income audit"),
        st.Page(PAGES / "masked.py", title="Masked words"),
        st.Page(PAGES / "swap.py", title="Swap test"),
    ]
    return st.navigation(pages, position="top")


def run_app() -> None:
    expire_idle_visits()
    page = _navigation()
    st.set_page_config(f"{page.title} · Slantwise", _ICON, layout="wide")
    st.html(_STYLE)
    st.html(_SCRIPTS, unsafe_allow_javascript=True)
    token = _inside_shell.set(True)
    try:
        with link_checked(page.title):
            page.run()
    finally:
        _inside_shell.reset(token)


def require_shell() -> None:
    """Call first on every page.

    Because the folder is named `pages`, a deep link into a cold server runs the page without
    `app.py`. Declaring the navigation ends that mode, and the rerun then starts from `app.py`.
    """
    if not _inside_shell.get():
        _navigation()
        st.rerun()
