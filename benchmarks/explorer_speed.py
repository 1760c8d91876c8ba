"""The explorer's figures of docs/speed.md, as a browser sees them in a real JupyterLab.

PYTHONPATH=tests python benchmarks/explorer_speed.py
"""

import shutil
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from lab import open_tour, run_explorer, running_lab
from playwright.sync_api import sync_playwright

from workbench import read

# From a key on the slider to the first frame after the curve shows the new window.
SLIDE = """async (handle) => {
  const chart = document.querySelector(".wb-chart"), wanted = Number(handle.ariaValueNow) + 1;
  const began = performance.now();
  handle.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
  while (!chart.textContent.includes(`window ${wanted}`)) await new Promise(requestAnimationFrame);
  return performance.now() - began;
}"""
SCROLL = """async (pane) => {
  const frames = [];
  for (let step = 0, last = await new Promise(requestAnimationFrame); step < 300; step++) {
    pane.scrollTop += 150;
    frames.push(-last + (last = await new Promise(requestAnimationFrame)));
  }
  return frames.sort((a, b) => a - b);
}"""


def sliding(page, folder):
    with running_lab(folder, "waste-land") as address:
        open_tour(page, address)
        run_explorer(page)
        handle = page.locator(".widget-slider", has_text="Window").get_by_role("slider")
        for method in ("Recurring voices", "The paper's curve"):
            page.get_by_label("Method", exact=True).select_option(label=method)
            times = [time.sleep(0.3) or handle.evaluate(SLIDE) for _ in range(20)]
            print(f"slider, {method}: median {median(times):.0f} ms, worst {max(times):.0f} ms")


def scrolling(page, folder):
    words = (read("wacousta").string + "\n\n" + read("persuasion").string).split(" ")
    folder.mkdir()
    (novel := folder / "novel.txt").write_text(" ".join(words[:200_000]), "utf-8")
    with running_lab(folder, novel) as address:
        open_tour(page, address)
        began = time.perf_counter()
        run_explorer(page)
        print(f"{len(read(novel).string.split()):,} words: {time.perf_counter() - began:.1f} s")
        page.get_by_text("| Idle").wait_for()
        frames = page.locator(".wb-text").evaluate(SCROLL)
        print(f"frames: median {median(frames):.0f} ms, 95th percentile {frames[284]:.0f} ms")


if __name__ == "__main__":
    with sync_playwright() as playwright, TemporaryDirectory() as home:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for part in (sliding, scrolling):
            page = browser.new_page(viewport={"width": 1400, "height": 1000})
            part(page, Path(home, part.__name__))
            page.close()
