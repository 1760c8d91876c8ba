import hashlib
import threading
from dataclasses import replace
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from workbench import catalogue, read
from workbench.datasets.entries import entries
from workbench.datasets.fetching import UnavailableError, fetch

DIGEST = hashlib.sha256(b"Cold rain").hexdigest()


@pytest.fixture
def served(tmp_path, monkeypatch, save):
    """An entry whose address is a server of our own."""
    monkeypatch.setenv("WORKBENCH_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("WORKBENCH_MIRROR", str(tmp_path / "mirror"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    file = save("Cold rain", "site/poem.txt")
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=file.parent))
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
