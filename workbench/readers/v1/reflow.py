"""How version 1 laid lines out as verse or as prose."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from workbench.readers.draft import Line, blocks
from workbench.readers.structure.hyphens import ends_in_hyphen, is_broken_word, run_on
from workbench.text.sentences import BULLET

_BULLET = re.compile(BULLET)
_FIRST_LETTER = re.compile(r"[^\W\d_]")
_SENTENCE_END = re.compile(r"[.!?…][\"'”’)\]]*$")
_SENTENCE_WITHIN = re.compile(r"[a-z]{3}[.!?][\"'”’)]*\s+[\"'“‘(]*[A-Z]")
_NARROWEST_PAGE, _WIDEST_PAGE = 28, 135


def _first_letter(line: Line) -> str:
    match = _FIRST_LETTER.search(line.text)
    return match[0] if match else ""


def _ends_sentence(line: Line) -> bool:
    return _SENTENCE_END.search(line.text[-8:]) is not None


def _page_width(runs: list[list[Line]]) -> int:
    lengths = sorted(len(line.text) for run in runs for line in run[:-1])
    return lengths[int(0.9 * len(lengths))] if lengths else 0


def _is_full(line: Line, following: Line, width: int, share: float = 1) -> bool:
    reach = len(line.text) + 1 + len(following.text.split(maxsplit=1)[0])
    if line.fill is not None:
        return width >= _NARROWEST_PAGE and line.fill * reach / len(line.text) >= 0.97 * share
    width = int(share * width)
    return width >= _NARROWEST_PAGE and reach >= 0.97 * width


def _is_paragraph_per_line(run: list[Line]) -> bool:
    several = sum(_SENTENCE_WITHIN.search(line.text) is not None for line in run)
    return (
        max(len(line.text) for line in run) > _WIDEST_PAGE
        and sum(map(_ends_sentence, run)) >= 0.7 * len(run)
        and several >= 0.2 * len(run)
    )


def _single_spaced(lines: list[Line]) -> list[Line]:
    runs = blocks(lines)
    if len(runs) < 4 or sum(len(run) == 1 for run in runs) < 0.9 * len(runs):
        return lines
    # One blank line ends a line here, so only a longer gap ends a stanza.
    gaps = [0]
    for line in lines:
        if line.text:
            gaps.append(0)
        else:
            gaps[-1] += 1
    usual = min((gap for gap in gaps[1:-1] if gap), default=1)
    closed = []
    for gap, line in zip(gaps, (line for line in lines if line.text), strict=False):
        closed += [Line(), line] if gap > usual else [line]
    return closed


def _reflow_verse(lines: list[Line]) -> list[Line]:
    lines = _single_spaced(lines)
    runs = blocks(lines)
    body = [line for run in runs for line in run]
    margin = min(line.indent for line in body)
    width = _page_width(runs)
    heads = [b for run in runs for a, b in pairwise(run) if b.indent <= a.indent]
    capitalised = sum(_first_letter(line).isupper() for line in heads) > 0.85 * len(heads)

    result: list[Line] = []
    for previous, line in pairwise([Line(), *lines]):
        if (
            capitalised
            and previous.text
            and not previous.is_heading
            and line.text.lstrip()[:1].islower()
            and _is_full(previous, line, width, 0.9)
            and (line.fill is not None or line.indent > result[-1].indent + margin)
        ):
            result[-1].text = run_on(result[-1].text, line.text, line.fill is not None)
        elif line.text and not line.is_heading:
            result.append(replace(line, text=" " * (line.indent - margin) + line.text.lstrip()))
        else:
            result.append(line)
    return result


def _separator(line: Line, following: Line, width: int, is_wrapped: bool, margin: int) -> str:
    text = following.text.lstrip()
    if _BULLET.match(text) and (not _is_full(line, following, width) or _ends_sentence(line)):
        return "\n"
    if ends_in_hyphen(line.text) and text[0].islower():
        return ""
    if is_wrapped and _ends_sentence(line) and not _first_letter(following).islower():
        stops_short = not _is_full(line, following, width, 0.8)
        if stops_short or following.indent > max(margin, line.indent):
            return "\n\n"
    return " " if text[0].islower() or (_is_full(line, following, width) and is_wrapped) else "\n"


def _paragraphs(run: list[Line], width: int) -> list[str]:
    if _is_paragraph_per_line(run):
        return [line.text.strip() for line in run]
    pairs = list(pairwise(run))
    broken_mid_sentence = sum(_is_full(a, b, width) and not _ends_sentence(a) for a, b in pairs)
    is_wrapped = broken_mid_sentence >= 0.4 * len(pairs)
    margin = min(line.indent for line in run)
    parts = [run[0].text.strip()]
    for line, following in pairs:
        separator = _separator(line, following, width, is_wrapped, margin)
        if not separator and is_broken_word(line.text, following.text, line.fill is not None):
            parts[-1] = parts[-1][:-1]
        parts += [separator, following.text.strip()]
    return "".join(parts).split("\n\n")


def _reflow_prose(lines: list[Line]) -> list[Line]:
    width = _page_width(blocks(lines))
    result: list[Line] = []
    run: list[Line] = []
    for line in [*lines, Line()]:
        if line.text and not line.is_heading:
            run.append(line)
            continue
        for paragraph in _paragraphs(run, width) if run else []:
            result += [Line(paragraph), Line()]
        result.append(line)
        run = []
    return result


def layouts(lines: list[Line]) -> Iterator[str]:
    """The string as verse, as prose, and as prose that was typed with double spacing."""
    if blocks(lines):
        for laid_out in (_reflow_verse(lines), *map(_reflow_prose, (lines, _single_spaced(lines)))):
            yield "\n\n".join("\n".join(line.text for line in run) for run in blocks(laid_out))
