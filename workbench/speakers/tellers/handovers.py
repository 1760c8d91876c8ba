"""The places where the telling changes hands, and the nested tellings that follow from them."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from workbench.text.segments import NARRATOR, Authority, Clue, GivenTeller, Segment

_BY_SCHOLAR = (Clue("you said so", None),)


class Handover(NamedTuple):
    """From an offset on, ``name`` tells.

    With ``is_inner``, they tell within the present telling, and otherwise outermost. At the end
    of a tale the name is empty: whoever told just before the offset ``resumes`` goes on.
    """

    offset: int
    name: str = NARRATOR
    confidence: float = 0.99
    clues: tuple[Clue, ...] = ()
    is_inner: bool = False
    resumes: int | None = None
    source: Authority = "model"


def _chains(handovers: Sequence[Handover]) -> list[tuple[Handover, ...]]:
    """After each handover, those that opened the tellings in force, from the outermost in."""
    offsets, chains = [each.offset for each in handovers], list[tuple[Handover, ...]]()
    for handover in handovers:
        chain = chains[-1] if chains else ()
        names = [each.name for each in chain]
        if handover.resumes is not None and not handover.name:
            before = bisect_left(offsets, handover.resumes) - 1
            chains.append(chains[before] if before >= 0 else (Handover(0),))
        elif handover.name in names:
            chains.append(chain[: names.index(handover.name) + 1])
        else:
            chains.append((*(chain if handover.is_inner else ()), handover))
    return chains


def _with_one_given(
    handovers: list[Handover], given: GivenTeller, is_inner: bool
) -> list[Handover]:
    offsets = [each.offset for each in handovers]
    start, end = given.start, given.start + 1 if given.end is None else given.end
    first, last = bisect_left(offsets, start), bisect_left(offsets, end)
    replaced = next((each for each in handovers[first:last] if each.offset == start), None)
    if replaced and replaced.resumes is None:
        is_inner = replaced.is_inner
    own = [Handover(start, given.name, 1.0, _BY_SCHOLAR, is_inner, source="scholar")]

    # The new teller may quote a tale, unless the tale is what the scholar means.
    ends_of_tales = {each.resumes: each for each in handovers[first:last]}
    for opening in handovers[first:last]:
        close = ends_of_tales.get(opening.offset)
        if close and opening.offset > start and 2 * (close.offset - opening.offset) < end - start:
            own += [opening, own[0]._replace(offset=close.offset, resumes=opening.offset)]
    if given.end is not None and end not in offsets:
        own.append(handovers[last - 1]._replace(offset=end, resumes=None))
    return [*handovers[:first], *own, *handovers[last:]]


def with_given(
    found: Sequence[Handover], given: Sequence[GivenTeller], length: int
) -> list[Handover]:
    """Some handovers, the first at 0, overruled where the scholar says who tells.

    A stretch with two ends overrules one without, and a shorter stretch overrules a longer.
    """
    handovers = list(found)
    # In a book of diaries or letters, tellers stand side by side.
    is_inner = len({chain[0].name for chain in _chains(found)}) == 1
    for each in (each for each in given if each.end is None):
        handovers = _with_one_given(handovers, each, is_inner)
    handovers = [
        own
        if own.name
        else chain[-1]._replace(offset=own.offset, clues=own.clues, resumes=own.resumes)
        for own, chain in zip(handovers, _chains(handovers), strict=True)
    ]
    stretches = [(each.start, each.end, each) for each in given if each.end]
    for start, end, each in sorted(stretches, key=lambda stretch: stretch[0] - stretch[1]):
        is_held = any(first < start and end < last for first, last, _ in stretches)
        handovers = _with_one_given(handovers, each, is_inner or is_held)
    return [each for each in handovers if each.offset < length]


def nested_tellings(handovers: Sequence[Handover], length: int) -> tuple[Segment, ...]:
    """Each teller's stretches, by start and level. A tale lies within the telling that holds it.

    A telling's clues are those of its start, and of each return to it.

    >>> tale = [Handover(0, "Ann"), Handover(10, "Bo", is_inner=True), Handover(30, "", resumes=10)]
    >>> [(each.voice, each.span, each.level) for each in nested_tellings(tale, 50)]
    [('Ann', (0, 50), 0), ('Bo', (10, 30), 1)]
    """
    tellings: list[Segment] = []
    open_at_level: list[int] = []
    for handover, chain in zip(handovers, _chains(handovers), strict=True):
        pairs = zip(open_at_level, chain, strict=False)
        changed = (level for level, (at, new) in enumerate(pairs) if tellings[at].voice != new.name)
        kept = next(changed, min(len(open_at_level), len(chain)))
        for at in open_at_level[kept:]:
            tellings[at] = replace(tellings[at], end=handover.offset)
        if kept == len(chain) < len(open_at_level):
            holder = tellings[at := open_at_level[kept - 1]]
            tellings[at] = replace(holder, clues=(*dict.fromkeys(holder.clues + handover.clues),))
        del open_at_level[kept:]
        for level, (_, name, confidence, clues, _, _, source) in enumerate(chain[kept:], kept):
            open_at_level.append(len(tellings))
            telling = Segment(handover.offset, length, name, "narration", confidence, clues)
            tellings.append(replace(telling, source=source, teller=name, level=level))
    return tuple(tellings)
