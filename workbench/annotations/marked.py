"""A reading from a copy of the text with <VS> at each switch, or from the TEI that we publish."""

import re
from collections.abc import Container
from typing import Any

from workbench.annotations.anchors import AnchorFinder, anchor_at
from workbench.annotations.extents import end_of
from workbench.annotations.reading import Boundary, place_of
from workbench.errors import WorkbenchError
from workbench.speakers.cast import Character
from workbench.text.model import Text
from workbench.text.segments import JOINT_SPEAKERS
from workbench.voices.own_passages import OwnPassage

OUR_TEI, SCHOLARS_ID, OWN_MARKS = "Exported from Style Workbench.", "reader", "corrections"
FREE_INDIRECT_ID = "free-indirect"
MARKER = re.compile(r"(?:<|&lt;)\s*(/?)\s*VS\b(?:[\s:=]+([^<>\n]{0,80}?))?\s*/?\s*(?:>|&gt;)", re.I)
_ALONE = re.compile(rf"^([^\S\n]*(?:{MARKER.pattern}))[^\S\n]*\n(\s*)", re.I | re.M)
_XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
_LINE_AND_CHARACTER = re.compile(r"#line-([1-9][0-9]{0,8}) ([0-9]{1,9})")
_ATTRIBUTE = re.compile(r"^\w+\s*=\s*")


def without_markers(string: str) -> tuple[str, list[tuple[int, str]]]:
    """The string as it was before marking, and each marker's offset in it and voice."""
    # A marker on a line of its own must not leave a blank line, which would part a stanza.
    string = _ALONE.sub(lambda alone: alone[4] + alone[1].strip(), string)
    pieces, markers, length, start = [], [], 0, 0
    for marker in MARKER.finditer(string):
        pieces.append(string[start : marker.start()])
        length, start = length + len(pieces[-1]), marker.end()
        before, after = pieces[-1][-1:], string[start : start + 1]
        if after == " " and before in ("", " ", "\n"):
            start += 1
        elif before.isalnum() and after.isalnum():
            pieces.append(" ")
            length += 1
        if not marker[1]:
            markers.append((length, _ATTRIBUTE.sub("", marker[2] or "").strip("\"'“”‘’ ")))
    return "".join([*pieces, string[start:]]), markers


def boundaries_at_markers(
    string: str, markers: list[tuple[int, str]], text: Text
) -> list[Boundary]:
    """A boundary at each marker of the string, headings and all, from which a text was read."""
    finder, boundaries = AnchorFinder(text.string, string), []
    for at, name in markers:
        found = finder.find(anchor_at(string, at), at)
        if (found := finder.following(at) if found is None else found) is not None:
            boundaries.append(Boundary(place_of(text, found), name))
    return boundaries


def published_boundaries(root: Any) -> tuple[str, list[Boundary], list[int]]:
    """The words of our own TEI, each boundary in them, and each place of no switch.

    Where a scholar's marks lie over other voices, only the scholar's are given.
    """
    names = {f"#{p.get(_XML_ID)}": p.findtext("persName", "") for p in root.iter("person")}
    lines, start, boundaries, no_switch = [], 0, [Boundary(0)], []
    responsible = f"#{SCHOLARS_ID}" if root.find(f".//respStmt[@{_XML_ID}]") is not None else None
    for line in root.iterfind("text/body//*[@n]"):
        words = line.text or ""
        for child in line:
            is_theirs, at = child.get("resp") == responsible, start + len(words)
            if child.tag == "milestone" and is_theirs:
                boundaries.append(Boundary(at, confidence=child.get("cert", "")))
            elif child.tag == "anchor":
                no_switch.append(at)
            elif child.tag == "note":
                boundaries[-1] = boundaries[-1]._replace(note=child.text or "")
            elif child.tag == "said" and is_theirs and not child.get("direct"):
                speakers = (names.get(pointer, "") for pointer in child.get("who", "").split())
                boundaries[-1] = boundaries[-1]._replace(voice=JOINT_SPEAKERS.join(speakers))
            words += ("" if child.tag == "note" else "".join(child.itertext())) + (child.tail or "")
        # Marks are placed by counting lines, and a paragraph may hold line breaks of its own.
        lines.append(words.replace("\n", " ") + "\n")
        start += len(lines[-1])
    first, *rest = boundaries
    first = rest.pop(0) if rest and not rest[0].offset else first
    return "".join(lines), [first, *rest], no_switch


def _own_spans(root: Any, kind: str) -> list[Any]:
    return list(root.iterfind(f"standOff/spanGrp[@type='{OWN_MARKS}']/span[@type='{kind}']"))


def published_marks(root: Any, kind: str, words: str, text: Text) -> list[Boundary]:
    """The scholar's marks of one kind in our own TEI of those words, placed in a text."""
    lines, marks = words.split("\n"), []
    for span in _own_spans(root, kind):
        place = _LINE_AND_CHARACTER.fullmatch(f"{span.get('from')} {span.get('n')}")
        name, *earlier = [each.text or "" for each in span.iter("name")] or [""]
        if not place or not (name or kind == FREE_INDIRECT_ID):
            raise WorkbenchError(f"The TEI is damaged: a {kind} has lost its place or its name.")
        at = sum(len(line) + 1 for line in lines[: int(place[1]) - 1]) + int(place[2])
        marks.append(Boundary(min(at, len(words) - 1), name, known_as=tuple(earlier)))
    found = boundaries_at_markers(words, [mark[:2] for mark in marks], text) if marks else []
    return [mark._replace(offset=at.offset) for mark, at in zip(marks, found, strict=False)]


def published_passages(root: Any, words: str, text: Text) -> tuple[OwnPassage, ...]:
    """Their marks of free indirect discourse, likewise."""
    starts, passages = published_marks(root, FREE_INDIRECT_ID, words, text), []
    for mark, span in zip(starts, _own_spans(root, FREE_INDIRECT_ID), strict=False):
        if end := end_of(text.string, mark.offset, span.text or ""):
            is_removed = span.get("subtype") == "removed"
            passages.append(OwnPassage(mark.offset, end, mark.voice, is_removed, mark.known_as))
    return tuple(passages)


def published_cast(root: Any, later: Container[str]) -> tuple[Character, ...]:
    """The characters to whom our own TEI gives aliases, and those who are ``later`` namesakes."""
    people = ([name.text or "" for name in each.iter("persName")] for each in root.iter("person"))
    cast = (Character(names[0], tuple(names[1:])) for names in people if names)
    return tuple(each for each in cast if each.aliases or each.name in later)
