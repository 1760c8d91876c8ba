"""The explorer's figures of docs/accuracy/speed.md, as a browser sees them in a real JupyterLab.

PYTHONPATH=tests python benchmarks/explorer_speed.py
"""

import shutil
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from lab import open_tour, press, run_explorer, running_lab, tab
from playwright.sync_api import sync_playwright

from workbench import read

# From the next key to the first frame after something has changed in a part of the explorer.
WATCH = """(part) => void (window.taken = (async () => {
  let began;
  addEventListener("keydown", (key) => (began ??= key.timeStamp), true);
  await new Promise((resolve, fail) => {
    const changes = { subtree: true, childList: true };
    new MutationObserver(resolve).observe(document.querySelector(part), changes);
    setTimeout(fail, 60_000);
  });
  await new Promise(requestAnimationFrame);
  return performance.now() - began;
})())"""
SCROLL = """async (pane) => {
  const frames = [];
  for (let step = 0, last = await new Promise(requestAnimationFrame); step < 300; step++) {
    pane.scrollTop += 150;
    frames.push(-last + (last = await new Promise(requestAnimationFrame)));
  }
  return frames.sort((a, b) => a - b);
}"""


def timed(page, name, control, keys, part=".wb-chart svg", times=12):
    taken = []
    for turn in range(times):
        time.sleep(0.4)
        page.get_by_text("| Idle").wait_for()
        control(turn).focus()
        page.evaluate(WATCH, part)
        page.keyboard.press(keys[turn % len(keys)])
        taken.append(page.evaluate("taken"))
    print(f"  {name}: median {median(taken):.0f} ms, worst {max(taken):.0f} ms")


def controls(page, times):
    def slider(name):
        return lambda _: page.get_by_role("slider", name=name)

    def row(turn):
        return page.locator(".wb-list > li > button").nth(turn)

    steps, pane = ("PageUp", "PageDown"), page.locator(".wb-text")
    timed(page, "the next switch, with its evidence", lambda _: pane, "n", ".wb-from-top")
    timed(page, "zoom", lambda _: pane, "+-")
    tab(page, "Find")
    timed(page, "a row of a list", row, ["Enter"], ".wb-side")
    tab(page, "Evidence")
    timed(page, "Detail, any sign", slider("Detail"), steps, ".wb-chart", times)
    timed(page, "Detail", slider("Detail"), steps, times=times)
    press(page, "More settings")
    timed(page, "Least score", slider("Least score"), steps, times=times)
    press(page, "More settings")
    page.get_by_label("Method", exact=True).select_option(label="The paper's curve")
    timed(page, "Window", slider("Window"), steps, times=times)


def poem(page, folder):
    with running_lab(folder, "waste-land") as address:
        open_tour(page, address)
        run_explorer(page)
        print("The Waste Land")
        controls(page, 12)


def novel(page, folder):
    words = (read("wacousta").string + "\n\n" + read("persuasion").string).split(" ")
    folder.mkdir()
    (path := folder / "novel.txt").write_text(" ".join(words[:200_000]), "utf-8")
    with running_lab(folder, path) as address:
        open_tour(page, address)
        began = time.perf_counter()
        run_explorer(page)
        print(f"200,000 words\n  the text: {time.perf_counter() - began:.1f} s")
        for name, part in (("the voices", ".wb-density"), ("everything", ".wb-side")):
            page.locator(part).first.wait_for()
            print(f"  {name}: {time.perf_counter() - began:.1f} s")
        page.get_by_text("| Idle").wait_for()
        frames = page.locator(".wb-text").evaluate(SCROLL)
        print(f"  frames: median {median(frames):.0f} ms, 95th percentile {frames[284]:.0f} ms")
        controls(page, 4)


if __name__ == "__main__":
    with sync_playwright() as playwright, TemporaryDirectory() as home:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for part in (poem, novel):
            page = browser.new_page(viewport={"width": 1280, "height": 720})
            part(page, Path(home, part.__name__))
            page.close()
