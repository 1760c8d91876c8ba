"""Speakers' labels. One line proves nothing; a few names that keep taking turns make a play."""

import re
from collections import Counter
from itertools import pairwise
from statistics import mode
from typing import NamedTuple

from workbench.readers.draft import Line
from workbench.readers.structure.directions import DIRECTION
from workbench.readers.structure.form import ends_sentence
from workbench.readers.structure.titles import parse_title

_WORD = r"[^\W\d_a-z][\w’'-]*+"
_TITLE = r"(?i:mrs?|ms|dr|st|mme|mlle|capt|sec|rev|col)\. ?"
_BEFORE = rf"(?:{_TITLE}|[A-Z]\. ?|\d(?i:st|nd|rd|th)?(?:\.? |\.))"
_AFTER = r"(?: \d\b|\. [B-HJ-NP-Z](?=\.))?"
_ONE = rf"{_BEFORE}{{0,2}}{_WORD}(?: (?:of |the |de ){{0,2}}{_WORD}){{0,3}}{_AFTER}"
_NAME = rf"(?P<name>{_ONE}(?:(?:(?:,| and| AND| &) |/){_ONE}){{0,3}}|[1-9](?=\. ))"
_ASIDE = r"(?:[,.]? ?(?P<aside>\[[^\]]*\]|\([^)]*\)))?"
_LABEL = re.compile(rf"\s*{_NAME}{_ASIDE}(?P<stop>[.:](?:--|—)?(?=\s|$)|[.:](?:--|—)|(?=\t|  |$))")
_CAPITALS = r"[^\W\d_a-z][^\W\da-z]+"
_UNSTOPPED = re.compile(
    rf"\s*(?P<name>{_BEFORE}?{_CAPITALS}(?: {_CAPITALS})*){_ASIDE}"
    r"(?P<stop>--|—|(?= [^a-z]))"
)
_HALF_A_NAME = re.compile(r"(?:.* )?(?:Mrs?|Messrs|Dr|St|Rev|Hon|Prof|Esq|No|Vol|Fig)")
_NO_NAME = re.compile(
    r"(?:act drop|tableau|yes|no|nay|ay|aye|o|oh|ah|ha|well|why|what|come|go|now|so|good|amen"
    r"|never|nothing|here|there|indeed|i|sir|madam|exit|exeunt|enter|re-enter|song|sonnet|ode"
    r"|curtain|finis|the end|scene|time|place|setting|from|to|subject|date|sent|cc|title|author"
    r"|notes?|example|see|source)$"
    r"|(?:enter|re-enter|exit|exeunt|end of|act|scene|chapter|step|figure|table) ",
    re.I,
)
_LONGEST_USUAL_SPEECH, _FEWEST_IN_A_SCENE, _FEWEST = 1200, 3, 6


def _in_capitals(name: str) -> bool:
    return re.sub(r" and |\bMa?c(?=[A-Z])|(?<=\d)\w+", "", name).isupper()


class Label(NamedTuple):
    """A name at the head of a line, and where the speech after it begins."""

    name: str
    aside: str
    stop: str
    end: int
    is_alone: bool
    opens_block: bool
    indent: int

    @property
    def key(self) -> str:
        """The same for "LADY M." and "Lady M"."""
        return re.sub(r"\W", "", self.name).casefold()

    @property
    def in_capitals(self) -> bool:
        """Whether the name is in capitals, as "McBRIDE" and "ANN and BOB" are."""
        return _in_capitals(self.name)

    @property
    def style(self) -> tuple[bool, str]:
        """Whether it is in capitals, and what ends it."""
        return self.in_capitals, self.stop[:1]


def _label(line: Line, above: Line) -> Label | None:
    head = line.text[:200]
    match = _LABEL.match(head)
    if match is None or not _in_capitals(match["name"]) or re.fullmatch(_TITLE, match[0].strip()):
        match = _UNSTOPPED.match(head) or match
    if line.role or match is None:
        return None
    name, is_alone = match["name"], not line.text[match.end() :].strip()
    if _NO_NAME.match(name) or _HALF_A_NAME.fullmatch(name) or (line.is_heading and not is_alone):
        return None
    title = parse_title(name)[0]
    if re.fullmatch("[IVXLC]+", name) or (title.is_matter and line.is_heading):
        return None
    opens = not above.text or above.is_heading or bool(above.role)
    return Label(
        name, match["aside"] or "", match["stop"], match.end(), is_alone, opens, line.indent
    )


def candidates(lines: list[Line]) -> dict[int, Label]:
    """Every line that could open with a label, by its index."""
    found = (
        _label(line, above) if line.text else None for above, line in pairwise([Line(), *lines])
    )
    return {index: label for index, label in enumerate(found) if label}


class _HouseStyle:
    """How an edition sets the labels that recur, which all have one ``style``."""

    def __init__(self, usual: list[Label]) -> None:
        self.in_capitals, self.stop = usual[0].style
        self.keys = {label.key for label in usual}
        self.indent, indented = Counter(label.indent for label in usual).most_common(1)[0]
        self.has_one_indent = indented >= 0.8 * len(usual)
        self.opens_block = sum(label.opens_block for label in usual) >= 0.8 * len(usual)
        self.share_alone = sum(label.is_alone for label in usual) / len(usual)

    def fits(self, label: Label, above: Line, recurs: bool) -> bool:
        """Whether a candidate, under that line, is set as a label is."""
        is_known, is_number = label.key in self.keys, label.name.isdigit()
        is_placed = label.opens_block or not self.opens_block or is_number
        if label.in_capitals and is_known:
            return self.in_capitals or is_placed
        if label.style != (self.in_capitals, self.stop):
            # Some editions keep capitals for those who have a name of their own.
            is_sure = not label.stop or (label.stop == ":" and recurs)
            is_alone = label.is_alone and self.share_alone > 0.5
            follows_speech = label.opens_block or ends_sentence(above)
            return label.stop[:1] == self.stop and is_alone and is_sure and follows_speech
        stands_out = (self.in_capitals and label.is_alone) or (
            is_known and 0 < label.indent == self.indent
        )
        is_set_alike = self.share_alone > 0.1 if label.is_alone else self.share_alone < 0.9
        needs_no_indent = (
            self.in_capitals or is_number or (is_known and self.opens_block and label.opens_block)
        )
        is_aligned = needs_no_indent or label.indent == self.indent or not self.has_one_indent
        return (is_placed or stands_out) and is_set_alike and is_aligned


def _in_house_style(found: dict[int, Label], lines: list[Line]) -> dict[int, Label]:
    """The candidates that are set as the recurring ones are."""
    counts = Counter((label.style, label.key) for label in found.values())
    recurring = [label for label in found.values() if counts[label.style, label.key] > 1]
    names = [label for label in recurring if not label.name.isdigit()]
    if not names:
        return {}
    style = mode(label.style for label in names)
    house = _HouseStyle([label for label in names if label.style == style])
    kept: dict[int, Label] = {}
    last = -1
    for index, label in found.items():
        line = lines[index]
        awaits_speech = last in kept and kept[last].is_alone and not label.in_capitals
        if awaits_speech and not any(lines[at].text for at in range(last + 1, index)):
            continue
        is_heading = line.level or (index == 0 and line.is_heading)
        is_direction = not label.in_capitals and DIRECTION.match(line.text)
        if (is_heading or is_direction) and label.key not in house.keys:
            continue
        if house.fits(label, lines[index - 1], counts[label.style, label.key] > 1):
            kept[index], last = label, index
    return kept


def find_labels(found: dict[int, Label], lines: list[Line], is_staged: bool) -> dict[int, Label]:
    """The labels among some candidates, or none if they do not take turns as speakers do.

    Fewer will do in a text that has scenes, directions or a cast list.
    """
    labels = _in_house_style(found, lines)
    keys = [label.key for label in labels.values() if not label.name.isdigit()]
    counts = Counter(keys)
    recurring = [index for index, label in labels.items() if counts[label.key] > 1]
    if not recurring:
        # In a short scene each may speak only once.
        once = {i: label for i, label in found.items() if label.in_capitals and label.stop}
        return once if is_staged and len(once) > 1 and len(once) == len(found) else {}
    is_plain = labels[recurring[0]].in_capitals or labels[recurring[0]].stop == ":"
    fewest = _FEWEST_IN_A_SCENE if is_staged else _FEWEST - 2 * is_plain
    size = sum(len(line.text) for line in lines[recurring[0] : recurring[-1]])
    is_dialogue = (
        len(keys) >= fewest
        and len(recurring) >= (0.4 if is_staged and is_plain else 0.65) * len(keys)
        and sum(a != b for a, b in pairwise(keys)) >= 0.6 * (len(keys) - 1)
        and size <= _LONGEST_USUAL_SPEECH * len(labels) * (1 + is_staged)
    )
    return labels if is_dialogue else {}
