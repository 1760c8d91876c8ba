"""The command on other people's machines."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from workbench.cli import platforms

COMMAND = [sys.executable, "-m", "workbench"]


def test_a_pattern_is_expanded_where_the_shell_does_not(run, save, tmp_path, monkeypatch):
    files = [str(save("Rain. Rain.", f"old [1]/{name}.txt")) for name in "ab"]
    pattern = tmp_path / "old [1]" / "*.txt"
    monkeypatch.setattr(platforms, "SHELL_EXPANDS", False)
    assert [found["file"] for found in run("repetitions", pattern, "--json").objects] == files
    assert "*.doc" in run("repetitions", pattern.with_suffix(".doc")).err


def test_redirected_output_is_utf_8(save):
    poem = save("Rain. Rain.", "雨.txt")
    as_on_windows = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run([*COMMAND, "repetitions", poem], env=as_on_windows, capture_output=True)
    assert "雨" in done.stdout.decode() and "雨" in done.stderr.decode()


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="It needs Linux's full device.")
@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        ("catalogue >/dev/full", 2, "The run was stopped: No space left on device.\n"),
        ("--version >/dev/full", 2, "The run was stopped: No space left on device.\n"),
        ("sing 2>/dev/full", 2, ""),
        ("sing 2>&-", 2, ""),
        ("catalogue >&-", 0, ""),
        ("corpus sample --out out --jobs 1 2>&-", 0, "out/summary.html\n"),
        ("catalogue | true", 0, ""),
    ],
)
def test_a_full_or_closed_output_gives_no_traceback(tmp_path, arguments, status, said):
    shell = ["sh", "-c", f'"$@" {arguments}', "sh", *COMMAND]
    buffered = os.environ | {"PYTHONUNBUFFERED": ""}
    done = subprocess.run(shell, env=buffered, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stdout + done.stderr) == (status, said)


def test_no_pattern_has_a_possessive_group():
    """Python matches these wrongly before 3.11.5, as on Debian 12. An atomic group does as well."""
    sources = (Path(__file__).parents[1] / "workbench").rglob("*.py")
    possessive = re.compile(r"[^\\(]\)(?:[*+?]|\{[\d,]+\})\+")
    assert [path.name for path in sources if possessive.search(path.read_text("utf-8"))] == []
