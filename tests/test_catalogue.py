import errno
import hashlib
import os
import threading
from dataclasses import replace
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from workbench import catalogue, read
from workbench.datasets import fetching
from workbench.datasets.entries import entries
from workbench.datasets.fetching import UnavailableError, fetch

DIGEST = hashlib.sha256(b"Cold rain").hexdigest()


class Handler(SimpleHTTPRequestHandler):
    """It serves its folder, and goes wrong in the way that a query names."""

    def do_GET(self):
        if not (fault := self.path.partition("?")[2]):
            return super().do_GET()
        if fault.endswith("midway"):
            self.send_response(200)
            self.send_header("Content-Length", "9")
            self.end_headers()
            self.wfile.write(b"Cold")
        if fault == "unmeasured":
            self.wfile.write(b"HTTP/1.0 200 OK\r\n\r\nCold")
        if fault == "refuses":
            self.send_error(503)
        if fault.startswith("stalls"):
            self.rfile.read(1)  # until the client leaves

    def log_message(self, *_):
        pass


@pytest.fixture
def served(tmp_path, monkeypatch, save):
    """An entry whose address is a server of our own."""
    monkeypatch.setenv("WORKBENCH_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("WORKBENCH_MIRROR", str(tmp_path / "mirror"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    file = save("Cold rain", "site/poem.txt")
    server = HTTPServer(("127.0.0.1", 0), partial(Handler, directory=file.parent))
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    url = f"http://127.0.0.1:{server.server_port}/poem.txt"
    yield replace(entries()["mandalay"], url=url, sha256=DIGEST), file
    server.shutdown()
    server.server_close()


def test_a_download_is_kept(served):
    entry, file = served
    assert fetch(entry) == "Cold rain"
    file.unlink()
    assert fetch(entry) == "Cold rain"


def test_a_failed_download_says_which_file_to_put_where(served, save):
    entry, file = served
    file.unlink()
    with pytest.raises(UnavailableError, match=entry.url) as failure:
        fetch(entry)
    assert str(failure.value).endswith(str(save("Cold rain", f"cache/{DIGEST}")))
    assert fetch(entry) == "Cold rain"


def test_a_changed_download_is_refused(served):
    entry, file = served
    file.write_text("Warm rain")
    with pytest.raises(UnavailableError, match="checksum"):
        fetch(entry)


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("refuses", "failed with status 503"),
        ("hangs-up", "failed"),
        ("hangs-up-midway", "failed"),
        ("unmeasured", "did not match its checksum"),
        ("stalls", "stalled"),
        ("stalls-midway", "stalled"),
    ],
)
def test_a_broken_download_gets_a_sentence_and_leaves_nothing(
    served, run, monkeypatch, tmp_path, fault, cause
):
    entry, _ = served
    monkeypatch.setitem(entries(), entry.name, replace(entry, url=f"{entry.url}?{fault}"))
    if cause == "stalled":
        monkeypatch.setattr(fetching, "_TIMEOUT_SECONDS", 0.2)
    result = run("repetitions", entry.name)
    [said] = result.err.splitlines()
    assert (result.status, said.partition(";")[0]) == (2, f"The download of 'mandalay' {cause}")
    assert not [*(tmp_path / "cache").iterdir()]


def test_a_damaged_copy_in_the_cache_is_replaced(served, save):
    copy = save("Cold", f"cache/{DIGEST}")
    assert fetch(served[0]) == copy.read_text() == "Cold rain"


def test_an_unwritable_cache_is_called_that(served, save, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    in_the_way = save("", "cache")
    with pytest.raises(UnavailableError, match=r"^The cache .* cannot be written: a file stands"):
        fetch(served[0])
    in_the_way.unlink()
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(UnavailableError, match=r"^The cache .* No space .* WORKBENCH_CACHE"):
        fetch(served[0])
    assert not [*in_the_way.iterdir()]


def test_a_tilde_is_the_home_folder(served, save, monkeypatch, tmp_path):
    entry, file = served
    for name, value in {"HOME": tmp_path, "USERPROFILE": tmp_path}.items():
        monkeypatch.setenv(name, str(value))
    monkeypatch.setenv("WORKBENCH_CACHE", "~/kept")
    monkeypatch.setenv("WORKBENCH_MIRROR", "~/kept")
    fetch(entry)
    assert (tmp_path / "kept" / DIGEST).exists()
    file.unlink()
    monkeypatch.setenv("WORKBENCH_CACHE", "~/empty")
    assert fetch(entry) == "Cold rain"


def test_the_mirror_comes_first_and_is_checked(served, save):
    entry, file = served
    file.unlink()
    save("Cold rain", f"mirror/{DIGEST}")
    assert fetch(entry) == "Cold rain"
    save("Warm rain", f"mirror/{DIGEST}")
    with pytest.raises(UnavailableError, match="changed"):
        fetch(entry)


def test_every_entry_has_credit_and_licence():
    assert (catalogue()[["credit", "licence"]] != "").all(axis=None)


@pytest.mark.parametrize("name", ["waste-land", "waste-land-standard-ebooks"])
def test_the_waste_land(need, name):
    need(name)
    text = read(name)
    assert (len(text.lines), len(text.sections)) == (434, 5)
    assert text.printed_line_at(len(text.string) - 1) == 433
    assert list(text.headings) == [1, 77, 173, 312, 322]
    assert not any(char.isdigit() or char == "_" for char in text.string)


def test_dubliners_is_fifteen_works_unless_told_otherwise(need):
    need("dubliners")
    many, one = read("dubliners"), read("dubliners", works="one")
    assert (len(many.works), len(one.works), many.notices, many.string) == (15, 1, (), one.string)


def test_night_and_day_has_its_apostrophes(need):
    need("night-and-day")
    text = read("night-and-day")
    assert (len(text.parts), "don’t" in text.string, "don t " in text.string) == (34, True, False)
