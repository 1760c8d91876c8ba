"""The openings of LitBank, in which people marked every mention and each quotation's speaker.

A third of the authors are held out, among them those whom novels.json holds out. LitBank keeps
tokens and sentences only, so spaces and paragraphs are guessed, without a look at its labels.
"""

import json
import re
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

from workbench import Text
from workbench.datasets.entries import Entry
from workbench.datasets.fetching import fetch

LISTED = json.loads(Path(__file__).with_name("litbank.json").read_text("utf-8"))
HELD_OUT = [title for title, about in LISTED["openings"].items() if about["held_out"]]
DEVELOPMENT = [title for title in LISTED["openings"] if title not in HELD_OUT]
_FILES = {
    "text": "coref/tsv/{}_brat.txt",
    "mentions": "coref/tsv/{}_brat.ann",
    "quotations": "quotations/tsv/{}_brat.ann",
}
_CLINGS = re.compile(r"[,.;:!?)\]]+|n['’]t|['’](s|ll|m|ve|d|re)", re.IGNORECASE)
_DASHES, _PAUSES = ("--", "—"), (*",.;:!?", "--", "—", "...")


class MarkedMention(NamedTuple):
    """``category`` is PER, FAC, LOC, GPE, VEH or ORG, and ``form`` is PROP, NOM or PRON."""

    start: int
    end: int
    entity: str
    category: str
    form: str


class MarkedQuotation(NamedTuple):
    """One pair of quotation marks. ``speaker`` is the ``entity`` of some mentions."""

    start: int
    end: int
    speaker: str


class Opening(NamedTuple):
    title: str
    author: str
    text: Text
    mentions: list[MarkedMention]
    quotations: list[MarkedQuotation]


def _lines(title, name):
    if not (digest := LISTED["openings"][title].get(name)):
        return []
    url = f"{LISTED['url']}/{_FILES[name].format(title)}"
    entry = Entry(title, "", title, LISTED["credit"], "", url, digest, "utf-8", "plain")
    return fetch(entry).splitlines()


def _sides(tokens):
    """For each token: 1 if it opens a quotation or italics, -1 if it closes one, or else 0."""
    sides, is_open = [], defaultdict(bool)
    for before, token, after in zip([".", *tokens], tokens, [*tokens[1:], "."], strict=False):
        if token in ('"', "_"):
            # A speech of several paragraphs opens each, so a count of marks can go astray.
            must_close = after in ",.;:" or (before in "!?" and after.islower() and token == '"')
            is_open[token] = not (is_open[token] or must_close)
            sides.append(1 if is_open[token] else -1)
        elif token == "'":
            opens = not is_open[token] and (before in _PAUSES or before == token or after.istitle())
            is_open[token] = opens or (is_open[token] and before not in _PAUSES)
            sides.append(1 if opens else -1)
        else:
            sides.append((token in ("“", "‘", "“‘", "`", "(", "[")) - (token in "”’"))
    return sides


def _paragraph_starts(tokens, sides, sentence_starts):
    """Where a speech follows another's end or plain narration, and where narration resumes."""
    marks = [side * (token in "\"'“”‘’") for token, side in zip(tokens, sides, strict=True)]
    # LitBank leaves some marks on the wrong side of a sentence's end.
    edges = sorted({at + (marks[at] < 0) - (marks[at - 1] > 0) for at in sentence_starts[1:]})
    # It also ends a sentence between a cry and its tag.
    edges = [0, *(at for at in edges if not "".join(tokens[at : at + 1]).islower()), len(tokens)]
    starts = {at for at in range(1, len(tokens)) if marks[at - 1] < 0 < marks[at]}
    for last, at, end in zip(edges, edges[1:], edges[2:], strict=False):
        if at < end and marks[at] > 0:
            follows_tag, has_tag = -1 in marks[last:at], -1 in marks[at : end - 1]
            starts.update([at] if has_tag or not follows_tag else [])
        elif marks[at - 1] < 0 and tokens[at - 2] == ".":
            starts.add(at)
    return starts | {at for at in edges[1:-1] if tokens[at] in _DASHES and tokens[at - 1] in ".:!?"}


def _detokenised(sentences):
    """A string, and the span in it of each token by the numbers of its sentence and place."""
    places = [(row, at) for row, own in enumerate(sentences) for at in range(len(own))]
    tokens = [sentences[row][at] for row, at in places]
    sides = _sides(tokens)
    paragraphs = _paragraph_starts(tokens, sides, [n for n, (_, at) in enumerate(places) if not at])
    string, spans = "", {}
    for n, token in enumerate(tokens):
        clings = sides[n] < 0 or _CLINGS.fullmatch(token) or token in _DASHES
        is_joined = not n or clings or sides[n - 1] > 0 or tokens[n - 1] in _DASHES
        string += "\n\n" if n in paragraphs else "" if is_joined else " "
        spans[places[n]] = len(string), len(string := string + token.replace("_", ""))
    return string, spans


@cache
def opening(title):
    string, spans = _detokenised([line.split() for line in _lines(title, "text")])
    rows = defaultdict(dict)
    for line in filter(None, _lines(title, "mentions") + _lines(title, "quotations")):
        kind, label, *fields = line.split("\t")
        rows[kind][label] = fields

    def span(fields):
        first_row, first, last_row, last = map(int, fields[:4])
        return spans[first_row, first][0], spans[last_row, last][1]

    mentions = [
        MarkedMention(*span(fields), rows["COREF"].get(label, [label])[0], *fields[-2:])
        for label, fields in rows["MENTION"].items()
    ]
    quotations = [
        MarkedQuotation(*span(rows["QUOTE"][label]), speaker)
        for label, (speaker,) in rows["ATTRIB"].items()
    ]
    author = LISTED["openings"][title]["author"]
    return Opening(title, author, Text(string, "prose"), sorted(mentions), sorted(quotations))
