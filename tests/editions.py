"""One play, set as different editions set theirs. A play is scenes of (speaker, lines)."""

from html import escape
from io import BytesIO
from textwrap import fill

import docx
import formats

NUMERALS = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII"]


def _short(name):
    return " ".join(word[:4] for word in name.split()) + "."


LAYOUTS = {
    "capitals above": lambda name, lines: [f"{name.upper()}.", *lines],
    "bare capitals above": lambda name, lines: [name.upper(), *lines],
    "capitals, then a gap": lambda name, lines: [name.upper(), "", *lines],
    "name above": lambda name, lines: [f"{name}:", *lines],
    "capitals before": lambda name, lines: [f"{name.upper()}: {lines[0]}", *lines[1:]],
    "capitals before, no stop": lambda name, lines: [f"{name.upper()}  {lines[0]}", *lines[1:]],
    "abbreviated": lambda name, lines: [f"  _{_short(name)}_ {lines[0]}", *lines[1:]],
    "hanging": lambda name, lines: [
        f"  {name.upper()}. {lines[0]}",
        *(f"    {x}" for x in lines[1:]),
    ],
    "abbreviated, solid": lambda name, lines: [
        f"  {_short(name)} {lines[0]}",
        *(f"    {x}" for x in lines[1:]),
    ],
    "tabs": lambda name, lines: [f"{name.upper()}\t{lines[0]}", *(f"\t{x}" for x in lines[1:])],
}
SOLID = ("hanging", "abbreviated, solid")


def blocks(play, layout, width=None):
    """Each block's lines, and its level if it is a heading."""
    people = dict.fromkeys(name for speeches in play.values() for name, _ in speeches)
    yield ["DRAMATIS PERSONAE"], 1
    yield [f"{name.upper()}, a person of the play" for name in people], 0
    for (act, scene), speeches in play.items():
        if scene == 1:
            yield [f"ACT {NUMERALS[act]}"], 1
        yield [f"SCENE {NUMERALS[scene]}. The same place, at night."], 2
        yield [f"Enter {speeches[0][0]} and others."], 0
        for name, lines in speeches:
            rows = LAYOUTS[layout](name, lines)
            yield "\n".join(fill(row, width) for row in rows).split("\n") if width else rows, 0
        yield ["[Exeunt.]" if act % 2 else "                    [Exeunt all but one."], 0


def plain(play, layout, width=None):
    gap = "\n" if layout in SOLID else "\n\n"
    return "".join(
        "\n" * bool(level) + "\n".join(lines) + ("\n\n" if level else gap)
        for lines, level in blocks(play, layout, width)
    )


def _body(play, layout):
    return "".join(
        f"<h{level}>{lines[0]}</h{level}>"
        if level
        else f"<p>{'<br/>'.join(escape(line.replace('_', '')) for line in lines)}</p>"
        for lines, level in blocks(play, layout)
    )


def html(play, layout):
    return f"<html><body>{_body(play, layout)}</body></html>"


def epub(play, layout):
    return formats.book([_body(play, layout)])


def word(play, layout):
    """As it is typed: a paragraph for each line, and no styles."""
    document = docx.Document()
    for lines, _ in blocks(play, layout):
        for line in lines:
            document.add_paragraph(line.replace("_", ""))
    document.save(saved := BytesIO())
    return saved.getvalue()


WRITERS = {"txt": plain, "html": html, "epub": epub, "docx": word}
