"""Undo what the page did to lines: wrapping, turnovers and double spacing."""

import re
from dataclasses import replace
from itertools import pairwise

from workbench.readers.draft import Line, blocks, with_space_above
from workbench.readers.structure.form import (
    ends_sentence,
    first_letter,
    infer_form,
    is_full,
    is_paragraph_per_line,
    page_width,
)
from workbench.readers.structure.hyphens import ends_in_hyphen, is_broken_word, run_on
from workbench.text.model import Form
from workbench.text.sentences import BULLET

_BULLET = re.compile(BULLET)


def single_spaced(lines: list[Line]) -> list[Line]:
    """Lines without the blank one after each, if nearly all have that."""
    runs = blocks(lines)
    if len(runs) < 4 or sum(len(run) == 1 for run in runs) < 0.9 * len(runs):
        return lines
    # One blank line ends a line here, so only a longer gap ends a stanza.
    spaced = with_space_above(lines)
    usual = min((gap for gap, _ in spaced[1:]), default=1)
    return [line for gap, run in spaced for line in ([Line(), *run] if gap > usual else run)]


def closed_up(lines: list[Line], form: Form | None) -> list[Line]:
    """Wrapped prose without a blank line after each line. Any other text is left as it is."""
    if (closed := single_spaced(lines)) is lines:
        return lines
    pairs = [pair for run in blocks(closed) for pair in pairwise(run)]
    broken = sum(not ends_sentence(a) and first_letter(b).islower() for a, b in pairs)
    is_wrapped = broken > 0.3 * len(pairs) and (form or infer_form(closed)) == "prose"
    return closed if is_wrapped else lines


def reflow_verse(lines: list[Line]) -> list[Line]:
    """One line for each line of verse, set in no further than the poet set it."""
    runs = blocks(lines)
    body = [line for run in runs for line in run]
    margin = min(line.indent for line in body)
    width = page_width(runs)
    heads = [b for run in runs for a, b in pairwise(run) if b.indent <= a.indent]
    capitalised = sum(first_letter(line).isupper() for line in heads) > 0.85 * len(heads)

    result: list[Line] = []
    for previous, line in pairwise([Line(), *lines]):
        if (
            capitalised
            and previous.text
            and not previous.is_heading
            and line.text.lstrip()[:1].islower()
            and is_full(previous, line, width, 0.9)
            and (line.fill is not None or line.indent > result[-1].indent + margin)
        ):
            result[-1].text = run_on(result[-1].text, line.text, line.fill is not None)
            result[-1].printed_number = result[-1].printed_number or line.printed_number
        elif line.text and not line.is_heading:
            result.append(replace(line, text=" " * (line.indent - margin) + line.text.lstrip()))
        else:
            result.append(line)
    return result


def _separator(line: Line, following: Line, width: int, is_wrapped: bool, margin: int) -> str:
    text = following.text.lstrip()
    if _BULLET.match(text) and (not is_full(line, following, width) or ends_sentence(line)):
        return "\n"
    if ends_in_hyphen(line.text) and text[0].islower():
        return ""
    if is_wrapped and ends_sentence(line) and not first_letter(following).islower():
        stops_short = not is_full(line, following, width, 0.8)
        if stops_short or following.indent > max(margin, line.indent):
            return "\n\n"
    return " " if text[0].islower() or (is_full(line, following, width) and is_wrapped) else "\n"


def _paragraphs(run: list[Line], width: int, is_typed_wrapped: bool) -> list[str]:
    if is_paragraph_per_line(run):
        return [line.text.strip() for line in run]
    pairs = list(pairwise(run))
    broken_mid_sentence = sum(is_full(a, b, width) and not ends_sentence(a) for a, b in pairs)
    is_wrapped = broken_mid_sentence >= 0.4 * len(pairs) or (
        is_typed_wrapped and all(is_full(a, b, width) and b.indent <= a.indent for a, b in pairs)
    )
    margin = min(line.indent for line in run)
    parts = [run[0].text.strip()]
    for line, following in pairs:
        separator = _separator(line, following, width, is_wrapped, margin)
        if not separator and is_broken_word(line.text, following.text, line.fill is not None):
            parts[-1] = parts[-1][:-1]
        parts += [separator, following.text.strip()]
    return "".join(parts).split("\n\n")


def reflow_prose(lines: list[Line], is_wrapped: bool) -> list[Line]:
    """One line for each paragraph. It keeps a line break only where the writer chose one.

    If the whole text ``is_wrapped``, then so is a paragraph whose lines end with its sentences.
    """
    width = page_width(blocks(lines))
    result: list[Line] = []
    run: list[Line] = []
    for line in [*lines, Line()]:
        if line.text and not line.is_heading:
            run.append(line)
            continue
        for paragraph in _paragraphs(run, width, is_wrapped) if run else []:
            result += [Line(paragraph), Line()]
        result.append(line)
        run = []
    return result
