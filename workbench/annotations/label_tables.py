"""Labels in the files that we export: the XML of the Labels tab, and a table of repetitions."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from workbench.annotations.anchors import anchor_at
from workbench.annotations.file_format import Item
from workbench.errors import WorkbenchError
from workbench.files.kinds import file_string
from workbench.files.spreadsheets import number_in, read_records, ungrouped

_SPELLINGS = {
    "designed": "designed d intentional yes y true 1 1.0",
    "secondary": "secondary s",
    "accidental": "accidental a l list no n false 0 0.0",
    "garbage": "garbage",
    "": " nan none <na>",
}
_LABEL_OF = {typed: label for label, listed in _SPELLINGS.items() for typed in listed.split(" ")}


class LabelToPlace(NamedTuple):
    """A label, and what is known of its instance: where it began, and its members' words."""

    item: Item
    start: int
    width: int
    members: list[str]


def label_typed(cell: str, place: str) -> str:
    """The label that a cell of a table stands for, which is "" if it is blank."""
    if (typed := cell.strip().lower()) not in _LABEL_OF:
        raise WorkbenchError(
            f"{place} has the label {cell!r}; use designed, secondary or accidental."
        )
    return _LABEL_OF[typed]


def _sought(place: str, record: Mapping[str, str], members: list[str]) -> LabelToPlace:
    start, width, line = (
        number_in(ungrouped(record.get(n, "1"))) for n in ("start", "width", "line")
    )
    if start is None or width is None or not members:
        raise WorkbenchError(
            f"{place} has lost its start, width or members; leave those as they were."
        )
    item: Item = {
        name: record.get(name, "").strip().lower() for name in ("figure", "unit", "words")
    }
    item |= {
        "label": label_typed(record.get("label", ""), place),
        "confirmed": False,
        "line": int(line or 1),
    }
    return LabelToPlace(
        item | {"anchor": anchor_at(members[0], 0)._asdict()}, int(start), int(width), members
    )


def labels_to_place(path: Path) -> list[LabelToPlace]:
    """Each labelled instance of a file."""
    found = []
    if (string := file_string(path)).lstrip().startswith("<"):
        from workbench.files.xml import parse_xml

        for number, instance in enumerate(
            parse_xml(string, str(path))[0].iter("instance"), start=1
        ):
            members = instance.findall("paragraph/*[@member]")
            where = {
                "start": members[0].get("start", "") if members else "",
                "width": str(len(members)),
            }
            place, words = f"Instance {number} of {path}", [member.text or "" for member in members]
            found.append(_sought(place, {**instance.attrib, **where}, words))
    else:
        for place, record in read_records(path, ["label", "figure", "start", "width", "members"]):
            members = [m.replace(" / ", "\n") for m in record["members"].split(" | ") if m != "…"]
            found.append(_sought(place, record, members))
    return [sought for sought in found if sought.item["label"]]
