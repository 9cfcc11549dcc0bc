"""Whether a visitor is still there. Their visit outlasts them, but work for it should not."""

from collections.abc import Callable

from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx


def visitor_is_here() -> Callable[[], bool]:
    """Call it in a run. What it gives can be asked from any thread, and holds no visit's data."""
    context = get_script_run_ctx()
    if context is None or not runtime.exists():
        return lambda: True
    server, session_id = runtime.get_instance(), context.session_id
    return lambda: server.is_active_session(session_id)
