"""Draw the home-screen icons from static/img/icon.svg. Run it after changing that file; it needs Chromium."""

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


if __name__ == "__main__":
    main()
