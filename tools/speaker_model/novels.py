"""The novels of the Project Dialogism Novel Corpus, in which people marked every speaker."""

import ast
import csv
import json
import re
from functools import cache
from io import StringIO
from pathlib import Path
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

from workbench import Text, paste
from workbench.datasets.entries import Entry
from workbench.datasets.fetching import fetch
from workbench.speakers.cast import Character
from workbench.speakers.mentions import name_key
from workbench.speakers.parsing import parse
from workbench.text.speeches import speeches_in
from workbench.text.tokens import Tokens

LISTED = json.loads(Path(__file__).with_name("novels.json").read_text("utf-8"))
HELD_OUT = [title for title, about in LISTED["novels"].items() if about["held_out"]]
DEVELOPMENT = [title for title in LISTED["novels"] if title not in HELD_OUT]


class Quotation(NamedTuple):
    """``middles`` has the offset of the middle of each piece.

    ``words`` has the numbers of each piece's first word and last, which no resetting moves.
    """

    middles: list[int]
    speaker: str
    kind: str
    hearers: tuple[str, ...] = ()
    words: tuple[tuple[int, int], ...] = ()


class Novel(NamedTuple):
    title: str
    author: str
    text: Text
    quotations: list[Quotation]
    cast: tuple[Character, ...]
    narrator: str

    def meaning(self, name):
        """The characters who have a name as an alias, or else the only one who has its words."""
        if name == "Narrator":
            return {self.narrator}
        return _meaning(self.cast, name_key(name or ""))


@cache
def _aliases(cast):
    return {each.name: {name_key(name) for name in (each.name, *each.aliases)} for each in cast}


@cache
def _meaning(cast, key):
    exact = {name for name, keys in _aliases(cast).items() if key in keys}
    words = set(key.split())
    sharing = {n for n, keys in _aliases(cast).items() if words <= set(" ".join(keys).split())}
    return exact or (sharing if len(sharing) == 1 else set())


def parsed(text):
    tokens = Tokens(text)
    return parse(tokens, speeches_in(tokens))


def file_of(title, name):
    url, digest = f"{LISTED['url']}/{title}/{name}", LISTED["novels"][title][name]
    return fetch(Entry(title, "", title, LISTED["credit"], "", url, digest, "utf-8", "plain"))


def _offsets_in(string, raw):
    """Functions from a span of the file to its middle, and its words, in the text as read."""
    old, new = (list(re.finditer(r"[^\W_]+", each)) for each in (raw, string))
    steps = Levenshtein.opcodes([w[0] for w in old], [w[0] for w in new], score_hint=500)
    moved = np.zeros(len(old), dtype=int)
    for step in steps:
        places = step.dest_start + np.arange(step.src_end - step.src_start) * (step.tag != "delete")
        moved[step.src_start : step.src_end] = places.clip(0, len(new) - 1)
    starts = np.array([word.start() for word in old])

    def middle(start, end):
        first, last = np.searchsorted(starts, [start, end])
        return new[moved[min((first + last - 1) // 2, len(old) - 1)]].start()

    def words(start, end):
        first, last = np.searchsorted(starts, [start, end])
        return tuple(moved[np.clip([first, last - 1], 0, len(old) - 1)].tolist())

    return middle, words


@cache
def novel(title):
    about, raw = LISTED["novels"][title], file_of(title, "novel_text.txt").replace("\r\n", "\n")
    text = paste(raw, title=title)
    middle, words = _offsets_in(text.string, raw)
    listed = [
        Character(name, tuple(sorted(set(ast.literal_eval(row["Aliases"])) - {name})), gender)
        for row in csv.DictReader(StringIO(file_of(title, "character_info.csv")))
        for name, gender in [(row["Main Name"], row["Gender"].lower().strip("xu"))]
    ]
    # The corpus gives some speakers by an alias.
    main = {alias: each.name for each in listed for alias in each.aliases}
    main |= {each.name: each.name for each in listed}
    quotations = [
        Quotation(
            [middle(*span) for span in spans],
            main.get(speaker, speaker),
            row["quoteType"],
            hearers,
            tuple(words(*span) for span in spans),
        )
        for row in csv.DictReader(StringIO(file_of(title, "quotation_info.csv")))
        for speaker, spans in [(row["speaker"], ast.literal_eval(row["quoteByteSpans"]))]
        for hearers in [tuple(main.get(n, n) for n in ast.literal_eval(row["addressees"] or "[]"))]
        if spans
    ]
    speakers = {quotation.speaker for quotation in quotations}
    cast = tuple(each for each in listed if each.name in speakers and each.name[0] != "_")
    return Novel(title, about["author"], text, quotations, cast, about.get("narrator", "Narrator"))
