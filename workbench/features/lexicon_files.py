"""A scholar's list of words, with or without a score for each."""

import re
from collections.abc import Iterable
from itertools import pairwise
from math import isclose

from workbench.errors import WorkbenchError
from workbench.files.decoding import tidy
from workbench.files.spreadsheets import Row, column_name, number_in, read_rows
from workbench.files.writing import PathLike
from workbench.text.model import counted
from workbench.text.words import WORD_PATTERN, normal_word

_HEADINGS = ("word", "words", "term", "terms", "token", "lemma", "entry")
_WORD_THEN_NUMBER = re.compile(r"(\S.*?)\s+([-+−]?[\d.,]+)")
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")


def _split_at_space(row: Row) -> Row:
    """A row such as "grim -1,5" as a word and a score, though it was split at its comma."""
    match = _WORD_THEN_NUMBER.fullmatch(",".join(row.cells))
    is_spaced = match and _WORD_THEN_NUMBER.fullmatch(row.cells[0])
    return Row(row.place, list(match.groups())) if match and is_spaced else row


def _score(row: Row, columns: int) -> float:
    if len(row.cells) > columns:
        raise WorkbenchError(f"{row.place} has {len(row.cells)} cells; give a word and its score.")
    cell = row.cells[1] if len(row.cells) > 1 else ""
    if _THOUSANDS.fullmatch(cell):
        raise WorkbenchError(
            f"{row.place} has the score {cell}, whose comma may mark thousands or decimals; "
            "write it with a decimal point, or with no mark."
        )
    if (score := number_in(cell)) is None:
        raise WorkbenchError(f"{row.place} needs a number after {row.cells[0]!r}, not {cell!r}.")
    return score


def _is_heading(cell: str) -> bool:
    return column_name(cell).split("_")[0] in _HEADINGS


def _words_first(rows: list[Row]) -> list[Row]:
    """The rows without any title above the headings, and with the column of words first."""
    for index, (_, cells) in enumerate(rows[:10]):
        if any(number_in(cell) is not None for cell in cells[1:2]):
            break
        if len(cells) > 1 and any(map(_is_heading, cells[:2])):
            rows = rows[index:]
            break
    last = rows[-1].cells
    if len(last) == 2 and number_in(last[0]) is not None and number_in(last[1]) is None:
        numbers = [number_in(row.cells[0]) for row in rows[1:]]
        if len(numbers) > 2 and all(a is not None and a + 1 == b for a, b in pairwise(numbers)):
            raise WorkbenchError(f"{rows[-1].place} seems to begin with its number; delete those.")
        return [Row(place, cells[1::-1] + cells[2:]) for place, cells in rows]
    return rows


def _refuse_a_total(entries: list[tuple[str, float]], place: str) -> None:
    *above, (word, score) = entries
    is_sum = len(above) > 1 and isclose(score, sum(score for _, score in above), abs_tol=0.01)
    if is_sum and word.lower().strip(": ") in ("total", "sum"):
        raise WorkbenchError(f"{place} is the sum of the rows above; delete it, or move it up.")


def lexicon_entries(path: PathLike) -> list[tuple[str, float]]:
    """The words of a file of one or two columns. A word without a column of scores is worth 1."""
    rows = _words_first([_split_at_space(row) for row in read_rows(path)])
    first, columns = rows[0].cells, 2
    scored = any(len(row.cells) > 1 and number_in(row.cells[1]) is not None for row in rows)
    is_heading = _is_heading(first[0])
    if is_heading and len(rows) == 1 and not scored and len(first) <= 2:
        raise WorkbenchError(f"{path} has a heading, and no words under it.")
    if scored and (is_heading or len(first) > 1) and number_in("".join(first[1:2])) is None:
        rows, columns = rows[1:], max(2, len(first))
    elif not scored and is_heading and len(rows) > 1:
        rows = rows[1:]
    if not scored and (len(rows) == 1 or all(len(row.cells) == 1 for row in rows)):
        return [(cell, 1.0) for row in rows for cell in row.cells]
    entries = [(row.cells[0], _score(row, columns)) for row in rows]
    _refuse_a_total(entries, rows[-1].place)
    return entries


def word_scores(
    entries: Iterable[tuple[str, float]], name: str
) -> tuple[dict[str, float], tuple[str, ...]]:
    """The score of each single word, and a notice of any entries that are not single words."""
    scores: dict[str, float] = {}
    others = []
    for entry, score in entries:
        word = normal_word(tidy(entry)).strip().strip("'").lower()
        if not WORD_PATTERN.fullmatch(word):
            others.append(entry)
        elif scores.setdefault(word, score) != score:
            raise WorkbenchError(
                f"{name!r} scores {word!r} both {scores[word]:g} and {score:g}; keep one."
            )
    if not scores:
        raise WorkbenchError(f"The lexicon {name!r} holds no single word; list one to a row.")
    if not others:
        return scores, ()
    how_many = counted(len(others), "entry", "entries")
    return scores, (f"Left out of {name!r}, as not one word: {how_many}, such as {others[0]!r}.",)
