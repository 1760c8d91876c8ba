"""The copy of a text in a stored file, from which every result can be found again."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from workbench.annotations.earlier import digest_of
from workbench.errors import WorkbenchError
from workbench.text.model import FORMS, Mark, Origin, Section, Text
from workbench.text.parts import Part

_VALUES = ("credit", "form_inferred", "numbers_inferred", "has_speaker_labels")
_LISTS = ("printed_numbers", "line_labels", "set_aside", "notices")
_RECORDS: dict[str, tuple[type, tuple[str, ...]]] = {
    "parts": (Part, ("title", "level", "start", "end", "name", "number", "is_work", "restarts")),
    "sections": (Section, ("title", "start", "end")),
    "pages": (Mark, ("offset", "name")),
    "speakers": (Mark, ("offset", "name")),
}


def _checksum(string: str, structure: object) -> str:
    return digest_of(json.dumps(structure, sort_keys=True) + string)


@lru_cache(maxsize=2)
def as_stored(text: Text) -> dict[str, Any]:
    """A text's words, and the structure that was read with them."""
    structure = {name: getattr(text, name) for name in (*_VALUES, *_LISTS)}
    for name, (_, keys) in _RECORDS.items():
        structure[name] = [[getattr(each, key) for key in keys] for each in getattr(text, name)]
    checked = {"structure": structure, "checksum": _checksum(text.string, structure)}
    return {"form": text.form, **checked, "string": text.string}


def text_in(stored: Mapping[str, Any]) -> Text | None:
    """The text that a file holds. One of version 2 holds no structure, and one of 1 no text."""
    about, known = stored["text"], dict[str, Any]()
    if not about.get("string") or about.get("form") not in FORMS:
        return None
    if structure := about.get("structure"):
        if about.get("checksum") != _checksum(about["string"], structure):
            raise WorkbenchError("The text in that reading was changed; name the text's own file.")
        known = {name: structure[name] for name in _VALUES}
        known |= {name: tuple(structure[name]) for name in _LISTS}
        for name, (record, keys) in _RECORDS.items():
            rows = (dict(zip(keys, row, strict=True)) for row in structure[name])
            known[name] = tuple(record(**row) for row in rows)
    if isinstance(source := about.get("source"), str):
        known["origin"] = Origin(source, tuple)
    return Text(about["string"], about["form"], about["title"], **known)
