"""The novels in which people marked free indirect discourse, as plain texts and spans."""

import html
import json
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from workbench import Text
from workbench.datasets.entries import Entry
from workbench.datasets.fetching import fetch
from workbench.text.model import Span
from workbench.text.segments import Segment

LISTED = json.loads(Path(__file__).with_name("marked.json").read_text("utf-8"))["books"]
AUSTEN = [title for title, about in LISTED.items() if about["author"] == "Jane Austen"]
# Middlemarch's files are not well formed, so no XML parser can read them.
_PARAGRAPH = re.compile(r"<p\b[^>]*>(.*?)</p>", re.DOTALL | re.IGNORECASE)
_LEFT_OUT = re.compile(r"<(teiHeader|epigraph|fw)\b.*?</\1>|<!--.*?-->", re.DOTALL)
_TAG_OR_WORDS = re.compile(r"<[^>]*>|[^<]+")


class Book(NamedTuple):
    """Within the ``labelled`` stretches, all narration but the ``passages`` is the narrator's own.

    ``speeches`` has the direct speech that its markers found, by their names for the speakers.
    """

    title: str
    author: str
    text: Text
    labelled: list[Span]
    passages: list[Segment]
    speeches: list[Segment]


def _meaning(tag):
    """The kind of words within a ``said``, and whose they are."""
    who = re.search(r'who="#?(?:aus\.\d+\.)?([^"]*)"', tag)
    name = who[1] if who else ""
    if "aus." not in tag:
        return "free indirect" if 'direct="false"' in tag else "speech", name
    if name.startswith("nar_"):
        return "free indirect", name.split("_")[1]
    return "narration" if name == "nar" else "speech", name.split("_")[0]


def _pieces(paragraph, restores_marks):
    """The words of a paragraph, each run with the meaning of the innermost ``said`` around it."""
    around = []
    for piece in _TAG_OR_WORDS.findall(paragraph):
        if piece.startswith("<said"):
            around.append(_meaning(piece))
        if piece.startswith(("<said", "</said")) and around:
            if restores_marks and around[-1][0] == "speech":
                yield "”" if piece[1] == "/" else "“", around[-1]
            del around[len(around) - (piece[1] == "/") :]
        elif piece[0] != "<":
            yield html.unescape(piece), around[-1] if around else ("narration", "")


@cache
def marked_book(title):
    about, string, spans = LISTED[title], "", []
    for file in about["files"]:
        entry = Entry(title, "", title, "", "", file["url"], file["sha256"], "utf-8", "tei")
        for paragraph in _PARAGRAPH.findall(_LEFT_OUT.sub("", fetch(entry))):
            for words, (kind, who) in _pieces(paragraph, title not in AUSTEN):
                words = re.sub(r"\s+", " ", words)
                if words == "”":
                    string = string.rstrip(" ")
                elif string[-1:] in ("", " ", "\n", "“"):
                    words = words.lstrip()
                start, string = len(string), string + words
                if re.search(r"\w", words):
                    # Italics and page breaks cut a passage into pieces.
                    last = spans[-1] if spans and "\n" not in string[spans[-1].end :] else None
                    if last and (last.voice, last.kind) == (who, kind):
                        start = spans.pop().start
                    spans.append(Segment(start, len(string.rstrip()), who, kind))
            string = string.rstrip() + "\n\n" * bool(string)
    text = Text(string.rstrip(), "prose", title=title)
    passages, speeches = ([s for s in spans if s.kind == k] for k in ("free indirect", "speech"))
    return Book(title, about["author"], text, [(0, len(text.string))], passages, speeches)
