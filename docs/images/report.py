"""Makes report.png and report-ja.png again, from the demo. Needs Chromium, an emoji font and the `test` extra.

python docs/images/report.py
"""

import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

PICTURES = {"en": "report.png", "ja": "report-ja.png"}
WIDTH, MARGIN = 1000, 10


def main():
    chromium = shutil.which("chromium") or sys.exit("There is no chromium on PATH.")
    with sync_playwright() as playwright:
        # Grey edges on the letters compress far better than coloured ones.
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-lcd-text"])
        page = browser.new_page(viewport={"width": WIDTH, "height": 600}, device_scale_factor=0.9)
        for language, name in PICTURES.items():
            demo = [Path(sys.executable).with_name("yoriai"), "demo", "--language", language, "--format", "html"]
            page.set_content(subprocess.check_output(demo, encoding="utf-8"))
            last = page.locator("#summary .card").last.bounding_box()
            top = {"x": 0, "y": 0, "width": WIDTH, "height": last["y"] + last["height"] + MARGIN}
            page.screenshot(path=Path(__file__).with_name(name), full_page=True, clip=top)


if __name__ == "__main__":
    main()
