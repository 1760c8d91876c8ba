"""Find the tellings of one work."""

from collections.abc import Sequence
from typing import NamedTuple

from workbench.speakers.cast import Character
from workbench.speakers.parsing import ParsedText
from workbench.speakers.tellers.handovers import Handover, nested_tellings, with_given
from workbench.speakers.tellers.identity import identified
from workbench.text.segments import GivenTeller, Segment


class Tellers(NamedTuple):
    """The tellings of a work, and the cast with their tellers. With one narrator there are none."""

    tellings: tuple[Segment, ...]
    cast: tuple[Character, ...]


def find_tellers(
    parsed: ParsedText,
    listed: tuple[Character, ...],
    given: Sequence[GivenTeller] = (),
) -> Tellers:
    """Who tells where, by the book's own evidence and by what the scholar has ``given``."""
    length = len(parsed.words.tokens.text.string)
    handovers = with_given([Handover(0)], given, length)
    if not given and len(nested_tellings(handovers, length)) == 1:
        return Tellers((), listed)
    handovers, cast = identified(parsed, handovers, listed)
    return Tellers(nested_tellings(handovers, length), cast)
