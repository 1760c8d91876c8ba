"""Write a set of files into a folder, and replace only what we wrote there for the same owner.

A hidden record in the folder holds each set's owner and the SHA-256 of each of its files.
"""

import hashlib
import json
import os
from collections.abc import Collection, Iterator, Mapping
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from workbench.errors import WorkbenchError
from workbench.files.locking import locked
from workbench.files.writing import unwritable, write_file
from workbench.text.model import counted

RECORD, VERSION = ".workbench-files.json", 1
_PATIENCE, _MOST_NAMED = 30, 3


class Written(NamedTuple):
    """The files of a run, and what it kept or removed."""

    paths: list[Path]
    notices: list[str]


class _Set(NamedTuple):
    owner: list[str]
    label: str
    files: dict[str, str]


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _digest_on_disk(path: Path) -> str | None:
    """The digest of a file; "" for a link or a folder, and None if the name is free."""
    if not os.path.lexists(path):
        return None
    return _digest(path.read_bytes()) if path.is_file() and not path.is_symlink() else ""


def _recorded(folder: Path) -> list[_Set]:
    """Without a sound record every file is taken for the user's, which loses nothing."""
    try:
        record = json.loads((folder / RECORD).read_bytes())
        is_later = record["version"] > VERSION
        present = set(os.listdir(folder))  # noqa: PTH208
        sets = [
            _Set([*s["owner"]], s["label"], {n: d for n, d in s["files"].items() if n in present})
            for s in ([] if is_later else record["sets"])
        ]
    except (FileNotFoundError, ValueError, LookupError, TypeError, AttributeError):
        return []
    if is_later:
        raise WorkbenchError(
            f"A later Style Workbench wrote to {folder}; upgrade, or name another folder."
        )
    return [found for found in sets if found.files]


def _numbered(start: str) -> Iterator[str]:
    return (f"{start}-{number}" for number in count(2))


def _named(names: Collection[str]) -> str:
    first = ", ".join(sorted(names)[:_MOST_NAMED])
    more = len(names) - _MOST_NAMED
    return f"{first} and {counted(more, 'other file')}" if more > 0 else first


def _write(folder: Path, files: Mapping[str, bytes], owner: list[str], hint: str) -> Written:
    """Choose a label that no other set uses, write beside edited files, and remove stale ones."""
    sets = _recorded(folder)
    own = next((found for found in sets if {*found.owner} & {*owner}), _Set(owner, "", {}))
    others = [found for found in sets if found is not own]
    taken = {name for other in others for name in other.files}
    labels = chain([own.label, hint], _numbered(hint))
    label = next(one for one in labels if taken.isdisjoint(name.format(one) for name in files))
    ours = {
        name: digest
        for name, digest in own.files.items()
        if _digest_on_disk(folder / name) == digest
    }

    made: dict[str, str] = {}
    passed: list[str] = []
    for pattern, data in files.items():
        digest, new = _digest(data), f"{label}-new"
        for name in map(pattern.format, chain([label, new], _numbered(new))):
            if name in ours or (
                name not in taken and _digest_on_disk(folder / name) in (None, digest)
            ):
                made[write_file(folder / name, data).name] = digest
                break
            if name in passed:
                break
            passed.append(name)

    earlier = {name: digest for name, digest in ours.items() if name not in made}
    # If the first file is unchanged, so are the results, and the earlier run's other files hold.
    kept = earlier if next(iter(made.values())) in own.files.values() else {}
    removed = earlier.keys() - kept.keys()
    for name in removed:
        (folder / name).unlink()
    record = [found._asdict() for found in (*others, _Set(owner, label, made | kept))]
    write_file(folder / RECORD, json.dumps({"version": VERSION, "sets": record}) + "\n")

    diverted = made.keys() - {name.format(label) for name in files}
    edited = own.files.keys() - ours.keys() - made.keys() - {*passed}
    notices = {
        f"Another text or reader has files of the usual names in {folder}; they are kept, and "
        f"these have “{label}” in theirs.": taken & {name.format("") for name in files} and label,
        f"Kept {_named(passed)}, which may be your own work, and wrote {_named(diverted)} "
        "instead.": passed,
        f"Kept {_named(edited)} of an earlier run, which you have edited.": edited,
        f"Kept {_named(kept)} of an earlier run with the same results.": kept,
        f"Removed {_named(removed)} of an earlier run, which this one does not make.": removed,
    }
    return Written([folder / name for name in made], [said for said, due in notices.items() if due])


def write_set(
    folder: Path, files: Mapping[str, str | bytes], owner: Collection[object], hint: str = ""
) -> Written:
    """Write some files. Each name has ``{}`` where a label goes if the plain name is taken.

    A name without it must come from the file's contents, and is passed over if it is taken.
    An earlier set is replaced if it shares any mark of ``owner``. ``hint`` is the label to prefer.
    """
    packed = {n: d.encode(errors="replace") if isinstance(d, str) else d for n, d in files.items()}
    marks = [_digest(json.dumps(mark).encode()) for mark in owner]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with locked(folder / f"{RECORD}.lock", _PATIENCE):
            return _write(folder, packed, marks, hint and f"-{hint}")
    except OSError as error:
        raise unwritable(folder, error) from None
