"""TEI verse, drama and prose, as lines with their numbers, pages and speakers."""

import re
from collections import Counter
from dataclasses import replace
from typing import Any

from workbench.files.decoding import tidy
from workbench.readers.apparatus.roles import NARRATOR
from workbench.readers.draft import Draft, Line, counted_marks, visible_length
from workbench.readers.formats.tei.divisions import divisions
from workbench.readers.formats.tei.normalising import EDITORIAL, JOIN, LOST, normalise
from workbench.readers.formats.tei.speakers import speakers, words_of
from workbench.readers.structure.form import infer_form
from workbench.readers.structure.hyphens import run_together
from workbench.readers.tally import listed
from workbench.text.model import Mark

_APPARATUS = {
    **dict.fromkeys(["teiHeader", "standOff", "facsimile", "sourceDoc"], "header"),
    **dict.fromkeys(["note", "noteGrp", "witDetail", "desc", "location", "geo", "index"], "note"),
    **dict.fromkeys(["front", "argument", "byline", "docAuthor"], "front part"),
    **dict.fromkeys(["back", "trailer"], "back part"),
    **dict.fromkeys(["del", "surplus"], "deletion"),
    EDITORIAL: "editorial mark",
    "castList": "cast list",
    "speaker": "speaker label",
    "stage": "stage direction",
    "label": "label",
    "fw": "running head",
    "figure": "figure",
    "epigraph": "epigraph",
    "include": "included file",
}
_PREFERRED = ("lem", "corr", "reg", "expan", "rdg")
_BLOCKS = re.compile(r"p|ab|lg|sp|div\d?|list|table|text|opener|closer|postscript")
_ROWS = ("l", "item", "row", "salute", "signed", "dateline")
_LAST_NUMBER = re.compile(r"(\d{1,7})\D*$")


class Walker:
    """Gathers the lines under an element. ``runs_on`` indexes those that an <lb> ends."""

    def __init__(self, speakers: dict[Any, str], parts: dict[Any, Line]) -> None:
        self.speakers, self.parts = speakers, parts
        self.lines: list[Line] = []
        self.runs_on: set[int] = set()
        self.verse_length = 0
        self.apparatus: Counter[str] = Counter()
        self._line, self._pieces, self._length = Line(), list[str](), 0
        self._speaking, self._closes_up = [NARRATOR], False

    def add(self, string: str | None) -> None:
        if string and self._closes_up:
            string = string.lstrip()
        if string:
            self._pieces.append(string := tidy(string))
            self._length += visible_length(string)
            self._closes_up = False

    def close_up(self, hyphen: str = "") -> None:
        while self._pieces and not self._pieces[-1].strip():
            self._pieces.pop()
        self._pieces[-1:] = [piece.rstrip().removesuffix(hyphen) for piece in self._pieces[-1:]]
        self._closes_up = True

    def end_line(self, is_heading: bool = False, runs_on: bool = False) -> None:
        if text := " ".join("".join(self._pieces).split()):
            self._line.text, self._line.is_heading = text, is_heading
            if runs_on:
                self.runs_on.add(len(self.lines))
            self.lines.append(self._line)
            self._line = Line()
        self._pieces, self._length = [], 0

    def end_block(self) -> None:
        self.end_line()
        if self.lines and self.lines[-1].text:
            self.lines.append(Line())

    def number(self, label: str) -> None:
        if number := _LAST_NUMBER.search(label):
            self._line.printed_number = int(number[1])
            self._line.label = "" if label.isdigit() else label

    def mark_speaker(self) -> None:
        self._line.speakers += (Mark(self._length, self._speaking[-1]),)

    def walk(self, element: Any, within: str = "") -> None:
        tag = element.tag
        if tag in _APPARATUS:
            self.apparatus[_APPARATUS[tag]] += 1
            return
        if element in self.parts and element.find("head") is None:
            self.end_block()
            self.lines += [self.parts[element], Line()]
        if speaker := self.speakers.get(element):
            self._speaking.append(speaker)
            self.mark_speaker()
        self.enter(element, within)
        if speaker:
            self._speaking.pop()
            self.mark_speaker()

    def enter(self, element: Any, within: str) -> None:
        tag = element.tag
        if tag in ("choice", "app", "rdgGrp") and len(element):
            self.apparatus["variant reading"] += len(element) - 1
            kept = (child for wanted in _PREFERRED for child in element if child.tag == wanted)
            self.walk(next(kept, element[0]), within)
        elif tag in ("lb", "pb", "cb"):
            self.printed_break(element, within)
        elif tag == JOIN:
            self.close_up()
        elif tag == LOST:
            self._line.lines_lost += int(element.get("n"))
        elif within:
            self.contents(element, within)
        elif tag == "head":
            self.heading(element)
        elif tag in _ROWS:
            self.end_line()
            self.number(element.get("n", "") if tag == "l" else "")
            self._line.is_shared = element.get("part") in ("M", "F") or "prev" in element.attrib
            self.add("• " if tag == "item" else "")
            self.contents(element, tag if tag == "l" else "")
            self.verse_length += self._length if tag == "l" else 0
            self.end_line()
            self._line.printed_number, self._line.label = None, ""
        elif _BLOCKS.fullmatch(tag):
            self.end_block()
            self.contents(element)
            self.end_block()
        else:
            self.contents(element)
            self.add(" " if tag == "cell" else "")

    def heading(self, head: Any) -> None:
        self.end_block()
        line, parent = self._line, head.getparent()
        self.contents(head, "head")
        self.end_line(is_heading=True)
        if line.is_heading and parent in self.parts and parent.find("head") is head:
            part = self.parts[parent]
            line.level, line.is_work = part.level, part.is_work
            line.division = part.division if part.division != line.text else ""
        elif line.is_heading:
            is_poem = (
                parent.tag == "lg"
                and parent.getparent() is not None
                and parent.getparent().tag == "body"
            )
            line.is_subtitle = not is_poem and (parent.tag != "body" or bool(self.parts))
        self.end_block()

    def printed_break(self, element: Any, within: str) -> None:
        if element.get("break") == "no":
            self.close_up("-")
        elif element.tag == "lb" and not within:
            self.end_line(runs_on=True)
            self.number(element.get("n", ""))
        elif element.tag == "lb":
            self.add(" ")
        if element.tag == "pb" and element.get("n"):
            self._line.pages += (Mark(self._length, element.get("n")),)

    def contents(self, element: Any, within: str = "") -> None:
        self.add(element.text)
        for child in element:
            self.walk(child, within)
            self.add(child.tail)


def as_paragraphs(lines: list[Line], runs_on: set[int]) -> list[Line]:
    """Prose without the printer's line ends, or the numbers of those lines."""
    paragraphs: list[list[Line]] = []
    for index, line in enumerate(lines):
        if index - 1 in runs_on and line.text and not line.is_heading:
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    joined = []
    for rows in paragraphs:
        pages, speakers = counted_marks(rows)
        text = run_together([row.text for row in rows], is_printed=True)
        whole = replace(rows[0], text=text, pages=tuple(pages), speakers=tuple(speakers))
        joined.append(replace(whole, printed_number=None, label=""))
    return joined


def read_tei(root: Any) -> Draft:
    """The body of a TEI document, with one reading of each ``choice`` and ``app``."""
    notices = normalise(root)
    walker = Walker(speakers(root), divisions(root))
    walker.walk(root)
    walker.end_line()
    lines = walker.lines
    if any(line.speakers for line in lines) and lines:
        lines[0].speakers = (Mark(0, NARRATOR), *lines[0].speakers)
    draft = Draft(
        lines, title=words_of(root.find(".//titleStmt/title")), notices=notices, is_encoded=True
    )
    draft.set_aside = listed(walker.apparatus)
    draft.has_speaker_labels = bool(root.xpath("//sp | //u | //text[@type='drama']"))
    if 2 * walker.verse_length > sum(visible_length(ln.text) for ln in lines if not ln.is_heading):
        draft.form = "verse"
    elif walker.runs_on:
        breaks_words = root.find(".//p//lb[@break='no']") is not None
        draft.form = "prose" if breaks_words else infer_form(lines)
        if draft.form == "prose":
            draft.lines = as_paragraphs(lines, walker.runs_on)
    return draft
