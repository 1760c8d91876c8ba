"""Figures for print. They use no colour, so they are the same in greyscale."""

from base64 import b64encode
from collections import Counter
from collections.abc import Iterable, Sequence
from io import BytesIO

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from workbench.arrays import Floats
from workbench.display.axis import part_starts, spread, thinned, ticks_of
from workbench.display.fonts import with_fonts
from workbench.display.phrases import drawable
from workbench.display.tellers import Telling, by_level, level_name, shown_tellings
from workbench.repetition.findings import RepetitionFindings
from workbench.repetition.intent import salient_passages
from workbench.text.segments import UNNAMED, Segment
from workbench.text.tokens import Tokens, tokenize
from workbench.voices.segmentation import Segmentation

FIGURE_FORMATS = ("svg", "pdf", "png")
# Without a date in it, the same figure is the same file.
_UNDATED = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {"Software": None}}
_MOST_POINTS, _MOST_LABELS, _MOST_RULES, _BINS, _DOT_ROOM = 4_000, 10, 16, 100, 0.006
_MOST_LANES = 12
_NOT_IN_XML = bytes(code for code in range(32) if chr(code) not in "\t\n\r")
_FILLS = {None: "0.1", "high": "0.1", "medium": "0.65", "low": "white"}
# A grey and a hatching for each teller. The last is shared by all who are left over.
_TELLER_FILLS = (
    *(("0.88", ""), ("0.62", ""), ("0.3", ""), ("white", "//////"), ("white", "......")),
    *(("white", "xxxxx"), ("0.75", "\\\\\\\\"), ("white", "-----"), ("white", "")),
)
_LETTERS_ACROSS = 125


def figure_bytes(figure: Figure, kind: str, dpi: int = 300) -> bytes:
    """A figure as SVG, PDF or PNG."""
    buffer = BytesIO()
    with rc_context({"pdf.fonttype": 42, "svg.hashsalt": "workbench"}), with_fonts(figure):
        figure.savefig(buffer, format=kind, dpi=dpi, metadata=_UNDATED[kind])
    # An SVG quotes each label, and a user's own figure has not been through `drawable`.
    return buffer.getvalue().translate(None, _NOT_IN_XML if kind == "svg" else b"")


class NotebookFigure(Figure):
    """A figure that a notebook shows without pyplot."""

    def _repr_png_(self) -> bytes:
        return figure_bytes(self, "png", dpi=100)


def new_figure(width: float = 9, height: float = 2.9) -> NotebookFigure:
    """An empty figure."""
    return NotebookFigure(figsize=(width, height), layout="constrained", facecolor="white")


def plain(axes: Axes) -> Axes:
    """Axes with only two spines."""
    axes.spines[["top", "right"]].set_visible(False)
    axes.tick_params(labelsize=8)
    return axes


def draw_axis(axes: Axes, tokens: Tokens, label: str) -> None:
    """The text's lines or parts along the foot, with a dotted rule where each part begins."""
    starts = [token for token, _ in part_starts(tokens) if token]
    if 0 < len(starts) <= _MOST_RULES:
        rules = axes.vlines(starts, 0, 1, "0.4", ":", transform=axes.get_xaxis_transform())
        rules.set(linewidth=0.7, label="a part begins")
    title, ticks = ticks_of(tokens)
    plain(axes).set_xticks([at for at, _ in ticks], [name for _, name in ticks], parse_math=False)
    axes.set_xticks(starts if title == "Part" else [], minor=True)
    axes.set_xlim(0, len(tokens))
    axes.set_xlabel(title, fontsize=9)
    axes.set_ylabel(label, fontsize=9)


def draw_curve(axes: Axes, tokens: Tokens, curve: Floats, label: str) -> None:
    """A curve over that axis."""
    positions, heights = thinned(curve, _MOST_POINTS)
    heights = np.where(np.isnan(curve[positions.astype(int)]), np.nan, heights)
    axes.fill_between(positions, heights, color="0.88", linewidth=0)
    axes.plot(positions, heights, color="0.1", linewidth=0.9)
    draw_axis(axes, tokens, label)
    axes.set_ylim(0, 1.18 * float(np.nanmax(heights, initial=0) or 1))


def _label(axes: Axes, length: int, labels: Iterable[tuple[int, float, str]]) -> list[int]:
    """Write as many of the labels, in their order, as have room, and give their tokens."""
    written = []
    taken: list[tuple[float, float]] = []
    for token, height, words in labels:
        half = 0.005 * len(words) + 0.005
        middle = min(max(token / length, half), 1 - half)
        if len(taken) < _MOST_LABELS and all(abs(middle - m) > half + h for m, h in taken):
            taken.append((middle, half))
            written.append(token)
            axes.annotate(
                words,
                (middle * length, height),
                xytext=(0, 5),
                textcoords="offset points",
                ha="center",
                fontsize=8,
                parse_math=False,
                bbox={"facecolor": "white", "edgecolor": "none", "pad": 0.5},
            )
    return written


def _caption(figure: Figure, axes: Axes, subject: str, title: str) -> None:
    """The title above, and the legend below, where no title can run into it."""
    axes.set_title(f"{drawable(title, 70)}: {subject}", loc="left", fontsize=10, parse_math=False)
    if handles := [each for panel in figure.axes for each in panel.get_legend_handles_labels()[0]]:
        # Tellers' names are long.
        columns = 4 if any(isinstance(each, Rectangle) for each in handles) else 6
        figure.legend(
            handles=handles, loc="outside lower right", ncols=columns, fontsize=7, frameon=False
        )


def _lanes_of(segments: Sequence[Segment]) -> dict[str, list[Segment]]:
    """The voices that say most, in order of entry, and then all the others together."""
    said: Counter[str] = Counter()
    for segment in segments:
        said[segment.voice or UNNAMED] += segment.end - segment.start
    shown = dict(said.most_common(_MOST_LANES if len(said) <= _MOST_LANES else _MOST_LANES - 1))
    lanes: dict[str, list[Segment]] = {name: [] for name in said if name in shown}
    for part in segments:
        name = part.voice or UNNAMED
        lane = name if name in shown else f"{len(said) - len(shown)} others"
        lanes.setdefault(lane, []).append(part)
    return lanes


def _draw_tellings(axes: Axes, tokens: Tokens, levels: list[list[Telling]]) -> None:
    """A band for each level. A teller is named in each telling that has room, and in the legend."""
    told: Counter[str] = Counter()
    for telling in (telling for level in levels for telling in level):
        told[telling.teller] += telling.last - telling.first
    most = len(_TELLER_FILLS)
    chief = [name for name, _ in told.most_common(most - (len(told) > most))]
    unlisted = {*chief, "the rest"}
    for row, level in enumerate(levels):
        for telling in level:
            start, end = tokens.starts.searchsorted(telling.segment.span).tolist()
            key = telling.teller if telling.teller in chief else "the rest"
            grey, hatch = _TELLER_FILLS[chief.index(key) if key in chief else -1]
            band = Rectangle((start, row - 0.45), end - start, 0.9, fc=grey, ec="0.1", lw=0.4)
            band.set(hatch=hatch, label=f"told by {drawable(key, 22)}" * (key in unlisted))
            unlisted.discard(key)
            axes.add_patch(band)
            name = drawable(telling.teller, 30)
            if len(name) + 2 < _LETTERS_ACROSS * (end - start) / len(tokens):
                words = axes.text((start + end) / 2, row, name, size=7, parse_math=False)
                words.set(
                    ha="center", va="center_baseline", bbox={"fc": "white", "lw": 0, "pad": 1}
                )
    axes.set_yticks(range(len(levels)), [level_name(level) for level in range(len(levels))])
    axes.set_ylim(len(levels) - 0.5, -0.5)
    axes.spines[:].set_visible(False)
    axes.tick_params(which="both", labelsize=8, length=0)


def curve_over_lanes(
    tokens: Tokens,
    curve: Floats,
    label: str,
    segments: Sequence[Segment],
    tellings: Sequence[Telling] = (),
) -> tuple[Figure, Axes]:
    """A curve, any tellers and, if the segments have voices, a lane below for each."""
    lanes = _lanes_of(segments) if any(part.voice for part in segments) else {}
    levels = by_level(tellings)
    depths = [0.22 * len(levels)] * bool(levels) + [0.17 * len(lanes)]
    figure = new_figure(height=3.1 + sum(depths) + 0.3 * bool(levels))
    if not lanes:
        draw_curve(axes := figure.add_subplot(), tokens, curve, label)
        return figure, axes
    panels = figure.subplots(1 + len(depths), sharex=True, height_ratios=[2.1, *depths])
    axes, below = panels[0], panels[-1]
    draw_curve(axes, tokens, curve, label)
    if levels:
        _draw_tellings(panels[1], tokens, levels)
    for row, parts in enumerate(lanes.values()):
        spans = np.searchsorted(tokens.starts, [part.span for part in parts]).tolist()
        below.axhline(row, color="0.85", linewidth=0.6, zorder=0)
        bars = [(start, end - start) for start, end in spans]
        below.broken_barh(bars, (row - 0.33, 0.66), color="0.25", linewidth=0.3)
    names = [drawable(name, 22) for name in lanes]
    plain(below).set_yticks(range(len(lanes)), names, parse_math=False)
    below.set_ylim(len(lanes) - 0.4, -0.6)
    below.set_xlabel(axes.get_xlabel(), fontsize=9)
    axes.set_xlabel("")
    return figure, axes


def _draw_dots(axes: Axes, found: Segmentation, top: float) -> None:
    """A dot for each switch, at its strength's share of ``top``. The strongest are cited."""
    tokens, ranked = found.tokens, found.strongest()
    for confidence, fill in _FILLS.items():
        if alike := [switch for switch in ranked if switch.confidence == confidence]:
            name = f"switch, {confidence} confidence" if confidence else "peak"
            points = [s.token for s in alike], [s.strength * top for s in alike]
            [dots] = axes.plot(*points, "o", clip_on=False, label=name)
            dots.set(mfc=fill, mec="0.1", mew=0.7, ms=4)
    axes.set_ylim(0, 1.18 * top)
    labels = ((s.token, 1.04 * top, drawable(found.text.cite(s.offset), 30)) for s in ranked)
    heights = {switch.token: switch.strength * top for switch in ranked}
    for token in _label(axes, len(tokens), labels):
        axes.vlines(token, heights[token], 1.04 * top, color="0.1", linewidth=0.4)


def voices_figure(found: Segmentation, reading: Sequence[Segment] = ()) -> Figure:
    """The method's own curve with a dot on each switch, or the switches counted if they are many.

    A ``reading`` is drawn as a rule at each boundary, and has the lanes if it names voices and
    the switches were not fitted to it. An edition's switches have no strength, and so no dots.
    """
    tokens, chances = found.tokens, found.chances
    places = [switch.token for switch in found.switches]
    is_apart = not found.is_fitted and any(part.voice for part in reading)
    lanes = reading if is_apart else found.segments
    is_edition, tellings = found.is_from_edition, shown_tellings(found)
    if spread([place / len(tokens) for place in places], _DOT_ROOM) is None:
        bins = np.arange(len(tokens)) * _BINS // len(tokens)
        counts = np.bincount(bins[places], minlength=_BINS)[bins].astype(float)
        label = f"Switches in each {len(tokens) // _BINS:,} tokens"
        figure, axes = curve_over_lanes(tokens, counts, label, lanes, tellings)
    elif found.names and not is_edition:
        curve = np.zeros(len(tokens)) if chances is None else chances
        figure, axes = curve_over_lanes(tokens, curve, "Chance of a switch", lanes, tellings)
        _draw_dots(axes, found, 1)
    else:
        label = f"Change of style (window {found.settings['window']})"
        figure, axes = curve_over_lanes(tokens, found.curve, label, lanes, tellings)
        if not is_edition:
            _draw_dots(axes, found, float(np.nan_to_num(found.curve)[places].max(initial=0)) or 1)
    if len(reading) > 1:
        rules = np.searchsorted(tokens.starts, [part.start for part in reading[1:]])
        top = axes.get_ylim()[1] * (1 if len(rules) < _BINS else 0.05)
        axes.vlines(rules, 0, top, color="0.68", lw=0.5, zorder=1, label="the reading")
    _caption(figure, axes, "where the voice changes", tokens.text.title)
    return figure


def intent_figure(found: RepetitionFindings) -> Figure:
    """The curve of intent, with the repeated words of the most salient passages."""
    tokens, curve = tokenize(found.text), found.curve
    figure, axes = curve_over_lanes(tokens, curve, "Echoes per 1,000 words", ())
    _caption(figure, axes, "where designed repetition gathers", tokens.text.title)
    labels = []
    for passage in salient_passages(tokens, found.each_once, curve)[: 2 * _MOST_LABELS]:
        chief = max(passage.repetitions, key=lambda r: r.designed * r.width)
        labels.append((passage.peak, passage.salience, f"“{drawable(chief.words, 18)}”"))
    _label(axes, len(tokens), labels)
    return figure


def picture_of(figure: Figure) -> str:
    """A figure as PNG, ready for a data address."""
    return b64encode(figure_bytes(figure, "png", dpi=110)).decode()
