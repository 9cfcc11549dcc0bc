"""Check a manuscript."""

import streamlit as st

from core.documents import FORMATS
from core.models import EDITOR_MODELS, prefetch
from core.prose.present.wording import agreement
from pages._ui.feedback import errors_shown, literal
from pages._ui.shell import require_shell
from pages._ui.writing.controls import (
    choose_filter,
    choose_methods,
    restore_settings,
    toolbar_and_tabs,
)
from pages._ui.writing.decisions import decisions_menu, decisions_notices
from pages._ui.writing.downloads import review_downloads
from pages._ui.writing.portrait import show_portrait
from pages._ui.writing.reader import show_reader
from pages._ui.writing.session import current_session
from pages._ui.writing.storage import keep_in_browser, storage_notices
from pages._ui.writing.style import style_notices
from pages._ui.writing.upload import document_or_stop, upload_row

require_shell()

prefetch(EDITOR_MODELS)  # The sample needs no model, and the writer's own text will.
session = current_session()
manuscripts = session.manuscripts
with st.container(horizontal=True, vertical_alignment="bottom"):
    st.subheader("Which sentences deserve another look?", anchor=False, width="content")
    formats = ", ".join(kind.title for kind in FORMATS.values())
    st.caption(f"{formats}. Kept in memory, and sent nowhere else.", text_alignment="right")
upload_row(session)
# Notices come and go inside one container, so that what follows keeps its place between reruns.
notices = st.container()
with notices:
    st.empty()  # Or the page would jump when a finished progress bar's slot is cleared away.
    document = document_or_stop(session)
    decisions_notices(session)
    style_notices(session)
    storage_notices(manuscripts)
if manuscripts.settings:
    restore_settings(manuscripts.settings)
    manuscripts.settings = None

toolbar, findings_tab, portrait_tab = toolbar_and_tabs()
with toolbar:
    files = f" · {len(document.parts):,} files" * bool(document.parts)
    st.markdown(f"{literal(document.name)}{files} · {document.words:,} words", width="stretch")
    methods = choose_methods(session)
    apply_filter = choose_filter()

with notices, errors_shown():
    reviews = [manuscripts.current.judged(session.review(document, m)) for m in methods]
shown = [apply_filter(review) for review in reviews]

keep_in_browser(manuscripts)
with findings_tab:
    if len(shown) > 1:
        st.markdown(agreement(*shown))
    for at, column in enumerate(st.columns(len(shown), gap="medium")):
        with column:
            show_reader(
                session, methods[at], reviews[at], shown[at], column=at, titled=len(shown) > 1
            )
with toolbar:
    decisions_menu(session)
    review_downloads(session, reviews, shown)
if portrait_tab.open:
    with portrait_tab:
        show_portrait(document, session.key, manuscripts.current)
