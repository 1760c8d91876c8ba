"""The numbers that Word prints before list items and headings (ISO/IEC 29500-1, 17.9)."""

import re
from collections import defaultdict
from typing import Any, NamedTuple

from workbench.readers.formats.word.styles import Properties, integer, is_on, properties_of

BULLET = "•"
_ROMAN = {"C": 100, "XC": 90, "L": 50, "XL": 40, "X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1}
_DEEPEST = 8


class _List(NamedTuple):
    """A ``num``. All that have one abstract definition share its ``counts``, by level."""

    levels: defaultdict[int, Properties]
    counts: dict[int, int]
    unused_restarts: set[int]


def _numeral(number: int, number_format: str) -> str:
    if number_format.endswith("Letter") and 0 < number <= 26:
        numeral = chr(ord("A") + number - 1)
    elif number_format.endswith("Roman") and 0 < number < 400:
        numeral = ""
        for letters, worth in _ROMAN.items():
            numeral, number = numeral + letters * (number // worth), number % worth
    else:
        return "" if number_format == "none" else str(number)
    return numeral.lower() if number_format.startswith("lower") else numeral


def _start(level: Properties) -> int:
    return integer(level, "startOverride.val", integer(level, "start.val", 1))


def _definitions(root: Any, styles: Any) -> dict[str, Any]:
    """The abstract definition of each ``numId``, or that of the list style to which it links."""
    abstract = {each.get("abstractNumId"): each for each in root.iter("abstractNum")}
    by_list = {
        num.get("numId"): abstract.get(properties_of(num).get("abstractNumId.val"), num)
        for num in root.iter("num")
    }
    by_style = {link.get("val"): link.getparent() for link in root.iter("styleLink")}
    for style in styles.iterfind("style[@type='numbering']"):
        if (key := properties_of(style.find("pPr")).get("numId.val")) in by_list:
            by_style.setdefault(style.get("styleId"), by_list[key])
    for key, definition in by_list.items():
        if (link := definition.find("numStyleLink")) is not None:
            by_list[key] = by_style.get(link.get("val"), definition)
    return by_list


class Numbering:
    """The counters of a document's lists, from the roots of its numbering and its styles."""

    def __init__(self, root: Any, styles: Any) -> None:
        definitions, counts = _definitions(root, styles), defaultdict[Any, dict[int, int]](dict)
        self._lists: dict[str, _List] = {}
        for num in root.iter("num"):
            definition, levels = definitions[num.get("numId")], defaultdict[int, Properties](dict)
            for level in (*definition.iter("lvl"), *num.iter("lvl", "lvlOverride")):
                levels[integer(dict(level.attrib), "ilvl")] |= properties_of(level)
            restarts = {depth for depth, level in levels.items() if "startOverride.val" in level}
            self._lists[num.get("numId")] = _List(levels, counts[definition], restarts)

    def level_of_style(self, list_id: str, style_id: str) -> Properties:
        """The ``ilvl`` of the list's level that names this paragraph style, if one does."""
        levels = self._lists[list_id].levels if list_id in self._lists else {}
        linked = [depth for depth, level in levels.items() if level.get("pStyle.val") == style_id]
        return {"ilvl.val": str(linked[0])} if linked else {}

    def next_label(self, paragraph: Properties) -> str:
        """Count a paragraph, and give what is printed before it: "•", "Chapter 3" or nothing."""
        if (key := paragraph.get("numId.val", "0")) == "0":
            return ""
        if key not in self._lists:
            return BULLET
        depth = min(integer(paragraph, "ilvl.val"), _DEEPEST)
        self._count(self._lists[key], depth)
        levels, counts, _ = self._lists[key]
        if levels[depth].get("numFmt.val", "bullet") == "bullet":
            return BULLET

        def numeral(placeholder: re.Match[str]) -> str:
            level = levels[shown := int(placeholder[1]) - 1]
            number_format = "" if is_on(levels[depth], "isLgl.val") else level.get("numFmt.val", "")
            return _numeral(counts.get(shown, _start(level)), number_format)

        return re.sub(r"%(\d)", numeral, levels[depth].get("lvlText.val", "")).strip()

    @staticmethod
    def _count(numbered: _List, depth: int) -> None:
        levels, counts, unused_restarts = numbered
        if depth in unused_restarts:
            unused_restarts.remove(depth)
            counts.pop(depth, None)
        counts[depth] = counts[depth] + 1 if depth in counts else _start(levels[depth])
        for skipped in range(depth):
            counts.setdefault(skipped, _start(levels[skipped]))
        for deeper in range(depth + 1, _DEEPEST + 1):
            # lvlRestart is the last level, from 1, after which this one starts again; 0 is none.
            if depth < integer(levels[deeper], "lvlRestart.val", deeper):
                counts.pop(deeper, None)
