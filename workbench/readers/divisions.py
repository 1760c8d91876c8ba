"""Headings that their numbering gives away, or the headings around them."""

import re
from collections import defaultdict
from itertools import pairwise

from workbench.readers.draft import Draft, Line, blocks
from workbench.readers.form import ends_sentence
from workbench.readers.headings import is_title_like
from workbench.readers.titles import KINDS, Title, parse_title
from workbench.text.model import Form
from workbench.text.parts import value_of

_LONGEST, _MOST_LINES, _WIDEST_GAP = 90, 3, 12
_COMMON_TITLE = re.compile(r"\s*(?:NOTES|Notes|FOOTNOTES|SONG|SONNET|ODE|FRAGMENT|EPIGRAM)[.:]?")
_SET_OFF = re.compile(r"[.:—–-]\s*$")


def _run_together(block: list[Line]) -> None:
    block[0].text, block[0].is_heading = " ".join(line.text.strip() for line in block), True
    for line in block[1:]:
        line.text = ""


def _is_division(title: Title) -> bool:
    """Whether it reads like "Chapter 3. In which we sail", and not like "Chapter 3 shows"."""
    if title.style not in (*KINDS, "number"):
        return False
    opening = title.printed.removesuffix(title.words)
    if title.style == "number":
        return not title.words and is_title_like(opening)
    return opening[0].isupper() and (not title.words or bool(_SET_OFF.search(opening)))


def _mark_divisions(runs: list[list[Line]]) -> None:
    found: dict[str, list[tuple[int, list[Line]]]] = defaultdict(list)
    for block in runs:
        if len(block[0].text) > 3 * _LONGEST:
            continue
        if len(block) == 2 and block[0].text.strip().lower() in KINDS:
            if value_of(block[1].text.strip(" .")):
                _run_together(block)
            continue
        first, *others = (parse_title(line.text)[0] for line in block[:2])
        if not _is_division(first) or first.value is None:
            continue
        if others and _is_division(others[0]):
            if (first.style, others[0].style) == ("act", "scene") and len(block) <= _MOST_LINES:
                block[0].is_heading = True
                found["scene"].append((1, block[1:]))
        elif len(block) <= _MOST_LINES or first.style in ("act", "scene") or not first.words:
            found[first.style].append((first.value, block))
    for style, numbered in found.items():
        in_turn = any(b == a + 1 for (a, _), (b, _) in pairwise(numbered))
        for _, block in numbered:
            if in_turn or block[0].text.split()[0].isupper() or style in ("act", "scene"):
                is_wrapped = len(block[0].text) > _LONGEST / 2 and len(block) <= _MOST_LINES
                runs_on = style not in ("act", "scene") or block[-1].text.lstrip()[:1].islower()
                _run_together(block if is_wrapped and runs_on else block[:1])


def _fill_gaps(lines: list[Line], form: Form) -> None:
    """Between headings 2 and 4, a line that opens with 3 is a heading too."""
    latest: dict[str, Title] = {}
    waiting: dict[tuple[str, int | None], int] = {}
    for index, line in enumerate(lines):
        if not line.text or len(line.text) > _LONGEST or line.role:
            continue
        if not line.is_heading and not re.match(r"\s*(?:\d|[IVXLC]+\b)", line.text):
            continue
        title = parse_title(line.text)[0]
        if title.value is None:
            continue
        if not line.is_heading:
            above, _, below, *_ = (
                bool(near.text) for near in [*lines[index - 1 : index + 2], Line(), Line(), Line()]
            )
            is_sentence = form == "prose" and (below or ends_sentence(line))
            if not title.words or not (above or is_sentence):
                waiting[title.style, title.value] = index
            continue
        before, latest[title.style] = latest.get(title.style), title
        missing = range((before.value or 0) + 1, title.value) if before else range(0)
        places = [waiting.get((title.style, value)) for value in missing[: _WIDEST_GAP + 1]]
        if len(missing) <= _WIDEST_GAP and 2 * places.count(None) <= len(places):
            for place in filter(None, places):
                lines[place].is_heading = bool(parse_title(lines[place].text)[0].words) == bool(
                    title.words
                )
        waiting = {key: at for key, at in waiting.items() if key[0] != title.style}


def _mark_poem_titles(lines: list[Line], form: Form) -> None:
    """A title in capitals may take several lines, and one such as "SONG" may come often."""
    has_titles = sum(line.is_heading for line in lines) > 1
    above = {
        id(line): (a.text, b.text) for a, b, line in zip(lines, lines[1:], lines[2:], strict=False)
    }
    for block in blocks(lines)[:-1]:
        is_spaced = above.get(id(block[0])) == ("", "")
        if len(block) == 1 and has_titles and _COMMON_TITLE.fullmatch(block[0].text):
            block[0].is_heading = True
        elif form == "verse" and is_spaced and 1 < len(block) <= _MOST_LINES:
            words = " ".join(line.text.strip() for line in block)
            if words.isupper() and is_title_like(words) and "." not in words.rstrip("."):
                _run_together(block)


def _mark_chapter_titles(lines: list[Line], form: Form) -> None:
    """A short line under "Chapter 3" is that chapter's title."""
    written = [index for index, line in enumerate(lines) if line.text]
    for above, index in pairwise(written[:-1]):
        line = lines[index]
        if lines[above].is_heading and not line.is_heading and not lines[index + 1].text:
            title, words = parse_title(lines[above].text)[-1], line.text.strip()
            is_bare = title.value is not None and not title.words and len(words) <= _LONGEST
            is_chapter = title.style == "chapter" or (
                form == "prose" and title.style not in ("act", "scene")
            )
            if is_bare and words[0] not in "\"“‘'" and is_chapter:
                line.is_heading = is_title_like(words) and (words.isupper() or words[-1] != ".")


def mark_divisions(draft: Draft, form: Form) -> None:
    """Mark the headings that a first look at each line alone would miss."""
    lines = draft.lines
    if draft.title and _is_division(parse_title(draft.title)[0]) and len(draft.title.split()) == 2:
        draft.title = ""
    _mark_divisions([block for block in blocks(lines) if not block[0].role])
    if not any(line.level for line in lines):
        _fill_gaps(lines, form)
        _mark_poem_titles(lines, form)
        _mark_chapter_titles(lines, form)
