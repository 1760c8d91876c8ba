"""Glosses, which print sets in the margin or at the foot and a file sets among the verse."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from statistics import median, mode

from workbench.readers.draft import Draft, Line, blocks, give_role
from workbench.readers.structure.form import ends_sentence, first_letter
from workbench.readers.structure.titles import parse_title
from workbench.text.model import Form, counted

_SIDENOTE = re.compile(r"\s*\[Sidenote\b")
_LEMMA = re.compile(r"\s*[^\[\]]{1,45}\](?:\s|$)")
_BESIDE = re.compile(r"(?<=\S)(?: {3,}+|\s*\t\s*+)(?=\D)")
_FEWEST, _LONGEST_VERSE, _SHORTEST_PROSE, _MOST_LINES = 3, 52, 58, 8


def _poems(lines: list[Line]) -> Iterator[list[Line]]:
    """The lines from one title to the next. A heading such as "Part II" is no title."""
    poem: list[Line] = []
    for line in lines:
        if line.is_heading and parse_title(line.text)[0].words:
            yield poem
            poem = []
        poem.append(line)
    yield poem


def _is_keyed(block: list[Line]) -> bool:
    """Whether a block explains words in the manner of "lhude] loud."."""
    return bool(_LEMMA.match(block[0].text)) and (ends_sentence(block[-1]) or "]" in block[-1].text)


def _is_prose(block: list[Line], usual: float) -> bool:
    """Whether a block is a few sentences set to the width of the page."""
    is_wide = len(block[0].text.strip()) > max(_SHORTEST_PROSE, 1.6 * usual)
    is_flush = all(line.indent <= block[0].indent for line in block)
    runs_on = any(first_letter(line).islower() for line in block[1:])
    is_whole = len(block) == 1 and ends_sentence(block[0])
    return is_wide and is_flush and len(block) <= _MOST_LINES and (runs_on or is_whole)


def _between_stanzas(poem: list[Line]) -> list[list[Line]]:
    """The blocks of prose between regular stanzas, with any shorter ones that are set alike."""
    runs = blocks(poem)
    stanzas = [run for run in runs if len(run) > 2]
    verse = [line for stanza in stanzas for line in stanza]
    if (
        len(stanzas) < _FEWEST
        or (usual := median(len(v.text.strip()) for v in verse)) > _LONGEST_VERSE
    ):
        return []
    prose = [run for run in runs if _is_prose(run, usual)]
    if not _FEWEST <= len(prose) <= len(stanzas) + 1:
        return []
    margin = mode(run[0].indent for run in prose)
    is_apart = margin != mode(stanza[0].indent for stanza in stanzas)

    def is_gloss(run: list[Line]) -> bool:
        is_set_so = is_apart and all(line.indent == margin for line in run)
        is_lone = len(run) == 1 and run[0].indent == margin and run[0].text.lstrip()[0].isalpha()
        return _is_prose(run, usual) or (len(run) <= 2 and is_set_so) or is_lone

    return list(filter(is_gloss, runs))


def _cut_from_margin(poem: list[Line]) -> int:
    """Take off words that stand in a column to the right of the verse, and count those lines."""
    verse = [line for line in poem if line.text and not line.is_heading]
    gaps = [(line, gap) for line in verse if (gap := _BESIDE.search(line.text))]
    if len(gaps) < _FEWEST or len(gaps) > 0.8 * len(verse):
        return 0
    widths = sorted(len(_BESIDE.split(line.text)[0]) for line in verse)
    beyond = [(line, gap) for line, gap in gaps if gap.end() > widths[int(0.9 * len(widths))]]
    lefts = Counter(gap.end() for _, gap in beyond)
    rights = Counter(len(line.text) for line, _ in beyond)
    if max([0, *lefts.values(), *rights.values()]) < max(_FEWEST, 0.6 * len(gaps)):
        return 0
    column = min(gap.end() for _, gap in beyond)
    for line, gap in beyond:
        line.text = line.text[: gap.start()]
    for line in verse:
        line.role = "gloss" if line.indent >= column else line.role
    return len(beyond)


def mark_glosses(draft: Draft, form: Form) -> None:
    """Mark side notes, and in verse the glosses beside, between and under the stanzas."""
    runs = blocks(draft.lines)
    found = [run for run in runs if _SIDENOTE.match(run[0].text) and run[-1].text.endswith("]")]
    found += [[line] for line in draft.lines if line.is_heading and _SIDENOTE.match(line.text)]
    if form == "verse":
        found += [run for run in runs if _is_keyed(run)]
    give_role(chain(*found), "gloss")
    if form == "prose" or draft.is_play:
        return
    beside = 0
    for poem in _poems(draft.lines):
        if any(line.role == "speaker" for line in poem):
            continue
        poem = [Line() if line.role else line for line in poem]
        beside += _cut_from_margin(poem)
        give_role(chain(*_between_stanzas(poem)), "gloss")
    if beside:
        draft.set_aside.append(f"the marginal glosses beside {counted(beside, 'line')}")
