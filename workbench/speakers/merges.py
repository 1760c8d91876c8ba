"""Pairs of speakers who may be one person, to be put to the scholar."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from workbench.speakers.aliases import AliasScorer, chance_of_one_person
from workbench.speakers.cast import Person
from workbench.speakers.names import Name
from workbench.text.segments import Clue, Segment

_FAINTEST = 0.1


class DoubtfulMerge(NamedTuple):
    """Two shown names, the ``chance`` that they are one person's, and the evidence.

    ``one`` has the more speeches.
    """

    one: str
    other: str
    chance: float
    clues: tuple[Clue, ...]


def _clues(one: Name, other: Name) -> Iterator[Clue]:
    for name in (one, other):
        yield Clue(f"“{name.spelling}” is first met here", name.first_span)


def doubtful_merges(
    people: Sequence[Person],
    speeches: Sequence[Segment],
    shown_as: Callable[[str], str],
    offset: int,
) -> list[tuple[float, DoubtfulMerge]]:
    """The doubts of one work, each after the number of speeches that it should put right."""
    heard = Counter(speech.speaker for speech in speeches)
    chances = AliasScorer([name for person in people for name in person.names]).chances()
    names: dict[str, list[Name]] = {}
    for person in people:
        if heard[shown := shown_as(person.character.name)]:
            names.setdefault(shown, []).extend(name for name in person.names if name.places)
    found = []
    for one, other in combinations(sorted(names, key=heard.__getitem__, reverse=True), 2):
        pairs = [(a, b) for a in names[one] for b in names[other] if (a, b) in chances]
        if (
            pairs
            and (chance := chance_of_one_person(names[one], names[other], chances)) > _FAINTEST
        ):
            clues = tuple(
                Clue(phrase, span and (span[0] + offset, span[1] + offset))
                for phrase, span in _clues(*max(pairs, key=chances.__getitem__))
            )
            found.append(
                (chance * heard[other], DoubtfulMerge(one, other, round(chance, 2), clues))
            )
    return found
