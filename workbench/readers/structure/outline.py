"""A text's parts: which are separate works, where lines count anew, and what each is called."""

import re
from collections import Counter
from itertools import groupby, pairwise

from workbench.readers.draft import Line
from workbench.readers.structure.nesting import COLLECTION, Heading, Node, nest
from workbench.readers.structure.titles import KINDS, Title, as_cited
from workbench.text.model import Form
from workbench.text.parts import Part, Works

_POEMS = {"sonnet", "poem", "psalm", "ode", "elegy", "eclogue"}
_COUNTED_APART = {"book", "canto", "act", "scene", "chapter", "letter"}
_PROSE_COLLECTION = re.compile(r"\b(?:essays|stories|tales|sketches|sermons|lectures)\b", re.I)
_PERHAPS_ONE = (
    "Its {} titled parts were read as separate poems, which the file does not say they are. If "
    'they are the sections of one poem, give --works one (works="one" in Python).'
)
_PERHAPS_MANY = (
    "Its {} titled parts were read as one work, since the file does not say what they are. If "
    'they are separate essays or stories, give --works many (works="many" in Python).'
)
_MOST_TITLED_SECTIONS, _SONNET, _FEWEST_CHAPTERS, _FEWEST_ESSAYS = 12, 14, 10, 3


def _is_numbered_through(roots: list[Node], lines: list[Line]) -> bool:
    """Whether the margin counts on across the headings, as it does in one poem."""
    numbered = [(at, line.printed_number) for at, line in enumerate(lines) if line.printed_number]
    rises = all(a < b for (_, a), (_, b) in pairwise(numbered))
    if not (rises and numbered and len(roots) > 1):
        return False
    return numbered[0][0] < roots[-1].heading.first <= numbered[-1][0] < 1.2 * numbered[-1][1]


def _are_works(siblings: list[Node], within: str) -> bool:
    """Whether the parts of some verse are poems, and not the sections of one poem."""
    proper = [node for node in siblings if not node.title.is_matter]
    styles = Counter(node.title.style for node in proper)
    if len(proper) < 2:
        return False
    if 2 * styles["title"] > len(proper) or styles.keys() & _POEMS:
        return True
    if styles.keys() & KINDS.keys():
        return False
    titled = sum(bool(node.title.words) for node in proper)
    sonnets = sum(node.length == _SONNET for node in proper)
    return (
        COLLECTION.search(within) is not None
        or (titled > _MOST_TITLED_SECTIONS and 2 * titled > len(proper))
        or (sonnets > _MOST_TITLED_SECTIONS and sonnets > 0.8 * len(proper))
    )


def _mark_works(siblings: list[Node], within: str) -> bool:
    """Mark the poems of a volume, within whatever books or groups hold them."""
    are_works, found = _are_works(siblings, within), False
    are_groups = 2 * sum(bool(node.children) for node in siblings) >= len(siblings)
    for node in siblings:
        is_play = node.title.style in ("act", "scene")
        may_be_group = not is_play and (are_groups or are_works or node.title.value is None)
        is_group = may_be_group and _mark_works(node.children, node.title.words)
        node.is_work = are_works and not is_group and not is_play
        found = found or is_group or node.is_work
    return found


def _infer_works(roots: list[Node], form: Form, title: str, lines: list[Line]) -> list[str]:
    """Mark the parts that are separate works. Returns a notice if titles are the only evidence."""
    proper = [root for root in roots if not root.title.is_matter]
    titled = sum(root.title.style == "title" for root in proper)
    are_titled = titled > max(1, len(proper) / 2)
    if form == "prose":
        is_collection = are_titled and _PROSE_COLLECTION.search(title) is not None
        for root in roots:
            root.is_work = is_collection
        has_chapters = any(node.title.style == "chapter" for node in _in_reading_order(roots))
        is_settled = is_collection or has_chapters or titled < _FEWEST_ESSAYS
        return [_PERHAPS_MANY.format(titled)] if are_titled and not is_settled else []
    if _is_numbered_through(roots, lines):
        return []
    _mark_works(roots, title)
    is_settled = (
        COLLECTION.search(title) is not None
        or titled > _MOST_TITLED_SECTIONS
        or not all(root.is_work for root in proper)
        or any(line.printed_number for line in lines)
    )
    return [_PERHAPS_ONE.format(titled)] if are_titled and not is_settled else []


def _rank(outer: Title, inner: Title) -> int:
    """How far in a heading lies. A bare number stands for a chapter, unless it holds numbers."""
    is_chapter = outer.style == "number" or (outer.value is not None and inner.value is None)
    return KINDS.get(outer.style, 2 * is_chapter)


def _mark_restarts(siblings: list[Node], form: Form) -> None:
    """Mark the parts whose lines count from 1. If one does, so do its siblings and its parent."""
    for node in siblings:
        ranks = (_rank(outer.title, node.title) for outer in node.ancestors)
        is_inside = any(rank > 1 for rank in ranks)
        is_apart = node.title.style in _COUNTED_APART or (form == "prose" and not is_inside)
        _mark_restarts(node.children, form)
        node.restarts = node.is_work or is_apart or any(child.restarts for child in node.children)
    if any(node.restarts for node in siblings):
        for node in siblings:
            node.restarts = True


def _own_name(node: Node) -> str:
    _, style, value, words, within = node.title
    if within is not None:
        return f"{style.title()} {within}.{value}"
    if style in KINDS and not (style == "section" and words):
        return f"{style.title()} {value}"
    if style == "number" or not words:
        return f"{'No.' if style == 'number' or node.is_work else 'Section'} {value}"
    return as_cited(words)


def _call_numbers_chapters(nodes: list[Node]) -> None:
    """Many parts of prose that are headed by a bare number are chapters."""
    bare = [
        n for n in nodes if n.restarts and not n.is_work and _own_name(n).startswith("Section ")
    ]
    if len(bare) >= _FEWEST_CHAPTERS:
        for node in bare:
            if not node.children and node.title.style not in KINDS:
                node.title = node.title._replace(style="chapter")


def _give_names(nodes: list[Node]) -> None:
    """Give each part the shortest name and number that no other has."""
    names = Counter(map(_own_name, nodes))
    numbers = Counter((node.title.style, node.title.value) for node in nodes)
    repeated = {style for (style, _), count in numbers.items() if count > 1} | {"scene"}
    by_depth = sorted(nodes, key=lambda node: len(node.ancestors))
    for _, generation in groupby(by_depth, key=lambda node: len(node.ancestors)):
        for node in (peers := list(generation)):
            name, parent = _own_name(node), node.parent
            _, style, value, _, within = node.title
            is_a_number = name.endswith(f" {value}")
            in_work = any(outer.is_work for outer in node.ancestors)
            if parent and (names[name] > 1 or in_work or (is_a_number and style in repeated)):
                name = f"{parent.name}, {name}"
            elif names[name] > 1 and value is not None and not is_a_number:
                name = f"{name} (No. {value})"
            node.name = name
            if within is not None:
                node.number = f"{within}.{value}"
            elif value is not None and parent and parent.number and (style in repeated or in_work):
                node.number = f"{parent.number}.{value}"
            elif value is not None and not in_work:
                node.number = str(value)
        counts, seen = Counter(node.name for node in peers), Counter[str]()
        for node in peers:
            seen[node.name] += 1
            node.name += f" ({seen[node.name]})" * (counts[node.name] > 1)


def _in_reading_order(siblings: list[Node]) -> list[Node]:
    for node in siblings:
        node.children = [child for child in node.children if child.length]
    return [below for node in siblings for below in (node, *_in_reading_order(node.children))]


def outline(
    headings: list[Heading],
    form: Form,
    title: str,
    length: int,
    lines: list[Line],
    works: Works | None,
    notices: list[str],
) -> list[tuple[Part, str]]:
    """Each part of a text of that length and those lines, with the style of its heading.

    A doubt about which parts are separate works is added to ``notices``.
    """
    roots = nest(headings, form, title, length, len(lines))
    nodes = _in_reading_order(roots)
    if works is not None:
        for root in roots:
            root.is_work = works == "many"
    elif any(node.heading.line.is_work for node in nodes):
        for node in nodes:
            node.is_work = node.heading.line.is_work and not any(a.is_work for a in node.ancestors)
    else:
        notices += _infer_works(roots, form, title.partition("(")[0], lines)
    _mark_restarts(roots, form)
    if form == "prose":
        _call_numbers_chapters(nodes)
    _give_names(nodes)
    return [
        (
            Part(
                node.title.printed,
                len(node.ancestors) + 1,
                node.heading.start,
                node.end,
                node.name,
                node.number,
                node.is_work,
                node.restarts,
            ),
            node.title.style,
        )
        for node in nodes
    ]
