"""Who tells a text, as tables, figures and pages show it. A text with one teller shows nothing."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from workbench.text.model import Text
from workbench.text.segments import Clue, Segment
from workbench.voices.segmentation import Segmentation

_MOST_RUNS = 5


class Telling(NamedTuple):
    """One of ``Segmentation.tellings``, its number from 1, and who tells the one that holds it.

    ``first`` and ``last`` are the offsets of its first and last tokens.
    """

    number: int
    segment: Segment
    teller: str
    within: str | None
    first: int
    last: int

    @property
    def grounds(self) -> str:
        """How sure the teller is, or on whose word: "confidence 0.92"."""
        sure, source = self.segment.speaker_confidence, self.segment.source
        if source != "model":
            return "as given" if source == "scholar" else "as the edition marks"
        return "not named" if sure is None else f"confidence {sure:.2f}"

    @property
    def clues(self) -> tuple[Clue, ...]:
        """Why it is taken to be that teller's. A scholar's word needs no reason."""
        return self.segment.clues if self.segment.source == "model" else ()

    @property
    def evidence(self) -> str:
        """The phrases of its clues."""
        return "; ".join(clue.phrase for clue in self.clues)

    @property
    def description(self) -> str:
        """Who tells, and how surely: "Nelly tells, within Lockwood (confidence 0.92)"."""
        within = f", within {self.within}" if self.within else ""
        return f"{self.teller} tells{within} ({self.grounds})"

    @property
    def account(self) -> str:
        """That, with the evidence."""
        return ": ".join(filter(None, [self.description, self.evidence]))


class Handover(NamedTuple):
    """Where a telling begins, or goes on after a tale within it."""

    offset: int
    telling: Telling
    is_return: bool


class Teller(NamedTuple):
    """A teller's first telling, and their share and parts without the tales of others."""

    first: Telling
    share: float
    parts: str


def all_tellings(voices: Segmentation) -> list[Telling]:
    """Every telling, even if there is only one."""
    tokens, found = voices.tokens, []
    tellers_by_level: dict[int, str] = {}
    for number, segment in enumerate(voices.tellings, start=1):
        tellers_by_level[segment.level] = teller = str(segment.voice)
        first, end = tokens.within(segment.span)
        ends = tokens.starts.take([first, max(first, end - 1)], mode="clip").tolist()
        within = tellers_by_level.get(segment.level - 1)
        found.append(Telling(number, segment, teller, within, *ends))
    return found


def shown_tellings(voices: Segmentation) -> list[Telling]:
    """The tellings, if there are several tellers."""
    return all_tellings(voices) if len(voices.tellers) > 1 else []


def by_level(tellings: Sequence[Telling]) -> list[list[Telling]]:
    """The tellings of each level, from the outermost in."""
    levels = sorted({each.segment.level for each in tellings})
    return [[each for each in tellings if each.segment.level == level] for level in levels]


def level_name(level: int) -> str:
    """What a level's band is called.

    >>> level_name(0), level_name(2)
    ('Teller', 'Level 2')
    """
    return f"Level {level}" if level else "Teller"


def handovers(voices: Segmentation, tellings: Sequence[Telling]) -> list[Handover]:
    """Each place where the telling changes hands, in order."""
    found = [Handover(each.first, each, False) for each in tellings]
    starts, taken = voices.tokens.starts, {each.first for each in tellings}
    for tale in tellings:
        after = int(starts.searchsorted(tale.last, "right"))
        if after < len(starts) and (offset := int(starts[after])) not in taken:
            holders = [each for each in tellings if each.first < offset <= each.last]
            found += [Handover(offset, holder, True) for holder in holders[-1:]]
            taken.add(offset)
    return sorted(found, key=lambda handover: handover.offset)


def _runs(numbers: set[int]) -> list[tuple[int, int]]:
    """The first and last of each run of numbers.

    >>> _runs({1, 2, 3, 7})
    [(1, 3), (7, 7)]
    """
    runs = groupby(enumerate(sorted(numbers)), key=lambda pair: pair[1] - pair[0])
    return [(run[0][1], run[-1][1]) for run in (list(pairs) for _, pairs in runs)]


def _units(text: Text) -> tuple[list[int], list[str], str]:
    """The starts and names of the parts or, if there are none, of the lines; and their noun."""
    if len(parts := text.divisions()) > 1:
        return [part.start for part in parts], [part.name for part in parts], ""
    starts = [start for start, _ in text.lines]
    return starts, [str(text.printed_line_at(start)) for start in starts], text.line_noun


def tellers_of(voices: Segmentation) -> list[Teller]:
    """Each of several tellers, in order of entry."""
    tellings, text = shown_tellings(voices), voices.text
    if not tellings:
        return []
    (starts, names, noun), turns = _units(text), handovers(voices, tellings)
    told: Counter[str] = Counter()
    units: defaultdict[str, set[int]] = defaultdict(set)
    cuts = voices.tokens.starts.searchsorted([*(each.offset for each in turns), len(text.string)])
    for turn, first, end in zip(turns, cuts.tolist(), cuts[1:].tolist(), strict=False):
        if first < end:
            low, high = (bisect_right(starts, voices.tokens.starts[at]) for at in (first, end - 1))
            units[turn.telling.teller].update(range(low - 1, high))
            told[turn.telling.teller] += end - first

    def listed(own: set[int]) -> str:
        runs = [names[a] if a == b else f"{names[a]} to {names[b]}" for a, b in _runs(own)]
        if len(runs) > _MOST_RUNS:
            runs[_MOST_RUNS - 1 :] = [f"and {len(runs) - _MOST_RUNS + 1} more"]
        opening = f"{noun}{'s' * (len(own) > 1)} " if noun and own else ""
        return opening + "; ".join(runs)

    firsts: dict[str, Telling] = {}
    for telling in tellings:
        firsts.setdefault(telling.teller, telling)
    return [
        Teller(first, told[name] / len(voices.tokens), listed(units[name]))
        for name, first in firsts.items()
    ]
