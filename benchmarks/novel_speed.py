"""A novel's report and explorer, here and at any other commits, in one run.

PYTHONPATH=tests python -m benchmarks.novel_speed [COMMIT...]

The explorer is timed as a browser sees it, in a real JupyterLab. The table is in Markdown.
"""

import os
import shutil
import subprocess
import sys
import time
from collections import defaultdict
from compileall import compile_dir
from contextlib import chdir, contextmanager
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from lab import open_tour, press, run_explorer, running_lab
from playwright.sync_api import sync_playwright

from workbench import read

ROOT = Path(__file__).parents[1]
RUNS, PRESSES, WORDS = 3, 4, 200_000
STAGES = {"text": ".wb-line", "voices": ".wb-density", "repetitions and tabs": ".wb-side"}
# From the next key to the first frame after a part of the explorer has changed, and the sign of
# work has gone. A step of Detail may move no switch, so the sliders watch that sign.
WATCH = """(part) => void (window.taken = (async () => {
  let began;
  addEventListener("keydown", (key) => (began ??= key.timeStamp), true);
  await new Promise((resolve, fail) => {
    const changes = { subtree: true, childList: true };
    const done = () => document.querySelector(".wb-busy").textContent || resolve();
    new MutationObserver(done).observe(document.querySelector(part), changes);
    setTimeout(fail, 20_000, `${part} did not change`);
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


def installed(commit, folder):
    """A commit's files, or with none those that are here, compiled as installing does."""
    # "stash create" makes a commit of the edits, if there are any, and changes no file or branch.
    git = partial(subprocess.check_output, cwd=ROOT, text=True)
    commit = commit or git(["git", "stash", "create"]).strip() or "HEAD"
    git(["git", "archive", "-o", archive := f"{folder}.zip", commit])
    shutil.unpack_archive(archive, folder)
    compile_dir(folder / "workbench", quiet=1)
    return folder


@contextmanager
def using(checkout):
    """Make a checkout's package the one that new processes import."""
    with chdir(checkout), patch.dict(os.environ, PYTHONPATH=str(checkout)):
        yield


def report(out):
    line, began = ["-m", "workbench", "report", "emma", "--out", out], time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, *line], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, used = os.wait4(process.pid, 0)
    assert status == 0, f"The report failed in {Path.cwd()}"
    yield "Emma's report, s", time.perf_counter() - began
    yield "… of processor time, s", used.ru_utime + used.ru_stime
    yield "… its memory, GB", used.ru_maxrss / 1e6


def timed(page, name, control, key, part=".wb-busy"):
    for _ in range(PRESSES):
        time.sleep(0.4)
        page.get_by_text("| Idle").wait_for()
        control.focus()
        page.evaluate(WATCH, part)
        page.keyboard.press(key)
        yield f"{name}, ms", page.evaluate("taken")


def controls(page):
    def slide(name, how=""):
        # Each press leads to a value that is in no cache.
        return timed(page, name + how, page.get_by_role("slider", name=name), "ArrowRight")

    def choose(method):
        page.get_by_label("Method", exact=True).select_option(label=method)

    pane, beside_evidence = page.locator(".wb-text"), ", with a switch selected"
    yield "A frame of scrolling, 95th percentile, ms", pane.evaluate(SCROLL)[284]
    yield from slide("Detail")
    press(page, "More settings")
    yield from slide("Least score")
    press(page, "More settings")
    choose("The paper's curve")
    yield from slide("Window")
    list(timed(page, "", pane, "n", ".wb-from-top"))
    yield from slide("Window", beside_evidence)
    choose("Recurring voices")
    yield from timed(page, "The next switch", pane, "n", ".wb-from-top")
    yield from slide("Detail", beside_evidence)


def explorer(browser, folder, novel):
    size = {"width": 1280, "height": 720}
    with running_lab(folder, novel) as address, browser.new_page(viewport=size) as page:
        open_tour(page, address)
        began = time.perf_counter()
        run_explorer(page)
        for name, part in STAGES.items():
            page.locator(part).first.wait_for()
            yield f"The explorer's {name}, s", time.perf_counter() - began
        page.get_by_text("| Idle").wait_for()
        yield from controls(page)


def measurements(checkouts, home):
    """The checkouts take turns, so that a busy spell falls on each."""
    words = (read("wacousta").string + "\n\n" + read("persuasion").string).split(" ")
    (novel := home / "novel.txt").write_text(" ".join(words[:WORDS]), "utf-8")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for run, checkout in enumerate(checkouts * RUNS):
            with using(checkout):
                yield checkout, list(report(home / f"report-{run}"))
                yield checkout, list(explorer(browser, home / f"lab-{run}", novel))


def cell(values):
    digits = 0 if median(values) > 15 else 2
    return f"{median(values):.{digits}f} ({max(values):.{digits}f})"


def print_row(*cells):
    print("|", " | ".join(cells), "|")


if __name__ == "__main__":
    commits, table = sys.argv[1:], defaultdict(lambda: defaultdict(list))
    with TemporaryDirectory() as home:
        checkouts = [installed(c, Path(home, str(n))) for n, c in enumerate([None, *commits])]
        for checkout, found in measurements(checkouts, Path(home)):
            for name, value in found:
                table[name][checkout].append(value)
    print_row("Median (and worst)", "Now", *(f"At {c} | Now, as a multiple" for c in commits))
    print("|---" * (2 + 2 * len(commits)) + "|")
    for name, by_checkout in table.items():
        now, *others = by_checkout.values()
        beside = (f"{cell(own)} | {median(now) / median(own):.2f}" for own in others)
        print_row(name, cell(now), *beside)
