"""The format of a stored reading, or of stored labels.

In memory a file is one dictionary of items. A boundary's key is its offset, and any other key
opens with the sign of its section. The key "!" is there if the voices are fitted to the reading.
"""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from workbench.annotations.earlier import TextAlignment, digest_of
from workbench.annotations.stored_text import as_stored
from workbench.errors import WorkbenchError
from workbench.files.kinds import plain_string
from workbench.files.limits import file_bytes
from workbench.text.model import Text, counted

Item = dict[str, Any]
Items = dict[str, Item]
VERSION = 4
KINDS = ("reading", "labels")
WAITING, NO_SWITCH, CAST, FITTED = "?", "-", "@", "!"
TELLER, NAMESAKE, APART, FREE_INDIRECT = ">", "/", "~", "*"
# The items that have no place in the text.
PLACELESS = (CAST, APART, FITTED)
_SECTIONS = {
    "waiting": WAITING,
    "no_switch": NO_SWITCH,
    "cast": CAST,
    "tellers": TELLER,
    "namesakes": NAMESAKE,
    "apart": APART,
    "free_indirect": FREE_INDIRECT,
}


@lru_cache(maxsize=4)
def identity(text: Text) -> dict[str, Any]:
    """What tells a text from any other."""
    return {"title": text.title, "sha256": digest_of(text.string), "characters": len(text.string)}


def waiting(item: Item, rival_of: str = "") -> Items:
    """An item whose place is lost, or that is another version of the one under some key."""
    held = {name: value for name, value in item.items() if name != "rival_of"}
    key = WAITING + digest_of(json.dumps(held, sort_keys=True))[:12]
    return {key: held | {"rival_of": rival_of}}


def placed(items: Items) -> Items:
    """The boundaries or the labels alone."""
    return {key: item for key, item in items.items() if key[0] not in (*_SECTIONS.values(), FITTED)}


def section(items: Items, sign: str) -> Items:
    """The items of one kind, such as ``TELLER``."""
    return {key: item for key, item in items.items() if key[0] == sign}


def serialised(kind: str, text: Text, reader: str, items: Items, undo: Sequence[Item] = ()) -> str:
    """A "reading" or some "labels". It holds the whole text, so that the work can follow it."""
    sections = {
        name: {key[1:]: item for key, item in section(items, sign).items()}
        for name, sign in _SECTIONS.items()
        if kind == "reading" or sign not in (TELLER, NAMESAKE, APART, FREE_INDIRECT)
    }
    source = {"source": text.origin and text.origin.digest, **as_stored(text)}
    head = {"format": f"style-workbench-{kind}", "version": VERSION, "reader": reader}
    head |= {"fitted": FITTED in items} if kind == "reading" else {}
    body = {"items": placed(items), **sections, "undo": undo, "text": identity(text) | source}
    return json.dumps(head | body) + "\n"


def _is_whole(stored: dict[str, Any]) -> bool:
    shapes = {"version": int, "reader": str, "text": dict, "items": dict, "undo": list}
    shapes |= {name: dict for name in _SECTIONS if name in stored}
    if not all(isinstance(stored.get(key), shape) for key, shape in shapes.items()):
        return False
    items = [pair for name in ("items", *_SECTIONS) for pair in stored.get(name, {}).items()]
    text = {"string": "", "characters": 0} | stored["text"]
    return (
        [type(text.get(n)) for n in ("title", "sha256", "string", "characters")]
        == [str] * 3 + [int]
        and all(key and isinstance(item, dict) for key, item in items)
        and all(isinstance(step, dict) for step in stored["undo"])
    )


@lru_cache(maxsize=4)
def _parsed(data: bytes, name: str) -> Any:
    try:
        return json.loads(plain_string(data, name))
    except (json.JSONDecodeError, RecursionError):
        raise WorkbenchError(f"{name} is damaged, and was left as it is; move it away.") from None


def _was_fitted(path: Path) -> bool:
    """Whether a reading of version 2 was fitted, which a hidden file beside it said."""
    with suppress(OSError, ValueError, TypeError, KeyError):
        return json.loads(path.with_name(f".{path.stem}.fitted").read_bytes())["fitted"] is True
    return False


def load(path: Path, kind: str | None = None) -> dict[str, Any]:
    """A stored file of any version so far, if it is whole and of that kind."""
    stored = _parsed(file_bytes(path), str(path))
    found = (
        str(stored.get("format")).removeprefix("style-workbench-") if type(stored) is dict else ""
    )
    if found not in ([kind] if kind else KINDS):
        raise WorkbenchError(f"{path} holds no saved {kind or 'reading or labels'}.")
    if isinstance(stored.get("version"), int) and stored["version"] > VERSION:
        raise WorkbenchError(f"{path} was saved by a later Style Workbench; upgrade to open it.")
    if not _is_whole(stored):
        raise WorkbenchError(f"{path} is damaged, and was left as it is; move it away.")
    others = {
        s + key: item for n, s in _SECTIONS.items() for key, item in stored.get(n, {}).items()
    }
    if stored.get("fitted") is True or (stored["version"] == 2 and _was_fitted(path)):
        others[FITTED] = {}
    return {**stored, "kind": found, "items": stored["items"] | others}


def carried_over(kept: int, lost: int, noun: str, plural: str = "") -> str:
    """What became of some work: "12 of 13 boundaries carried over; 1 needs you"."""
    rest = f"; {lost:,} need{'s' * (lost == 1)} you" * bool(lost)
    return f"{kept:,} of {counted(kept + lost, noun, plural)} carried over{rest}"


def alignment_to(stored: Mapping[str, Any], text: Text, name: str) -> TextAlignment | None:
    """The way from a file's text to another version of it, or None if they are the same."""
    if stored["text"]["sha256"] == identity(text)["sha256"]:
        return None
    if not (alignment := TextAlignment(stored["text"], text)).is_of_one_work(or_a_part=True):
        raise WorkbenchError(
            f"{name} was made on another text, {stored['text']['title']!r}; open it with that text."
        )
    return alignment
