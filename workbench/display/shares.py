"""Who speaks along a text, as a figure for print that is true at any length."""

from collections.abc import Mapping

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from workbench.display.plots import new_figure, plain
from workbench.text.citations import shortened
from workbench.text.tokens import Tokens

_STRETCHES, _MOST_RULES, _MOST_NAMED, _HEIGHT = 400, 80, 30, 0.85


def _ticks(tokens: Tokens) -> dict[int, str]:
    """The first token and the name of each part that has room or, without parts, of some lines."""
    text = tokens.text
    named = {part.start: part.number or shortened(part.name, 20) for part in text.divisions()}
    if len(named) == 1:
        step = -(-len(text.lines) // 10)
        named = {start: str(text.printed_line_at(start)) for start, _ in text.lines[::step]}
    ticks: dict[int, str] = {}
    for start, name in named.items():
        at = int(np.searchsorted(tokens.starts, start))
        if not ticks or at - next(reversed(ticks)) > len(tokens) / (2 * _MOST_NAMED):
            ticks[at] = name
    return ticks


def shares_figure(tokens: Tokens, lanes: Mapping[str, NDArray[np.bool_]]) -> Figure:
    """A lane for each voice, which is filled as high as its share of each stretch of tokens."""
    text, parts = tokens.text, tokens.text.divisions()
    edges = np.unique(np.linspace(0, len(tokens), _STRETCHES + 1).astype(int))
    axes = plain((figure := new_figure(height=1.2 + 0.28 * len(lanes))).add_subplot())
    for row, is_own in enumerate(lanes.values()):
        shares = np.add.reduceat(is_own, edges[:-1], dtype=float) / np.diff(edges)
        floor = row + _HEIGHT / 2
        axes.axhline(floor, color="0.8", linewidth=0.5, zorder=0)
        axes.stairs(floor - _HEIGHT * shares, edges, baseline=floor, fill=True, color="0.2", lw=0)
    for part in parts[1:] if len(parts) <= _MOST_RULES else ():
        at = float(np.searchsorted(tokens.starts, part.start))
        axes.axvline(at, color="0.5", linewidth=0.5, linestyle=":")
    ticks = _ticks(tokens)
    axes.set_xticks(list(ticks), list(ticks.values()), parse_math=False)
    for label in axes.get_xticklabels() if max(map(len, ticks.values())) > 5 else ():
        label.set(rotation=45, ha="right", rotation_mode="anchor")
    axes.set_yticks(range(len(lanes)), [shortened(name, 28) for name in lanes], parse_math=False)
    axes.set(xlim=(0, len(tokens)), ylim=(len(lanes) - 0.4, -0.6))
    along = "Where each part begins" if len(parts) > 1 else text.line_noun.title()
    axes.set_xlabel(f"{along}. A lane is full where that voice has every word.", fontsize=8)
    title = f"{shortened(text.title, 60)}: who speaks"
    axes.set_title(title, loc="left", fontsize=10, parse_math=False)
    return figure
