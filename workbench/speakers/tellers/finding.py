"""Find the tellings of one work."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from workbench.speakers.cast import Character
from workbench.speakers.parsing import parse
from workbench.speakers.tellers.candidates import Candidate
from workbench.speakers.tellers.handovers import Handover, nested_tellings, with_given
from workbench.speakers.tellers.identity import identified
from workbench.speakers.tellers.narration import Narration
from workbench.speakers.tellers.quoted import handovers_of_tales
from workbench.speakers.tellers.sequence import TellerSequence
from workbench.text.segments import GivenTeller, Segment
from workbench.text.speeches import speeches_in, tales_in
from workbench.text.tokens import Tokens


class Tellers(NamedTuple):
    """The tellings of a work, and the cast with their tellers. With one narrator there are none."""

    tellings: tuple[Segment, ...]
    cast: tuple[Character, ...]


@lru_cache(maxsize=2)
def _found(tokens: Tokens) -> tuple[list[Handover], list[Candidate]]:
    """The handovers that the book shows, and those who might tell."""
    if tokens.text.form == "verse" or tokens.text.has_speaker_labels:
        return [Handover(0)], []
    parsed, tales = parse(tokens, speeches_in(tokens)), tales_in(tokens)
    sequence = TellerSequence(Narration(parsed, (piece for tale in tales for piece in tale)))
    of_tales = list(handovers_of_tales(parsed, tales, sequence.signs)) if tales else []
    # Where two fall together, a tale's opening has the last word, and its end the least.
    closes = [each for each in of_tales if each.resumes is not None]
    opens = [each for each in of_tales if each.resumes is None]
    by_offset = {each.offset: each for each in (*closes, *sequence.handovers(), *opens)}
    handovers = [by_offset[offset] for offset in sorted(by_offset)]
    is_one = len({each.name for each in handovers if each.name}) == 1
    return [Handover(0)] if is_one else handovers, sequence.candidates


def find_tellers(
    tokens: Tokens, listed: tuple[Character, ...] = (), given: Sequence[GivenTeller] = ()
) -> Tellers:
    """Who tells where, by the book's own evidence and by what the scholar has ``given``.

    >>> from workbench.text.model import Text
    >>> diaries = Text("Ann's Diary\\n\\nI sailed.\\n\\nTom's Diary\\n\\nI stayed.", "prose")
    >>> [telling.voice for telling in find_tellers(Tokens(diaries)).tellings]
    ['Ann', 'Tom']
    """
    (found, candidates), length = _found(tokens), len(tokens.text.string)
    handovers = with_given(found, given, length)
    if given or len(nested_tellings(handovers, length)) > 1:
        handovers, cast = identified(tokens.text, handovers, listed, candidates)
        if len(tellings := nested_tellings(handovers, length)) > 1 or given:
            return Tellers(tellings, cast)
    return Tellers((), listed)
