"""Draw the home-screen icons and a link's preview from the SVG files in static/img/. It needs Chromium."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

IMAGES = Path(__file__).resolve().parent.parent / "static" / "img"
FELT = "#0d6359"

# Name, pixels, background, and the drawing's share of the side. iOS and Android cut their own shape out of a full
# square, and Android promises to keep only a circle of 80% of it.
ICONS = [
    ("icon-192.png", 192, "none", 1.0),
    ("icon-512.png", 512, "none", 1.0),
    ("icon-maskable.png", 512, FELT, 0.78),
    ("apple-touch-icon.png", 180, FELT, 0.94),
]
# What a chat shows for a link. Some cut it to a square, so all of it lies in the middle.
PREVIEW = f"""<body style="margin: 0; height: 100vh; display: grid; place-content: center; background: {FELT}">
<div style="display: grid; width: 400px; margin: -50px auto -70px">{{drawing}}</div>
<div style="zoom: 1.75">{{wordmark}}</div>"""


def main() -> None:
    drawing = (IMAGES / "icon.svg").read_text()
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for name, size, background, share in ICONS:
            page.set_viewport_size({"width": size, "height": size})
            page.set_content(
                f'<body style="margin: 0; height: 100vh; display: grid; place-items: center; background: {background}">'
                f'<div style="display: grid; width: {share:.0%}">{drawing}</div>'
            )
            page.screenshot(path=IMAGES / name, omit_background=True)
            print(IMAGES / name)
        page.set_viewport_size({"width": 1200, "height": 630})
        page.set_content(PREVIEW.format(drawing=drawing, wordmark=(IMAGES / "wordmark.svg").read_text()))
        page.screenshot(path=IMAGES / "preview.png")


if __name__ == "__main__":
    main()
