"""From headings to nested parts: which holds which, which are works, and what each is called."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from workbench.readers.draft import Line
from workbench.readers.titles import KINDS, Title, as_cited, parse_title
from workbench.text.model import Form
from workbench.text.parts import Part

_SUBTITLE = re.compile(r"[(\[]|(?:by|or|to|being|written)\b|\W*\d{4}", re.I)
_COLLECTION = re.compile(
    r"\b(?:poems|poetry|verses?|sonnets|songs|ballads|lyrics|odes|anthology|works)\b", re.I
)
_POEMS = {"sonnet", "poem", "psalm", "ode", "elegy", "eclogue"}
_COUNTED_APART = {"book", "canto", "act", "scene", "chapter", "letter"}
_MOST_TITLED_SECTIONS, _SONNET, _DEEPEST = 12, 14, 8


class Heading(NamedTuple):
    """A heading, with the offset and the index of the first line under it."""

    line: Line
    start: int
    first: int


@dataclass(eq=False)
class _Node:
    title: Title
    heading: Heading
    parent: "_Node | None" = None
    children: list["_Node"] = field(default_factory=list)
    end: int = 0
    length: int = 0
    is_work: bool = False
    restarts: bool = False
    name: str = ""
    number: str = ""

    @property
    def ancestors(self) -> list["_Node"]:
        return [*self.parent.ancestors, self.parent] if self.parent else []


def _is_subtitle(node: _Node, above: _Node) -> bool:
    """Whether a heading that stands right under another only adds to it."""
    level, level_above = node.heading.line.level, above.heading.line.level
    if node.title.value is not None or node.heading.line.is_work:
        return False
    if above.title.value is not None and not above.title.words:
        return KINDS.get(above.title.style, 2) > 1 or level <= level_above
    return level == level_above and _SUBTITLE.match(node.title.words) is not None


def _nodes(headings: list[Heading]) -> list[_Node]:
    nodes: list[_Node] = []
    for _, stacked in groupby(headings, key=lambda heading: heading.start):
        stack: list[_Node] = []
        for node in (_Node(title, h) for h in stacked for title in parse_title(h.line.text)):
            if not stack or not _is_subtitle(node, stack[-1]):
                stack.append(node)
            elif not (above := stack[-1].title).words:
                printed = f"{above.printed.rstrip('.:')}. {node.title.printed}"
                stack[-1].title = above._replace(printed=printed, words=node.title.words)
        nodes += stack
    return nodes


class _Nesting:
    """Finds each heading's parent, by the source's levels and then by how headings are numbered."""

    def __init__(self, nodes: list[_Node], form: Form) -> None:
        self.form = form
        self.firsts = Counter(node.title.style for node in nodes if node.title.value == 1)
        self.goes_on: set[_Node] = set()
        latest: dict[str, _Node] = {}
        for node in nodes:
            before = latest.get(node.title.style)
            if before and (node.title.value or 0) > (before.title.value or 0):
                self.goes_on.add(before)
            latest[node.title.style] = node

    def holds(self, outer: _Node, node: _Node) -> bool:
        a, b = outer.title, node.title
        if (level := outer.heading.line.level) and node.heading.line.level not in (0, level):
            return level < node.heading.line.level
        if a.is_matter or (level and "title" in (a.style, b.style) and b.style not in KINDS):
            return False
        if a.style in KINDS and b.style in KINDS:
            return KINDS[a.style] <= KINDS[b.style]
        if a.style == "title":
            return b.style != "title" and (self.form == "verse" or self.firsts[b.style] > 1)
        if b.style == "title":
            is_inside = outer in self.goes_on or outer.heading.start == node.heading.start
            is_broad = KINDS.get(a.style, 2) < 2 or self.form == "prose"
            return not level and (is_inside or (is_broad and not b.is_matter))
        return b.style not in KINDS or self.firsts[b.style] > 1

    def parent(self, node: _Node, last: _Node) -> _Node | None:
        chain = [*last.ancestors, last][:_DEEPEST]
        level, style = node.heading.line.level, node.title.style
        peers = [o for o in chain if (o.title.style, o.heading.line.level) == (style, level)]
        if peers and style != "title":
            is_sequel = peers[-1] in self.goes_on
            below = chain[chain.index(peers[-1]) + 1 :]
            # A count that starts again under a new title belongs to that title.
            if is_sequel or not any(outer.title.style == "title" for outer in below):
                return peers[-1].parent
        return next((outer for outer in reversed(chain) if self.holds(outer, node)), None)


def _tree(nodes: list[_Node], form: Form, length: int, lines: int) -> list[_Node]:
    """The outermost nodes, without the title of the whole."""
    nesting, roots = _Nesting(nodes, form), list[_Node]()
    last: _Node | None = None
    for node in nodes:
        is_repeat = [o for o in (last.ancestors if last else []) if o.title == node.title]
        if is_repeat and node.title.style in KINDS and is_repeat[0].title.style == "act":
            continue
        node.parent = nesting.parent(node, last) if last else None
        node.end, node.length = length, lines - node.heading.first
        for closed in [*last.ancestors, last][len(node.ancestors) :] if last else []:
            closed.end = node.heading.start - 2
            closed.length = node.heading.first - closed.heading.first
        (node.parent.children if node.parent else roots).append(node)
        last = node
    roots = [root for root in roots if root.length]
    while len(roots) == 1 and roots[0].title.value is None and roots[0].heading.first == 0:
        roots = [child for child in roots[0].children if child.length]
        for root in roots:
            root.parent = None
    return roots


def _are_works(siblings: list[_Node], within: str) -> bool:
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
        _COLLECTION.search(within) is not None
        or (titled > _MOST_TITLED_SECTIONS and 2 * titled > len(proper))
        or (sonnets > _MOST_TITLED_SECTIONS and sonnets > 0.8 * len(proper))
    )


def _mark_works(siblings: list[_Node], within: str) -> bool:
    """Mark the poems of a volume, within whatever books or groups hold them."""
    are_works, found = _are_works(siblings, within), False
    for node in siblings:
        is_play = node.title.style in ("act", "scene")
        is_group = not is_play and _mark_works(node.children, node.title.words)
        node.is_work = are_works and not is_group and not is_play
        found = found or is_group or node.is_work
    return found


def _mark_restarts(siblings: list[_Node], form: Form) -> None:
    for node in siblings:
        is_inside = any(KINDS.get(outer.title.style, 0) > 1 for outer in node.ancestors)
        is_apart = node.title.style in _COUNTED_APART or (form == "prose" and not is_inside)
        node.restarts = node.is_work or is_apart
        _mark_restarts(node.children, form)
    if any(node.restarts for node in siblings):
        for node in siblings:
            node.restarts = True


def _own_name(node: _Node) -> str:
    _, style, value, words = node.title
    if style in KINDS:
        return f"{style.title()} {value}"
    if style == "number" or not words:
        return f"{'No.' if style == 'number' or node.is_work else 'Section'} {value}"
    return as_cited(words)


def _name(nodes: list[_Node]) -> None:
    """Give each part the shortest name and number that no other has."""
    names = Counter(map(_own_name, nodes))
    numbers = Counter((node.title.style, node.title.value) for node in nodes)
    repeated = {style for (style, _), count in numbers.items() if count > 1} | {"scene"}
    taken = Counter[str]()
    for node in nodes:
        name, parent, (_, style, value, words) = _own_name(node), node.parent, node.title
        is_a_number = value is not None and (style in KINDS or not words)
        in_work = any(outer.is_work for outer in node.ancestors)
        if parent and (names[name] > 1 or in_work or (is_a_number and style in repeated)):
            name = f"{parent.name}, {name}"
        elif names[name] > 1 and value is not None and not is_a_number:
            name = f"{name} (No. {value})"
        taken[name] += 1
        node.name = name if taken[name] == 1 else f"{name} ({taken[name]})"
        if value is not None and parent and parent.number and (style in repeated or in_work):
            node.number = f"{parent.number}.{value}"
        elif value is not None and not in_work:
            node.number = str(value)


def _flat(siblings: list[_Node]) -> list[_Node]:
    for node in siblings:
        node.children = [child for child in node.children if child.length]
    return [below for node in siblings for below in (node, *_flat(node.children))]


def outline(
    headings: list[Heading], form: Form, title: str, length: int, lines: int
) -> list[tuple[Part, str]]:
    """Each part of a text of so many characters and lines, with the style of its heading."""
    roots = _tree(_nodes(headings), form, length, lines)
    nodes = _flat(roots)
    if any(node.heading.line.is_work for node in nodes):
        for node in nodes:
            node.is_work = node.heading.line.is_work and not any(a.is_work for a in node.ancestors)
    elif form == "verse":
        _mark_works(roots, title)
    _mark_restarts(roots, form)
    _name(nodes)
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
