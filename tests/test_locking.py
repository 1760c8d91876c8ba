"""A folder that can be written to can be locked, by one program at a time."""

import errno
import os
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

from workbench import WorkbenchError, analyse_corpus, find_repetitions, read
from workbench.annotations.labels import LabelFile
from workbench.display.outputs import write_set
from workbench.files.locking import locked

fcntl = pytest.importorskip("fcntl")


def as_another_account(monkeypatch):
    """Lock files can be read but not written. Root is never refused, so a mode would not do."""
    really_open = os.open

    def refusing_open(path, flags, *more, **named):
        if str(path).endswith(".lock") and flags & (os.O_RDWR | os.O_WRONLY):
            Path(path).write_bytes(b"")
            raise PermissionError(errno.EACCES, "Permission denied")
        return really_open(path, flags, *more, **named)

    monkeypatch.setattr(os, "open", refusing_open)


@pytest.fixture(params=["ENOLCK", "EOPNOTSUPP", "another account"])
def hindered(request, monkeypatch):
    if request.param == "another account":
        as_another_account(monkeypatch)
    else:
        error = OSError(getattr(errno, request.param), request.param)
        monkeypatch.setattr(fcntl, "flock", Mock(side_effect=error))


def test_every_kind_of_work_is_saved(hindered, no_workers, tmp_path):
    assert write_set(tmp_path, {"a{}.txt": "Rain"}, ["Ann"]).paths[0].read_text() == "Rain"
    LabelFile(tmp_path, read(), "Ann").label(find_repetitions()[0], "designed")
    assert len(LabelFile(tmp_path, read(), "Ann").items()) == 1
    assert len(analyse_corpus("sample", tmp_path / "out", progress=False).documents) == 1


def test_a_second_writer_waits_for_the_first(hindered, tmp_path):
    lock = tmp_path / "a.lock"
    with locked(lock, 0), pytest.raises(WorkbenchError, match=r"a\.lock\.held"), locked(lock, 0):
        pass
    with locked(lock, 0):
        pass


def test_two_accounts_shut_each_other_out(tmp_path):
    lock, refused = tmp_path / "a.lock", "Another program is writing"
    with locked(lock, 0), pytest.MonkeyPatch.context() as patch:
        as_another_account(patch)
        with pytest.raises(WorkbenchError, match=refused), locked(lock, 0):
            pass
    with pytest.MonkeyPatch.context() as patch:
        as_another_account(patch)
        with locked(lock, 0):
            patch.undo()
            with pytest.raises(WorkbenchError, match=refused), locked(lock, 0):
                pass


def test_a_killed_writer_leaves_no_lock_where_the_disk_has_none(hindered, tmp_path):
    script = "import filelock, os, sys; (m := filelock.SoftFileLock(sys.argv[1])).acquire()"
    marker = tmp_path / "a.lock.held"
    subprocess.run([sys.executable, "-c", f"{script}; os._exit(0)", marker], check=True)
    assert marker.exists()
    with locked(tmp_path / "a.lock", 1):
        pass
    assert not marker.exists()


def test_an_error_in_the_work_is_not_taken_for_the_locks(tmp_path):
    with pytest.raises(PermissionError), locked(tmp_path / "a.lock", 0):
        raise PermissionError
