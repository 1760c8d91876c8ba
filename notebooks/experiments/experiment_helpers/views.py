"""A study's own texts, with its marks in the words and its curve beside them.

A view needs no kernel. Make one with ``View``; then ``article.picture(view)`` draws it without any
words, and ``article.view(view)``, in a cell that is tagged "passages", shows it.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle, pairwise
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

import numpy as np
from jinja2 import Template
from matplotlib.figure import Figure

from workbench import Text

from .cases import token_starts
from .charts import panels

_ROWS, _MOST_DRAWN = 220, 4
_COLOURS = [("#0b5cad", "#d3e5f8"), ("#b34700", "#fbdcc0"), ("#1d6b3c", "#d2eedb")]
_COLOURS += [("#7b3f98", "#e9d8f2"), ("#555555", "#e4e4e4")]


class Mark(NamedTuple):
    """Some words to highlight, by their offsets, or a place if the two offsets are the same.

    Each ``kind`` has a colour. A ``note`` is shown before the first span; a place shows its kind.
    """

    spans: Sequence[tuple[int, int]]
    kind: str
    note: str = ""


class Page(NamedTuple):
    """One text with its marks and, if it has one, a curve with a value for each token."""

    title: str
    text: Text
    marks: Sequence[Mark]
    curve: Sequence[float] | None = None


def places(text: Text, tokens: Sequence[int], kind: str) -> list[Mark]:
    """A mark before each of some tokens."""
    return [Mark([(at, at)], kind) for at in token_starts(text)[list(tokens)].tolist()]


def _row_tokens(page: Page) -> np.ndarray:
    """The first token of each row of a page's curve."""
    count = 0 if page.curve is None else _ROWS
    return np.linspace(0, len(token_starts(page.text)), count, endpoint=False).astype(int)


def _rows(page: Page, colours: Mapping[str, Mapping[str, str]]) -> Iterator[dict[str, object]]:
    firsts = _row_tokens(page)
    if not len(firsts):
        return
    offsets, values = token_starts(page.text)[firsts], np.asarray(page.curve, dtype=float)
    heights = np.nan_to_num(np.fmax.reduceat(values, firsts))
    marked = {
        (mark.kind, max(0, offsets.searchsorted(mark.spans[0][0], "right") - 1))
        for mark in page.marks
    }
    room = (98 - 7 * len(colours)) / (heights.max() or 1)
    for row, (offset, height) in enumerate(zip(offsets.tolist(), heights, strict=True)):
        yield {
            "words": f"{page.text.place(offset)}: {height:.1f}",
            "lanes": [colours[kind]["line"] * ((kind, row) in marked) for kind in colours],
            "width": round(room * height, 1),
        }


def _pieces(page: Page) -> Iterator[dict[str, object]]:
    """The text, cut wherever a mark or a row of the curve begins or ends."""
    rows, notes, string = defaultdict(list), defaultdict(list), page.text.string
    for row, offset in enumerate(token_starts(page.text)[_row_tokens(page)].tolist()):
        rows[offset].append(row)
    owners = np.full(len(string), -1)
    for number, (spans, kind, note) in enumerate(page.marks):
        if note or spans[0][0] == spans[0][1]:
            notes[spans[0][0]].append((kind, note))
        for start, end in spans:
            owners[start:end] = number
    cuts = {0, len(string), *rows, *notes, *(np.flatnonzero(np.diff(owners)) + 1).tolist()}
    for start, end in pairwise(sorted(cuts)):
        _, kind, note = page.marks[owners[start]] if owners[start] >= 0 else Mark((), "")
        piece = {"words": string[start:end], "kind": kind, "title": note or kind}
        yield piece | {"rows": rows[start], "notes": notes[start]}


class View(NamedTuple):
    """Some pages to choose from. ``settings`` are the run's, and ``curve`` says what that shows.

    >>> poem = Text("Cold rain\\nfalls on the quay", "verse")
    >>> view = View("A poem", [Page("Rain", poem, places(poem, [2], "found"))], {"window": 2})
    >>> view.described
    'window: 2'
    """

    title: str
    pages: Sequence[Page]
    settings: Mapping[str, object]
    curve: str = ""

    @property
    def described(self) -> str:
        """The settings in a line."""
        return "; ".join(f"{name}: {value}" for name, value in self.settings.items())

    def _colours(self) -> dict[str, dict[str, str]]:
        kinds = sorted({mark.kind for page in self.pages for mark in page.marks})
        paired = zip(kinds, cycle(_COLOURS))
        return {kind: {"line": line, "wash": wash} for kind, (line, wash) in paired}

    def html(self) -> str:
        """The view, to put in a notebook or a page."""
        source, colours = Path(__file__).with_name("view.html").read_text("utf-8"), self._colours()
        pages = [
            {"title": page.title, "rows": list(_rows(page, colours)), "pieces": _pieces(page)}
            for page in self.pages
        ]
        return Template(source, autoescape=True, trim_blocks=True).render(
            view=self, pages=pages, colours=colours, height=2 * _ROWS, name=f"v{uuid4().hex[:8]}"
        )

    def figure(self) -> Figure:
        """The curves and marks of the first few pages, with none of their words."""
        pages, colours = self.pages[:_MOST_DRAWN], self._colours()
        figure, grid = panels([page.title for page in pages], height=2, across=1)
        for axes, page in zip(grid, pages, strict=True):
            starts, top = token_starts(page.text), 1.0
            if page.curve is not None:
                axes.plot(page.curve, color="0.3", linewidth=0.8)
                top = float(np.nan_to_num(page.curve).max()) or 1
            else:
                axes.set_yticks([])
            for lane, (kind, colour) in enumerate(colours.items(), start=1):
                at = starts.searchsorted([m.spans[0][0] for m in page.marks if m.kind == kind])
                low = np.full(len(at), -0.09 * lane * top)
                axes.plot(at, low, "|", color=colour["line"], linestyle="", label=kind)
            axes.set_xlim(0, len(starts))
        grid[-1].set_xlabel("token", fontsize=8)
        if colours:
            handles = grid[0].get_legend_handles_labels()[0]
            figure.legend(
                handles=handles, loc="outside lower right", ncols=4, frameon=False, fontsize=8
            )
        return figure
