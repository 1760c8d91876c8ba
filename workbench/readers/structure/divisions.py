"""Headings that their numbering gives away, or the headings around them."""

import re
from collections import defaultdict
from itertools import pairwise
from statistics import median_low

from workbench.readers.draft import Draft, Line, blocks, with_space_above
from workbench.readers.structure.directions import looks_like_verse
from workbench.readers.structure.form import ends_sentence, first_letter
from workbench.readers.structure.headings import is_division, is_title_like
from workbench.readers.structure.reflow import single_spaced
from workbench.readers.structure.titles import KINDS, Title, parse_title
from workbench.text.model import Form
from workbench.text.parts import SPELT_NUMBER, value_of

_LONGEST, _MOST_LINES, _WIDEST_GAP, _FEWEST_TITLES = 90, 3, 12, 3
_SPELT = re.compile(rf"(?=[A-Z])(?i:{SPELT_NUMBER})")
_COMMON_TITLE = re.compile(r"\s*(?:NOTES|Notes|FOOTNOTES|SONG|SONNET|ODE|FRAGMENT|EPIGRAM)[.:]?")


def _join_as_heading(block: list[Line]) -> None:
    block[0].text, block[0].is_heading = " ".join(line.text.strip() for line in block), True
    for line in block[1:]:
        line.text = ""


def _mark_named_divisions(runs: list[list[Line]]) -> None:
    """Mark "Chapter 3" or "Scene II" at the head of a block, with any title that runs on."""
    found: dict[str, list[tuple[int, list[Line]]]] = defaultdict(list)
    for block in runs:
        if len(block[0].text) > 3 * _LONGEST:
            continue
        if len(block) == 2 and block[0].text.strip().lower() in KINDS:
            if value_of(block[1].text.strip(" .")):
                _join_as_heading(block)
            continue
        first, *others = (parse_title(line.text)[0] for line in block[:2])
        if not is_division(first) or first.value is None:
            continue
        if others and is_division(others[0]):
            if (first.style, others[0].style) == ("act", "scene") and len(block) <= _MOST_LINES:
                block[0].is_heading = True
                found["scene"].append((1, block[1:]))
        elif len(block) <= _MOST_LINES or first.style in ("act", "scene") or not first.words:
            found[first.style].append((first.value, block))
    for style, numbered in found.items():
        in_turn = any(b == a + 1 for (a, _), (b, _) in pairwise(numbered))
        for _, block in numbered:
            is_bare = len(block) == 1 and not parse_title(block[0].text)[0].words
            is_plain = (is_bare and style == "chapter") or block[0].text.split()[0].isupper()
            if in_turn or is_plain or style in ("act", "scene"):
                is_wrapped = len(block[0].text) > _LONGEST / 2 and len(block) <= _MOST_LINES
                runs_on = style not in ("act", "scene") or block[-1].text.lstrip()[:1].islower()
                _join_as_heading(block if is_wrapped and runs_on else block[:1])


def _mark_spelt_chapters(lines: list[Line]) -> None:
    """Mark lines such as "One", "Two" and "Three" that stand above prose, in that order."""
    found = [
        line
        for line, below in pairwise(line for line in lines if line.text)
        if len(below.text) > _LONGEST / 2 and _SPELT.fullmatch(line.text.strip())
    ]
    if [value_of(line.text.strip()) for line in found[:3]] == [1, 2, 3]:
        for line in found:
            line.is_heading = not line.role


def _mark_missing_numbers(lines: list[Line], form: Form) -> None:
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
            above = index > 0 and lines[index - 1].text
            below = index + 1 < len(lines) and lines[index + 1].text
            is_sentence = form == "prose" and (below or ends_sentence(line))
            if not title.words or not (above or is_sentence):
                waiting[title.style, title.value] = index
            continue
        before, latest[title.style] = latest.get(title.style), title
        missing = range((before.value or 0) + 1, title.value) if before else range(0)
        places = [waiting.get((title.style, value)) for value in missing[: _WIDEST_GAP + 1]]
        if len(missing) <= _WIDEST_GAP and 2 * places.count(None) <= len(places):
            for place in filter(None, places):
                has_words = bool(parse_title(lines[place].text)[0].words)
                lines[place].is_heading = has_words == bool(title.words)
        waiting = {key: at for key, at in waiting.items() if key[0] != title.style}


def _mark_poem_titles(lines: list[Line], form: Form) -> None:
    """A title in capitals may take several lines, and one such as "SONG" may come often."""
    has_titles = sum(line.is_heading for line in lines) > 1
    for above, block in with_space_above(lines)[:-1]:
        if len(block) == 1 and has_titles and _COMMON_TITLE.fullmatch(block[0].text):
            block[0].is_heading = True
        elif form == "verse" and above > 1 and 1 < len(block) <= _MOST_LINES:
            words = " ".join(line.text.strip() for line in block)
            is_new = not any(line.is_heading for line in block)
            if is_new and words.isupper() and is_title_like(words) and "." not in words.rstrip("."):
                _join_as_heading(block)


def mark_titles_by_layout(lines: list[Line]) -> None:
    """In verse, a line that is set as the other titles are is a title, whatever its words."""
    if any(line.level for line in lines):
        return
    spaced = with_space_above(single_spaced(lines))
    gaps = [gap for (_, a), (gap, b) in pairwise(spaced) if len(a) > 1 and len(b) > 1]
    stanza_gap = median_low(gaps or [1])
    is_bare = not any(block[0].is_heading for _, block in spaced[2:-1])
    layouts: dict[tuple[int, int], list[Line]] = defaultdict(list)
    for (_, before), (above, block), (below, following) in zip(
        [(0, [Line()]), *spaced], spaced, [*spaced[1:], (0, [])], strict=False
    ):
        line, words = block[0], block[0].text.strip()
        is_alone = len(block) == 1 and len(following) > 1 and not first_letter(line).islower()
        is_title = is_title_like(words) and words[-1].isalnum()
        is_sentence = words[-1] == "." and not is_title_like(words)
        if len(words) > _LONGEST or words[-1] in ",;:" or is_sentence or line.role:
            continue
        if above > stanza_gap or not before[0].text:
            if is_alone or (is_title and len(block) > _MOST_LINES):
                layouts[line.indent, below * is_alone].append(line)
        elif (
            is_alone
            and is_title
            and is_bare
            and (before[-1].is_heading or ends_sentence(before[-1]))
        ):
            layouts[line.indent, below].append(line)
    for alike in layouts.values():
        different = len({line.text for line in alike})
        if different >= max(_FEWEST_TITLES, len(alike) / 2):
            for line in alike:
                line.is_heading = True


def _mark_chapter_titles(draft: Draft, form: Form) -> None:
    """A short line under "Chapter 3" is that chapter's title, as are a few lines in capitals."""
    lines = draft.lines
    under = {id(b): a for a, b in pairwise(line for line in lines if line.text) if a.is_heading}
    for block, following in pairwise(blocks(lines)):
        if id(block[0]) not in under or len(block) > _MOST_LINES:
            continue
        title = parse_title(under[id(block[0])].text)[-1]
        words = " ".join(line.text.strip() for line in block)
        is_chapter = title.style == "chapter" or (
            form == "prose" and title.style not in ("act", "scene")
        )
        if title.value is None or title.words or words[0] in "\"“‘'" or not is_chapter:
            continue
        is_short = len(block) == 1 and len(words) <= _LONGEST
        is_wrapped = title.style == "chapter" and not draft.is_pinned
        is_phrase = title.style == "chapter" and words[0].isupper() and words[-1].isalpha()
        is_phrase = is_phrase and len(words) < _LONGEST / 2 < len(following[0].text)
        is_phrase = is_phrase and first_letter(following[0]).isupper()
        if is_short and (is_phrase or (is_title_like(words) and words[-1] != ".")):
            block[0].is_heading = True
        elif words.isupper() and is_title_like(words) and (is_short or is_wrapped):
            _join_as_heading(block)


def unmark_inscriptions(lines: list[Line]) -> None:
    """Give back to prose the signs and signatures that were taken for headings.

    Where headings are numbered or have more space above them, a title with neither is text. It
    stays a heading if it is one of several in its chapter, and no sentence leads into it.
    """
    if any(line.level for line in lines):
        return
    spaced = [(gap, block) for gap, block in with_space_above(lines) if not block[0].role]
    paragraph_gap = median_low([gap for gap, block in spaced if not block[0].is_heading] or [1])
    chapters: list[list[tuple[Line, Line]]] = [[]]
    set_off = 0
    for (_, above), (gap, [line, *_]), (_, below) in zip(
        spaced, spaced[1:], spaced[2:], strict=False
    ):
        if not line.is_heading:
            continue
        title = parse_title(line.text)[0]
        is_between_paragraphs = not (above[-1].is_heading or below[0].is_heading)
        if gap > paragraph_gap or title.value is not None or title.is_matter:
            chapters.append([])
            set_off += gap > paragraph_gap or title.style == "chapter"
        elif is_between_paragraphs and not looks_like_verse(below):
            chapters[-1].append((above[-1], line))
    if set_off < 2:
        return
    for titles in chapters:
        for above_title, line in titles:
            line.is_heading = len(titles) > 1 and ends_sentence(above_title)


def mark_divisions(draft: Draft, form: Form) -> None:
    """Mark the headings that a first look at each line alone would miss."""
    lines = draft.lines
    if draft.title and is_division(parse_title(draft.title)[0]) and len(draft.title.split()) == 2:
        draft.title = ""
    _mark_named_divisions([block for block in blocks(lines) if not block[0].role])
    if not any(line.level for line in lines):
        _mark_spelt_chapters(lines)
        _mark_missing_numbers(lines, form)
        _mark_poem_titles(lines, form)
        _mark_chapter_titles(draft, form)
