"""From a run of headings to a tree: which opens a part, and which part holds which."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import NamedTuple

from workbench.readers.draft import Line
from workbench.readers.structure.headings import is_byline
from workbench.readers.structure.titles import KINDS, Title, as_cited, parse_title
from workbench.text.model import Form

_OPENS_SUBTITLE = re.compile(r"[(\[]|(?:by|or|to|being|written)\b|.*\d\d\W*$", re.I)
_NAMES_NO_PART = re.compile(r"(?:the )?end of |by\b\W*$|title: |\[(?![\dIVX]+\]$)", re.I)
# These name a part only if they stand right above its text.
_CLOSING = re.compile(r"(?:(?:the )?end|finis|.*, (?:\w+ )?\d{4})\W*", re.I)
_POET_AND_DATES = re.compile(r".*[.,(] ?\D{0,4}\d{2,4}(?:th)?\b.*")
_INITIALS = re.compile(r"(?:[A-Z]\. ?){2,4}")
COLLECTION = re.compile(
    r"\b(?:poems|poetry|verses?|sonnets|songs|ballads|lyrics|odes|anthology|works)\b", re.I
)
_DEEPEST, _CHAPTER_RANK = 8, KINDS["chapter"]


class Heading(NamedTuple):
    """A heading, with the offset and the index of the first line under it."""

    line: Line
    start: int
    first: int


@dataclass(eq=False)
class Node:
    """A part, while its place and its name are being worked out. Its length is in lines."""

    title: Title
    heading: Heading
    parent: "Node | None" = None
    children: list["Node"] = field(default_factory=list)
    end: int = 0
    length: int = 0
    is_work: bool = False
    restarts: bool = False
    name: str = ""
    number: str = ""

    @property
    def ancestors(self) -> list["Node"]:
        """The parts that hold it, from the outermost in."""
        return [*self.parent.ancestors, self.parent] if self.parent else []


def _is_stacked(above: Node, node: Node) -> bool:
    """Whether two headings have no text between them."""
    return above.heading.start == node.heading.start


def _is_subtitle(node: Node, above: Node) -> bool:
    """Whether a heading that stands right under another only adds to it."""
    level, level_above = node.heading.line.level, above.heading.line.level
    if node.title.value is not None or node.heading.line.is_work:
        return False
    if above.title.value is not None and not above.title.words:
        return KINDS.get(above.title.style, 2) > 1 or level <= level_above
    is_group = COLLECTION.search(above.title.words) and above.title.value is None
    return (
        level == level_above
        and not is_group
        and _OPENS_SUBTITLE.match(node.title.words) is not None
    )


def _is_credit(node: Node, before: Node | None, is_last: bool) -> bool:
    """Whether a heading names the author. Alone over a chapter, "By Candlelight" is its title."""
    if before and before.title.words.lower() == "by":
        return True
    is_under_title = before is not None and bool(before.title.words)
    is_placed = node.heading.first == 0 or is_under_title or not is_last
    return is_placed and node.title.value is None and is_byline(node.title.words)


def _titles(line: Line) -> list[Title]:
    titles = [title for heading in line.text.split(" · ") for title in parse_title(heading)]
    if line.division in ("", line.text):
        return titles
    stated = parse_title(line.division)[0]
    return [
        Title(titles[0].printed, stated.style, titles[0].value or stated.value, titles[0].words)
    ]


def _set_alike(a: Node, b: Node) -> bool:
    """Whether two headings are numbered in one style, and both have a title or neither has."""
    is_alike = a.title.style in KINDS or bool(a.title.words) == bool(b.title.words)
    return is_alike and a.title.style == b.title.style


def _add_subtitle(node: Node, subtitle: Title) -> None:
    title = node.title
    printed = title.printed.rstrip(".:") + (": " if title.style == "title" else ". ")
    node.title = title._replace(printed=printed + subtitle.printed, words=subtitle.words)
    if title.words:
        words = f"{as_cited(title.words)}: {as_cited(subtitle.words)}"
        node.title = node.title._replace(words=words)


def _opened_parts(headings: list[Heading], title: str) -> list[Node]:
    """The parts that some headings open, which have no text between them."""
    stack: list[Node] = []
    nodes = [Node(each, heading) for heading in headings for each in _titles(heading.line)]
    for before, node in zip([None, *nodes], nodes, strict=False):
        above = stack[-1] if stack else None
        is_credit = _is_credit(node, before, is_last=node is nodes[-1])
        if is_credit and node.heading.first == 0 and node is not nodes[-1]:
            stack.clear()
        if (
            is_credit
            or _NAMES_NO_PART.match(node.title.printed)
            or (_CLOSING.fullmatch(node.title.printed) and node is nodes[0] is not nodes[-1])
            or _INITIALS.fullmatch(node.title.printed)
        ):
            continue
        if node.heading.line.is_subtitle or (above and _is_subtitle(node, above)):
            if above and not above.title.words:
                _add_subtitle(above, node.title)
        elif above and _set_alike(above, node) and node.title.value and not node.heading.line.level:
            stack[-1] = node
        else:
            stack.append(node)
    # Of two bare titles the first may name a group of poems, or the second may be a subtitle.
    if len(stack) == 2 and all(
        n.title.style == "title" and not n.heading.line.level for n in stack
    ):
        first, second = stack
        is_whole = first.heading.first == 0 and first.title.printed.casefold() == title.casefold()
        is_apart = is_whole or _POET_AND_DATES.match(first.title.words)
        if not (is_apart or COLLECTION.search(first.title.words) or second.title.is_matter):
            _add_subtitle(first, second.title)
            return [first]
    return stack


class _Nesting:
    """Finds each heading's parent, by the source's levels and then by how headings are numbered."""

    def __init__(self, nodes: list[Node], form: Form) -> None:
        self.form = form
        self.counts_begun = Counter(node.title.style for node in nodes if node.title.value == 1)
        self.style_begun_under = {
            a: b.title.style
            for a, b in pairwise(nodes)
            if form == "prose" and _is_stacked(a, b) and b.title.value == 1
        }
        self.have_sequel: set[Node] = set()
        latest: dict[str, Node] = {}
        for node in nodes:
            before = latest.get(node.title.style)
            if before and (node.title.value or 0) > (before.title.value or 0):
                self.have_sequel.add(before)
            latest[node.title.style] = node

    def holds(self, outer: Node, node: Node) -> bool:
        """Whether a part that is still open holds the one that a later heading opens."""
        above, title, level = outer.title, node.title, outer.heading.line.level
        if level and node.heading.line.level not in (0, level):
            return level < node.heading.line.level
        if title.within is not None and above.value is not None:
            return above.value == title.within and above.style != title.style
        is_peer = level and "title" in (above.style, title.style) and title.style not in KINDS
        if above.is_matter or is_peer:
            return False
        if above.style in KINDS and title.style in KINDS:
            return KINDS[above.style] < KINDS[title.style] + (title.style != "chapter")
        if above.style == "title":
            return self._title_holds(outer, node)
        if title.style == "title":
            return self._number_holds_title(outer, node)
        return title.style not in KINDS or self.counts_begun[title.style] > 1

    def _title_holds(self, outer: Node, node: Node) -> bool:
        """A title holds a count that begins under it: in prose, only if several counts begin."""
        style = node.title.style
        if node.title.value != 1 or _POET_AND_DATES.match(outer.title.words):
            return False
        is_its_own = style not in KINDS or (_is_stacked(outer, node) and outer.parent is None)
        return self.form == "verse" or (is_its_own and self.counts_begun[style] > 1)

    def _number_holds_title(self, outer: Node, node: Node) -> bool:
        is_book = KINDS.get(outer.title.style, _CHAPTER_RANK) < _CHAPTER_RANK
        begins_count = self.style_begun_under.get(node) in (outer.title.style, "chapter")
        if begins_count and not _is_stacked(outer, node):
            # A title over a new count opens the next story, unless a book is still open.
            has_chapters = any(child.title.value for child in outer.children)
            return is_book and (outer in self.have_sequel or not has_chapters)
        is_inside = outer in self.have_sequel or _is_stacked(outer, node)
        takes_titles = (is_book or self.form == "prose") and not node.title.is_matter
        return not outer.heading.line.level and (is_inside or takes_titles)

    def parent(self, node: Node, last: Node) -> Node | None:
        """The part that holds a node, of those still open after the ``last`` heading."""
        chain = [*last.ancestors, last][:_DEEPEST]
        level, style = node.heading.line.level, node.title.style
        peers = [o for o in chain if (o.title.style, o.heading.line.level) == (style, level)]
        if peers and style != "title":
            sequels = [peer for peer in peers if peer.title.value == (node.title.value or 0) - 1]
            peer = max(reversed(sequels or peers), key=lambda peer: _set_alike(peer, node))
            # A count that starts again under a title belongs to that title.
            is_titled = peer is not last or _is_stacked(peer, node) or not _set_alike(peer, node)
            if style in KINDS or level or node.title.value != 1 or not is_titled:
                return peer.parent
        return next((outer for outer in reversed(chain) if self.holds(outer, node)), None)


def _tree(nodes: list[Node], form: Form, length: int, lines: int) -> list[Node]:
    """The outermost nodes, without the title of the whole."""
    nesting, roots = _Nesting(nodes, form), list[Node]()
    last: Node | None = None
    for node in nodes:
        still_open = [*last.ancestors, last] if last else []
        # Some editions print the act's heading again over each scene.
        if node.title.style == "act" and any(o.title == node.title for o in still_open[:-1]):
            continue
        node.parent = nesting.parent(node, last) if last else None
        node.end, node.length = length, lines - node.heading.first
        for closed in still_open[len(node.ancestors) :]:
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


def _heads_the_whole(first: Node, second: Node, title: str) -> bool:
    """Whether the first heading is the book's title, over a motto or a dedication."""
    is_title = first.title.value is None and first.title.printed.casefold() == title.casefold()
    opens_book = second.title.value == 1 or second.title.is_matter
    is_peer = first.heading.line.level == second.heading.line.level != 0
    return (
        is_title
        and opens_book
        and not is_peer
        and not (first.children or first.heading.line.is_work)
    )


def _drop_rare_titles(chapters: list[Node]) -> None:
    """If few chapters hold a title, it is a signature or a notice, and opens no part."""
    if 2 * sum(len(chapter.children) for chapter in chapters) <= len(chapters):
        for chapter in chapters:
            chapter.children = [
                node for node in chapter.children if node.title.value or node.heading.line.level
            ]


def nest(headings: list[Heading], form: Form, title: str, length: int, lines: int) -> list[Node]:
    """The outermost parts of a text of so many characters and lines, each with those it holds."""
    stacks = groupby(headings, key=lambda heading: heading.start)
    found = [node for _, stacked in stacks for node in _opened_parts(list(stacked), title)]
    roots = _tree(found, form, length, lines)
    if form == "prose":
        _drop_rare_titles([n for n in found if n.title.value and KINDS.get(n.title.style, 2) == 2])
    if len(roots) > 1 and _heads_the_whole(roots[0], roots[1], title):
        roots = roots[1:]
    return roots
