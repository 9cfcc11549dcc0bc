"""Retakes the README's screenshots, and the small pictures on the home page.

    python -m scripts.make_screenshots

It needs Chromium on PATH.
"""

import io
import shutil
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, expect, sync_playwright

from benchmarks.server import ROOT, serving

_DOORS = ROOT / "pages/_ui/doors"
_DOOR_SIZE = (800, 360)
# Each page, something that is drawn last on it, and the part of the screen that its door shows.
_SCREENS = {
    "writing": (".why .finding", (30, 390, 810, 741)),
    "skew": (".readout", (28, 125, 1340, 715)),
    "swap": (".js-plotly-plot .point", (485, 250, 1340, 635)),
}
_IN_README = ("writing", "skew")


def screenshot(browser: Browser, url: str, last: str) -> Image.Image:
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.goto(url)
    expect(page.locator(last).first).to_be_visible(timeout=60_000)
    expect(page.locator("[data-test-script-state=notRunning]")).to_be_attached(timeout=60_000)
    page.wait_for_load_state("networkidle")
    return Image.open(io.BytesIO(page.screenshot(animations="disabled"))).convert("RGB")


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Path(folder, "log")) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name, (last, box) in _SCREENS.items():
            whole = screenshot(browser, f"{server.url}/{name}", last)
            door = whole.crop(box).resize(_DOOR_SIZE, Image.Resampling.LANCZOS)
            door.quantize(128).save(_DOORS / f"{name}.png", optimize=True)
            if name in _IN_README:
                whole.save(ROOT / f"docs/{name}.png", optimize=True)


if __name__ == "__main__":
    main()
