import os
import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.server import serving
from core.models import ALL_MODELS, ensure_model
from tests.browser.waiting import PATIENCE_MS, watch

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="module")
def browser():
    """One for each test file: while Playwright is open, no other test can call `asyncio.run`."""
    names = ("chromium", "chromium-browser", "google-chrome")
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if path is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("No Chromium: put it on PATH, or its path in CHROMIUM, to run the browser tests.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="module")
def server_temp(tmp_path_factory):
    return tmp_path_factory.mktemp("server-temp")


@pytest.fixture(scope="module")
def server_settings():
    """Environment variables, for a test file to override."""
    return {}


@pytest.fixture(scope="module")
def server(browser, root, server_temp, server_settings, tmp_path_factory):
    """A cold server for each test file. It has the fetched models, and no network."""
    for model in ALL_MODELS:
        ensure_model(model)
    log = tmp_path_factory.mktemp("server") / "log.txt"
    paths = os.pathsep.join([str(root), str(root / "tests/browser/offline")])
    with serving(
        log, {"PYTHONPATH": paths, "TMPDIR": str(server_temp)} | server_settings
    ) as server:
        yield server.url
    assert not re.search("Traceback|Warning|deprecat", log.read_text()), log.read_text()


@pytest.fixture
def visit(browser, server):
    """Opens a path as a new visitor. No script may fail, and no request may leave the server."""
    contexts, faults = [], []

    def note(request):  # Requests for a tab's icon are reported but not routed.
        if not request.url.startswith((server, "blob:", "data:")):
            faults.append(request.url)

    def visit(path, width=1366, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": 768}, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.route(lambda url: not url.startswith(server), lambda route: route.abort())
        page.on("request", note)
        watch(page)
        page.goto(server + path)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []
