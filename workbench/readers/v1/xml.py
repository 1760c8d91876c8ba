"""TEI, ALTO and DjVu XML as version 1 read them."""

import re
from typing import Any

from workbench.files.decoding import tidy
from workbench.files.xml import parse_xml
from workbench.readers.draft import Draft, Line
from workbench.readers.formats.xml import read_xml
from workbench.readers.options import ReadOptions
from workbench.readers.structure.hyphens import run_on
from workbench.text.words import word_set

_APPARATUS = word_set(
    "teiHeader standOff facsimile sourceDoc note noteGrp witDetail desc location geo index front "
    "castList argument byline docAuthor back trailer del surplus speaker stage label fw figure "
    "epigraph include"
)
_PREFERRED = ("lem", "corr", "reg", "expan", "rdg")
_BLOCKS = re.compile(r"p|ab|lg|sp|div\d?|list|table|text|opener|closer|postscript")
_ROWS = ("l", "item", "row", "salute", "signed", "dateline")


class _Walker:
    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.runs_on: set[int] = set()
        self.pieces: list[str] = []
        self.is_within_word = False

    def add(self, string: str | None) -> None:
        if string := string and (string.lstrip() if self.is_within_word else string):
            self.pieces.append(tidy(string))
            self.is_within_word = False

    def end_line(self, is_heading: bool = False, runs_on: bool = False) -> None:
        if text := " ".join("".join(self.pieces).split()):
            if runs_on:
                self.runs_on.add(len(self.lines))
            self.lines.append(Line(text, is_heading))
        self.pieces = []

    def end_block(self) -> None:
        self.end_line()
        if self.lines and self.lines[-1].text:
            self.lines.append(Line())

    def walk(self, element: Any, within_line: bool = False) -> None:
        tag = element.tag
        if tag in _APPARATUS:
            return
        if tag in ("choice", "app", "rdgGrp") and len(element):
            kept = (child for wanted in _PREFERRED for child in element if child.tag == wanted)
            self.walk(next(kept, element[0]), within_line)
        elif tag in ("lb", "pb", "cb"):
            self.add_break(element, within_line)
        elif within_line:
            self.contents(element, True)
        elif tag == "head":
            self.end_block()
            self.contents(element, True)
            self.end_line(is_heading=True)
            self.end_block()
        elif tag in _ROWS:
            self.end_line()
            self.add("• " if tag == "item" else "")
            self.contents(element, tag == "l")
            self.end_line()
        elif _BLOCKS.fullmatch(tag):
            self.end_block()
            self.contents(element)
            self.end_block()
        else:
            self.contents(element)
            self.add(" " if tag == "cell" else "")

    def add_break(self, element: Any, within_line: bool) -> None:
        if element.get("break") == "no":
            self.pieces = ["".join(self.pieces).rstrip().removesuffix("-")]
            self.is_within_word = True
        elif element.tag == "lb" and within_line:
            self.add(" ")
        elif element.tag == "lb":
            self.end_line(runs_on=True)

    def contents(self, element: Any, within_line: bool = False) -> None:
        self.add(element.text)
        for child in element:
            self.walk(child, within_line)
            self.add(child.tail)


def xml_drafts(string: str, name: str, options: ReadOptions) -> list[Draft]:
    """The lines of OCR, or those of TEI both with and without the line ends that <lb> marks."""
    root = parse_xml(string, name)[0]
    if root.tag in ("alto", "DjVuXML", "OBJECT"):
        return [read_xml(string, name, options)]
    walker = _Walker()
    walker.walk(root)
    walker.end_line()
    joined: list[Line] = []
    for index, line in enumerate(walker.lines):
        if index - 1 in walker.runs_on and line.text and not line.is_heading:
            joined[-1] = Line(run_on(joined[-1].text, line.text, is_printed=True))
        else:
            joined.append(line)
    return [Draft(walker.lines), Draft(joined)]
