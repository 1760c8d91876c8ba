"""The lines that one page of a PDF shows, in the order of reading."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import cache
from itertools import pairwise
from math import pi
from statistics import median, mode
from typing import Any, NamedTuple

import pypdfium2

from workbench.readers.formats.printed.columns import Row, WordRun, in_reading_order
from workbench.readers.formats.printed.pages import PrintedLine
from workbench.text.tags import tag_lexicon
from workbench.text.words import words_in

# PDFium joins a line that ends in a hyphen to the next, and leaves one of two codes in its box_at.
_LINE = re.compile("[^\\s\0\x02\ufffe][^\r\n\x02\ufffe]*[\x02\ufffe]?")
_WORD = re.compile("[^\\s\0](?:\\S*[^\\s\0])?")
_MAYBE_RAISED = re.compile(r"(?<=[^\s\d])\s*(\d{1,3}|[*†‡]+)(?!\d)(\s*)")
_INITIAL = re.compile("[“‘\"']?[A-Z]|[“‘\"']")
_NO_LETTER = re.compile("[\0\x01\x03-\x08\x0b\x0c\x0e-\x1f\ue000-\uf8ff]")
_ACCENTS = dict(zip("`´ˆ˜¨˚ˇ", "\u0300\u0301\u0302\u0303\u0308\u030a\u030c", strict=True))
_LOOSE_ACCENT = re.compile(f"[{''.join(_ACCENTS)}][^\\W\\d_]")
# It stands for a character that was taken out, so that the others keep their indices.
BLANK = "\0"
# As shares of the size of the body's type.
_DROP_CAPITAL_SIZE, _FOOTNOTE_SIZE = 1.8, 0.92
_DEGREES_ASKEW = 30


class CharacterBox(NamedTuple):
    """A character's box, measured up the page."""

    left: float
    foot: float
    right: float
    top: float

    @property
    def height(self) -> float:
        return self.top - self.foot


_BoxAt = Callable[[int], CharacterBox]


def without_note_marks(string: str, box_at: _BoxAt) -> tuple[str, list[str]]:
    """The string with each small raised number blanked out, and those numbers.

    PDFium may end a line after a raised number, and such a line end becomes a space.
    """
    characters, marks = list(string), []
    for match in _MAYBE_RAISED.finditer(string):
        before, mark = box_at(match.start() - 1), box_at(match.start(1))
        is_beside = abs(mark.left - before.right) < before.height / 2
        is_raised = 0.2 < (mark.foot - before.foot) / (before.height or 1) < 0.8
        if is_beside and is_raised and mark.height < 0.9 * before.height:
            end = match.end()
            runs_on = end < len(string) and abs(box_at(end).foot - before.foot) < before.height / 5
            characters[match.start() : match.end(1)] = BLANK * (match.end(1) - match.start())
            if runs_on and match[2]:
                characters[match.end(1) : end] = " ".ljust(len(match[2]), BLANK)
            marks.append(match[1])
    return "".join(characters), marks


def _with_drop_capital(initial: str, rest: str) -> str:
    """A line with its drop capital put back: "I" and "woke" are two words, "I" and "t" one."""
    word = "".join(words_in(rest)[:1])
    is_apart = initial[-1] in "AIO" and word in tag_lexicon()
    return initial + " " * (is_apart and initial[-1].lower() + word not in tag_lexicon()) + rest


def restore_drop_capitals(runs: list[WordRun], initials: list[WordRun]) -> None:
    """Put each drop capital back at the head of the first line that stands beside it."""
    for cap in initials:
        beside = [
            (run.foot, index)
            for index, run in enumerate(runs)
            if cap.foot - cap.size < run.foot < cap.foot + cap.size / 10
            and abs(run.left - cap.right) < cap.size / 2
        ]
        if not beside:
            runs.append(cap)
        for order, (_, index) in enumerate(sorted(beside)):
            text = runs[index].text if order else _with_drop_capital(cap.text, runs[index].text)
            runs[index] = runs[index]._replace(text=text, left=cap.left)


def _with_accents(string: str, box_at: _BoxAt) -> str:
    """The string with each accent joined to the letter under it, which TeX draws apart."""

    def composed(match: re.Match[str]) -> str:
        accent, letter = box_at(match.start()), box_at(match.start() + 1)
        is_above = letter.left < (accent.left + accent.right) / 2 < letter.right
        return match[0][1].replace("ı", "i") + _ACCENTS[match[0][0]] if is_above else match[0]

    return _LOOSE_ACCENT.sub(composed, string)


def _rotated(box: tuple[float, ...], quarters: int) -> CharacterBox:
    left, foot, right, top = box
    for _ in range(quarters):
        left, foot, right, top = -top, left, -foot, right
    return CharacterBox(left, foot, right, top)


def _run_spans(string: str, line: re.Match[str], box_at: _BoxAt) -> Iterator[list[int]]:
    """Where each run of words with no wide gap in it starts and ends."""
    words = [word.span() for word in _WORD.finditer(string, *line.span())]
    span = list(words[0])
    for (_, end), (start, stop) in pairwise(words):
        before, after = box_at(end - 1), box_at(start)
        is_level = abs(after.foot - before.foot) < 0.7 * before.height
        if not (is_level and -before.height < after.left - before.right < 0.9 * after.height):
            yield span
            span = [start, stop]
        span[1] = stop
    yield span


def _word_runs(page: Any, left_out: Counter[str]) -> tuple[list[WordRun], list[str]]:
    """The runs of words on a page, without cropped or slanting ones, and its note marks."""
    with closing(page.get_textpage()) as layer:

        def degrees(index: int) -> float:
            return float(pypdfium2.raw.FPDFText_GetCharAngle(layer, index)) * 180 / pi

        @cache
        def box_at(index: int) -> CharacterBox:
            return _rotated(layer.get_charbox(index, loose=True), quarters)

        codes = (pypdfium2.raw.FPDFText_GetUnicode(layer, i) for i in range(layer.count_chars()))
        string = "".join(chr(code) if code <= 0x10FFFF else "\ufffd" for code in codes)
        string = _NO_LETTER.sub("\ufffd", re.sub("[\uf0b7\uf0a7]", "•", string))
        sample = [i for i in range(0, len(string), len(string) // 40 + 1) if string[i].isalnum()]
        quarters = mode([round(degrees(index) / 90) % 4 for index in sample] or [0])
        shown = _rotated(page.get_bbox(), quarters)
        string, marks = without_note_marks(_with_accents(string, box_at), box_at)
        runs: list[WordRun] = []
        for line in _LINE.finditer(string):
            # Italics that are only slanted lean by some degrees, and a watermark by more.
            askew = abs((degrees(line.start()) - 90 * quarters + 180) % 360 - 180)
            if askew > _DEGREES_ASKEW:
                left_out["slanting stamp"] += 1
                continue
            for start, end in _run_spans(string, line, box_at):
                first, last = box_at(start), box_at(end - 1)
                is_within = last.right > shown.left and first.left < shown.right
                if not (is_within and first.top > shown.foot and first.foot < shown.top):
                    left_out["line outside the page"] += 1
                    continue
                text = re.sub("[\x02\ufffe]", "-", string[start:end].replace(BLANK, ""))
                text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
                # The middle is neither a large initial nor a raised mark.
                middle = _WORD.search(string, (start + end) // 2, end)
                usual = box_at(middle.start()) if middle else last
                foot, size = shown.top - usual.foot, usual.height or 1
                text = unicodedata.normalize("NFC", text)
                runs.append(WordRun(text, first.left, last.right, foot, size, start))
    return runs, marks


def _printed_line(row: Row) -> PrintedLine:
    """A row as one line. A number in the margin is set well apart, and takes up none of it."""
    text = row[0].text
    for before, run in pairwise(row):
        gap = (run.left - before.right) / run.size
        is_number = before is row[0] and before.text.isdecimal()
        is_number = is_number or (run is row[-1] and run.text.isdecimal())
        text += " " * (4 if gap > 2 or is_number else int(abs(gap) > 0.12)) + run.text
    words = [run for run in row if not run.text.isdecimal()] or row
    longest = max(row, key=lambda run: len(run.text))
    return PrintedLine(text, words[0].left, words[-1].right, longest.foot, size=longest.size)


def _without_footnotes(
    boxes: list[PrintedLine], marks: list[str], left_out: Counter[str]
) -> list[PrintedLine]:
    """Leave out the small type that opens with one of the page's note marks."""
    if not marks:
        return boxes
    opening = re.compile(rf"(?:{'|'.join(map(re.escape, marks))})(?![\d,])")
    kept: list[PrintedLine] = []
    body_size, in_notes = 0.0, False
    for above, box in pairwise([boxes[0], *boxes]):
        is_small = box.size < _FOOTNOTE_SIZE * body_size
        if is_small and opening.match(box.text) and not box.text.isdecimal():
            in_notes = True
            left_out["footnote"] += 1
        else:
            in_notes = in_notes and is_small and 0 <= box.foot - above.foot < 2 * box.size
        if not in_notes:
            kept.append(box)
            body_size = box.size if len(box.text) > 20 else body_size
    return kept


def printed_lines(page: Any, left_out: Counter[str]) -> list[PrintedLine]:
    """The lines of a page. What is no part of its text is counted in ``left_out``."""
    drawn, marks = _word_runs(page, left_out)
    usual = median([run.size for run in drawn] or [0])
    initials = [
        p for p in drawn if _INITIAL.fullmatch(p.text) and p.size > _DROP_CAPITAL_SIZE * usual
    ]
    runs = [run for run in drawn if run not in initials]
    restore_drop_capitals(runs, initials)
    glosses: list[Row] = []
    boxes = [_printed_line(row) for row in in_reading_order(runs, glosses)]
    left_out.update({"note mark": len(marks), "line of a marginal gloss": len(glosses)})
    return _without_footnotes(boxes, marks if boxes else [], left_out)
