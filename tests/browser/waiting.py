"""Waits on what the page and the server do, and never for a fixed time."""

import time
from weakref import WeakKeyDictionary

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

PATIENCE_MS = 90_000

# Widgets hold a change back for a moment before they send it.
_TIMERS = """(() => {
  const [start, stop] = [setTimeout, clearTimeout];
  window.shortTimers = new Set();
  window.setTimeout = (action, delay = 0, ...given) => {
    const id = start(() => (shortTimers.delete(id), action?.(...given)), delay);
    if (delay <= 400) shortTimers.add(id);
    return id;
  };
  window.clearTimeout = (id) => (shortTimers.delete(id), stop(id));
  window.sockets = [];
  window.WebSocket = class extends WebSocket {
    constructor(...given) { super(...given); sockets.push(this); }
  };
})()"""
_IS_IDLE = """async () => {
  const held = [...shortTimers];
  do await new Promise(requestAnimationFrame);
  while (held.some((id) => shortTimers.has(id)));
  return Boolean(document.querySelector("[data-test-script-state=notRunning]"));
}"""
_CUT = """() => Promise.all(sockets.filter((s) => s.readyState === 1).map(
  (s) => new Promise((closed) => (s.addEventListener("close", closed), s.close()))))"""

_runs = WeakKeyDictionary()


def watch(page):
    """Follow the page's runs: each is asked for, starts and is done. Call before it loads."""
    _runs[page] = "asked"

    def sent(frame):
        if BackMsg.FromString(frame).HasField("rerun_script"):
            _runs[page] = "asked"

    def received(frame):
        message = ForwardMsg.FromString(frame)
        is_early = message.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN
        if message.HasField("new_session"):
            _runs[page] = "started"
        elif message.HasField("script_finished") and not is_early and _runs[page] == "started":
            _runs[page] = "done"

    page.on("websocket", lambda s: (s.on("framesent", sent), s.on("framereceived", received)))
    page.add_init_script(_TIMERS)


def settle(page):
    """Wait until the server has finished the runs that the last action started."""
    deadline, idle = time.monotonic() + PATIENCE_MS / 1000, 0
    while idle < 2:  # A run's result can make a script ask for another.
        assert time.monotonic() < deadline, f"The last run is still only {_runs[page]}."
        idle = idle + 1 if page.evaluate(_IS_IDLE) and _runs[page] == "done" else 0


def expect_download(page):
    """A rerun withdraws the downloads of the run before it, so let any rerun finish first."""
    settle(page)
    return page.expect_download()


def disconnect(page):
    """Cut the page off from its server. Gives the function that lets it connect again."""
    page.route("**/_stcore/health", lambda route: route.abort())
    page.evaluate(_CUT)
    page.locator("[data-test-connection-state=CONNECTED]").wait_for(state="detached")

    def reconnect():
        page.unroute("**/_stcore/health")
        page.locator("[data-test-connection-state=CONNECTED]").wait_for(state="attached")

    return reconnect
