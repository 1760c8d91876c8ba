"""What TEI's divisions say of a text's parts, with a heading or without."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from workbench.readers.draft import Line
from workbench.readers.structure.titles import KINDS, Title, parse_title
from workbench.text.parts import value_of

_DIVISION = re.compile(r"div\d?")
_WORKS = {"poem", "sonnet", "ode", "elegy", "ballad", "story", "tale", "essay", "play"}
_WITHIN_A_PART = ("floatingText", "sp", "quote", "p", "note")
_OTHER_GROUPS = "preceding-sibling::lg[1] | following-sibling::lg[1]"


def _kind(element: Any) -> str:
    """The sort of part that an element is, or nothing if it is none."""
    tag, kind = element.tag, element.get("type", "").lower()
    parent = getattr(element.getparent(), "tag", "")
    if (tag, parent) in (("TEI", "teiCorpus"), ("text", "group")):
        return "work"
    if next(element.iterancestors(*_WITHIN_A_PART), None) is not None:
        return ""
    if _DIVISION.fullmatch(tag) and parent:
        return kind or "div"
    return kind if tag == "lg" and (kind in _WORKS or kind == "canto") else ""


def _heading(element: Any) -> Title | None:
    head = element.find("head")
    return None if head is None else parse_title("".join(head.itertext()) or "?")[0]


def _citations(siblings: list[Any], kind: str) -> Iterator[str]:
    """What each of some parts is cited as, such as "Act 2", or "" if its heading is enough."""
    headings = [_heading(element) for element in siblings]
    prints_numbers = 2 * sum(bool(each and each.value) for each in headings) >= len(siblings)
    number = 0
    for element, heading in zip(siblings, headings, strict=True):
        stated = value_of(element.get("n", "").rpartition(".")[2] or "?")
        if heading and heading.value is None:
            frames_the_rest = heading.is_matter and element in (siblings[0], siblings[-1])
            is_unnumbered = not stated and (prints_numbers or frames_the_rest)
            if is_unnumbered or (prints_numbers and heading.is_matter):
                yield ""
                continue
        number = (heading and heading.value) or stated or number + 1
        citation = f"{kind.title() if kind in KINDS else 'Section'} {number}"
        if kind in ("prologue", "epilogue"):
            yield "" if heading else kind.title()
        elif heading:
            is_named = heading.style in KINDS or kind in _WORKS or not (kind in KINDS or stated)
            yield "" if is_named else citation
        else:
            yield citation if stated is not None or len(siblings) > 1 else ""


def divisions(root: Any) -> dict[Any, Line]:
    """For each element that is a part, the heading that it has if it prints none."""
    tags = ("TEI", "text", "lg", "div", *(f"div{depth}" for depth in range(8)))
    kinds = {element: kind for element in root.iter(*tags) if (kind := _kind(element))}
    groups, citations = defaultdict[tuple[Any, str], list[Any]](list), dict[Any, str]()
    for element, kind in kinds.items():
        groups[element.getparent(), kind].append(element)
    for (_, kind), siblings in groups.items():
        citations.update(zip(siblings, _citations(siblings, kind), strict=True))
    works = {
        element
        for element, kind in kinds.items()
        if kind in (*_WORKS, "work")
        and not any(kinds.get(above) in _WORKS for above in element.iterancestors())
    }
    found: dict[Any, Line] = {}
    for element in kinds:
        title = " ".join((element.findtext("teiHeader//titleStmt/title") or "").split())
        has_head, is_work = element.find("head") is not None, element in works and len(works) > 1
        is_lone_poem = element.tag == "lg" and not element.xpath(_OTHER_GROUPS)
        division = "" if title or (is_work and has_head) else citations[element]
        if has_head or ((title or division) and not is_lone_poem):
            level = 1 + sum(above in found for above in element.iterancestors())
            found[element] = Line(
                title or division, is_heading=True, level=level, is_work=is_work, division=division
            )
    return found
