import gc
import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import settings

from workbench import cli
from workbench.datasets.entries import entries
from workbench.datasets.fetching import UnavailableError, fetch

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")
_unavailable = {}
# With whole novels in the caches, the usual threshold spends a fifth of the time on collecting.
gc.set_threshold(50_000)
# Workers take a file at a time. These go first, so that neither ends with a long one alone.
_SLOWEST = ("test_lab.py", "test_notebooks.py", "test_intent.py", "test_curve.py")


def pytest_collection_modifyitems(items):
    ranks = {name: rank for rank, name in enumerate(_SLOWEST)}
    items.sort(key=lambda item: ranks.get(item.path.name, len(ranks)))


def lacking(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def need():
    """Skip, or under CI fail, unless the named catalogue entries or groups can be had."""

    def check(*names):
        for entry in entries().values():
            if entry.name in names or entry.group in names:
                host = entry.url.split("/")[2]
                try:
                    # One failure is enough: without a network, each further try only waits.
                    _unavailable.get(host) or fetch(entry)
                except UnavailableError as error:
                    _unavailable[host] = str(error)
                if host in _unavailable:
                    lacking(_unavailable[host])

    return check


@pytest.fixture
def save(tmp_path):
    def write(content, name="text.txt"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


class _OneThread(ThreadPoolExecutor):
    def __init__(self, *_, **__):
        super().__init__(1)

    def shutdown(self, kill_workers):
        super().shutdown(cancel_futures=True)


@pytest.fixture
def no_workers(monkeypatch):
    """Analyse a corpus in this process, since a new one takes a second to load the lexicons."""
    monkeypatch.setattr("loky.ProcessPoolExecutor", _OneThread)


class Run:
    def __init__(self, status, out, err):
        self.status, self.out, self.err = status, out, err

    @property
    def objects(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def run(capsys):
    return lambda *arguments: Run(cli.main(list(map(str, arguments))), *capsys.readouterr())


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        lacking("There is no chromium on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser):
    context = browser.new_context(viewport={"width": 1400, "height": 1000})
    yield context.new_page()
    context.close()
