"""What TEI's divisions say of a text's parts, with a heading or without."""

import re
from collections import Counter
from typing import Any

from workbench.readers.draft import Line
from workbench.readers.structure.titles import KINDS, parse_title
from workbench.text.parts import value_of

_DIVISION = re.compile(r"div\d?")
_WORKS = {"poem", "sonnet", "ode", "elegy", "ballad", "story", "tale", "essay", "play"}
_WITHIN_A_PART = ("floatingText", "sp", "quote", "p", "note")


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


def divisions(root: Any) -> dict[Any, Line]:
    """For each element that is a part, the heading that it has if it prints none."""
    tags = ("TEI", "text", "lg", "div", *(f"div{depth}" for depth in range(8)))
    kinds = {element: kind for element in root.iter(*tags) if (kind := _kind(element))}
    siblings = Counter((element.getparent(), kind) for element, kind in kinds.items())
    works = [element for element, kind in kinds.items() if kind in (*_WORKS, "work")]
    outermost = {
        work for work in works if not any(kinds.get(a) in _WORKS for a in work.iterancestors())
    }
    seen, found = Counter[tuple[Any, str]](), dict[Any, Line]()
    for element, kind in kinds.items():
        seen[place := (element.getparent(), kind)] += 1
        head = element.find("head")
        title = " ".join((element.findtext("teiHeader//titleStmt/title") or "").split())
        number = value_of(element.get("n", "").rpartition(".")[2] or "?")
        is_numbered = number is not None or siblings[place] > 1
        if head is None and not (title or is_numbered or kind in ("prologue", "epilogue")):
            continue
        if head is None and element.tag == "lg" and len(element.getparent().findall("lg")) == 1:
            continue
        division = f"{kind.title() if kind in KINDS else 'Section'} {number or seen[place]}"
        is_work = element in outermost and len(outermost) > 1
        if kind in ("prologue", "epilogue"):
            division = kind.title() * (head is None)
        elif head is not None:
            has_own = parse_title("".join(head.itertext()) or "?")[0].style in KINDS
            is_named = is_work or kind in _WORKS or not (kind in KINDS or number)
            division = "" if has_own or is_named else division
        level = 1 + sum(above in found for above in element.iterancestors())
        found[element] = Line(
            title or division, True, level=level, is_work=is_work, division=division * (not title)
        )
    return found
