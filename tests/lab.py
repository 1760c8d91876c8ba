"""A real JupyterLab on loopback, started as a user starts it."""

import json
import os
import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from jupyterlab.commands import get_app_dir


@contextmanager
def running_lab(folder, *text):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    homes = ("JUPYTERLAB_WORKSPACES_DIR", "JUPYTERLAB_SETTINGS_DIR", "JUPYTER_DATA_DIR")
    environment = os.environ | {name: str(folder / f".{name}") for name in homes}
    # Another kernel of the same name, which the notebooks must not start.
    (other := folder / ".jupyter/kernels/python3").mkdir(parents=True, exist_ok=True)
    (other / "kernel.json").write_text('{"argv": ["false"], "display_name": "", "language": ""}')
    exposed = '{"LabApp": {"expose_app_in_browser": true}}'
    (folder / ".jupyter/jupyter_server_config.json").write_text(exposed)
    environment["JUPYTER_PATH"] = environment["JUPYTER_CONFIG_PATH"] = str(folder / ".jupyter")
    command = ["workbench", "lab", *text, "--dir", folder, "--port", port, "--no-browser"]
    server = subprocess.Popen(
        [sys.executable, "-m", *map(str, command)],
        env=environment | {"JUPYTER_TOKEN": "test"},
        stderr=subprocess.DEVNULL,
    )
    try:
        while server.poll() is None:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}/?token=test"
    finally:
        server.terminate()
        server.wait()


def choose(page, menu, *items):
    page.locator(".lm-MenuBar-itemLabel", has_text=menu).click()
    for item in items:
        page.locator(".lm-Menu-itemLabel").get_by_text(item, exact=True).click()


def open_tour(page, address):
    page.set_default_timeout(90_000)
    page.goto(address)
    page.get_by_text("| Idle").wait_for()


def run_explorer(page):
    page.locator(".jp-CodeCell .cm-content").first.click()
    page.keyboard.press("Control+Enter")
    page.locator(".wb-line").first.wait_for()


def tab(page, name):
    page.locator(".wb-side .lm-TabBar-tab", has_text=name).click()


def run_code(page, code):
    """Put some code in the tour's first cell, and run it."""
    page.locator(".jp-WindowedPanel-outer").evaluate("notebook => notebook.scrollTop = 0")
    page.locator(".wb-explorer, .wb-still").evaluate_all("old => old.forEach(x => x.remove())")
    page.locator(".jp-CodeCell .cm-content").first.click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(f"import workbench; {code}")
    page.keyboard.press("Control+Enter")


def explore_in(page, text, folder="my-work"):
    run_code(page, f"workbench.explore({str(text)!r}, folder={folder!r})")
    page.locator(".wb-still").wait_for(state="attached")
    page.locator(".wb-side").wait_for()
    return page.locator(".wb-explorer")


def press(page, name):
    page.locator(".wb-explorer").get_by_role("button", name=name).first.click()


def centres(dots):
    return dots.evaluate_all(
        "dots => dots.map(dot => dot.getBoundingClientRect())"
        ".map(({x, y, width, height}) => [x + width / 2, y + height / 2])"
    )


def command_mode_keys():
    """What JupyterLab's own settings bind in a notebook that is not being edited."""
    scopes = ("jp-mod-commandMode", "data-jp-kernel-user", "data-jp-code-runner", "data-jp-undoer")
    chords = {
        tuple(shortcut["keys"])
        for schema in Path(get_app_dir(), "schemas").glob("*/*/*.json")
        for shortcut in json.loads(schema.read_text("utf-8")).get("jupyter.lab.shortcuts", [])
        if any(scope in shortcut["selector"] for scope in scopes) and any(shortcut["keys"])
    }
    # Enter comes last, since it opens a dropdown, which then takes the keys.
    ordered = sorted(chords, key=lambda chord: ("Enter" in chord[0], chord))
    keys = (re.sub("Accel|Ctrl", "Control", key) for chord in ordered for key in chord)
    return [re.sub(r"\b[A-Z]$", lambda last: last[0].lower(), k).replace(" ", "+") for k in keys]


# The commands that JupyterLab has run since the last look, and the notebook as it now is.
NOTEBOOK = """() => {
  if (!window.ran) jupyterapp.commands.commandExecuted.connect((_, { id }) => ran.push(id));
  const { model, activeCellIndex, mode } = jupyterapp.shell.currentWidget.content;
  const cells = [...model.cells].map((c) => [c.id, c.type, c.sharedModel.source, c.executionCount]);
  return { commands: (window.ran ??= []).splice(0), cells, activeCellIndex, mode };
}"""
FOCUSABLE = ":is(a[href], button, input, select, textarea, summary, [tabindex]):not(:disabled)"


@contextmanager
def kernel_unheard(page):
    """Send nothing to Python, so that keys leave the explorer's controls where they are."""
    page.evaluate("() => { window.sending = WebSocket.prototype.send; }")
    page.evaluate("() => { WebSocket.prototype.send = () => {}; }")
    try:
        yield
    finally:
        page.evaluate("() => { WebSocket.prototype.send = sending; }")
