"""Who answers whom, as a figure for print and as GraphML for programs such as Gephi."""

from collections import Counter
from collections.abc import Mapping

import numpy as np
from lxml import etree
from lxml.builder import ElementMaker
from matplotlib.figure import Figure

from workbench.display.phrases import drawable
from workbench.display.plots import new_figure
from workbench.errors import printable

Answers = Mapping[tuple[str, str], int]
_GRAPHML = "http://graphml.graphdrawing.org/xmlns"
_WIDEST_LINE, _LARGEST_DOT = 9, 700


def graphml_bytes(words: Mapping[str, int], answers: Answers) -> bytes:
    """A node for each speaker, and an edge from each to those whom they answer."""
    make = ElementMaker(namespace=_GRAPHML, nsmap={None: _GRAPHML})
    ids = {name: f"n{number}" for number, name in enumerate(words)}
    keys = {"label": ("node", "string"), "words": ("node", "int"), "weight": ("edge", "double")}
    declared = [
        make.key({"id": name, "for": owner, "attr.name": name, "attr.type": kind})
        for name, (owner, kind) in keys.items()
    ]
    nodes = [
        make.node(
            make.data(printable(name), key="label"), make.data(str(size), key="words"), id=ids[name]
        )
        for name, size in words.items()
    ]
    edges = [
        make.edge(make.data(str(count), key="weight"), source=ids[speaker], target=ids[answered])
        for (speaker, answered), count in answers.items()
    ]
    root = make.graphml(*declared, make.graph(*nodes, *edges, edgedefault="directed"))
    return bytes(etree.tostring(root, xml_declaration=True, encoding="UTF-8", pretty_print=True))


def _ring(names: list[str], ties: Counter[frozenset[str]]) -> list[str]:
    """An order in which each speaker sits beside the one left with whom they talk most."""
    ring, left = names[:1], names[1:]
    while left:
        ring.append(max(left, key=lambda name: ties[frozenset((name, ring[-1]))]))
        left.remove(ring[-1])
    return ring


def network_figure(title: str, words: Mapping[str, int], answers: Answers) -> Figure:
    """The speakers in a ring, with a line between each two who answer each other."""
    ties: Counter[frozenset[str]] = Counter()
    for pair, count in answers.items():
        if {*pair} <= words.keys():
            ties[frozenset(pair)] += count
    ring = _ring(list(words), ties)
    angles = np.pi - 2 * np.pi * np.arange(len(ring)) / len(ring)
    places = dict(zip(ring, np.column_stack([np.cos(angles), np.sin(angles)]), strict=True))
    most, largest = max(ties.values(), default=0), max(words.values())
    axes = (figure := new_figure(7.5, 5.5)).add_subplot()
    for tie, count in sorted(ties.items(), key=lambda item: item[1]):
        x, y = np.transpose([places[name] for name in sorted(tie)])
        width, grey = max(0.4, _WIDEST_LINE * count / most), 0.7 - 0.55 * (count / most) ** 0.5
        axes.plot(x, y, linewidth=width, color=str(grey), solid_capstyle="butt", zorder=1)
    for name, place in places.items():
        area = max(8, _LARGEST_DOT * words[name] / largest)
        axes.scatter(place[0], place[1], s=area, facecolor="white", edgecolor="0.1", zorder=2)
        axes.annotate(
            drawable(name, 24),
            place,
            xytext=place * (area**0.5 / 2 + 7),
            textcoords="offset points",
            ha="center" if abs(place[0]) < 0.1 else "left" if place[0] > 0 else "right",
            va="center",
            fontsize=9,
            parse_math=False,
        )
    axes.set(xlim=(-1.8, 1.8), ylim=(-1.2, 1.2), aspect="equal")
    axes.set_axis_off()
    axes.set_title(drawable(title, 100), loc="left", fontsize=10, parse_math=False)
    key = (
        f"A circle's area is the words spoken, up to {largest:,}. "
        f"A line's width is the answers between the two, up to {most:,}."
    )
    figure.supxlabel(key, fontsize=8)
    return figure
