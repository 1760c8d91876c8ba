"""Pairs of speakers who may be one person, to be put to the scholar."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from workbench.speakers.aliases import AliasScorer, Group
from workbench.speakers.cast import Person
from workbench.speakers.kin import is_familiar
from workbench.speakers.names import Name
from workbench.text.segments import Clue, Segment

_FAINTEST, _MOST_CLUES = 0.1, 4


class DoubtfulMerge(NamedTuple):
    """Two shown names, the ``chance`` that they are one person's, and the evidence.

    ``one`` has the more speeches.
    """

    one: str
    other: str
    chance: float
    clues: tuple[Clue, ...]


def _clues(scorer: AliasScorer, name: Name, group: Group) -> Iterator[Clue]:
    """What joins a name to some others, and then what tells against it."""
    joining, parting = [], []
    for other in group:
        own, theirs = f"“{name.spelling}”", f"“{other.spelling}”"
        for full in scorer.bridges(name, other)[:1]:
            joining.append(Clue(f"somebody is called “{full.spelling}”", full.first_span))
        if {*name.key.split()} & {*other.words} or other.title == name.key:
            joining.append(Clue(f"{theirs} shares a word with {own}", other.first_span))
        elif is_familiar(name.words[0], other.words[0]):
            joining.append(Clue(f"{own} and {theirs} may be forms of one name", other.first_span))
        for called, speaker in ((name, other), (other, name)):
            for passage in called.links["answered"].get(speaker.key, [])[:1]:
                phrase = f"“{speaker.spelling}” speaks when “{called.spelling}” is called"
                joining.append(Clue(phrase, passage))
        for relation, words in (("talk", "speak in turn"), ("listed", "are named together")):
            for passage in name.links[relation].get(other.key, [])[:1]:
                parting.append(Clue(f"but {own} and {theirs} {words}", passage))
    yield from list({clue.phrase: clue for clue in joining}.values())[:_MOST_CLUES]
    yield from parting[:1]


def doubtful_merges(
    people: Sequence[Person],
    speeches: Sequence[Segment],
    shown_as: Callable[[str], str],
    offset: int,
) -> list[tuple[float, DoubtfulMerge]]:
    """The doubts of a work at an offset, each after how many speeches it should put right."""
    heard, groups = Counter(speech.speaker for speech in speeches), dict[str, Group]()
    for person in people:
        groups.setdefault(shown_as(person.character.name), []).extend(person.names)
    groups = {shown: [n for n in group if n.places] for shown, group in groups.items()}
    group_of = {name: group for group in groups.values() for name in group}
    shown_of = {name: shown for shown, group in groups.items() for name in group}
    scorer, doubts = AliasScorer(list(group_of)), dict[tuple[str, str], DoubtfulMerge]()
    for shown, group in groups.items():
        if not (heard[shown] and group):
            continue
        name = max(group, key=lambda name: len(name.places))
        rivals = [
            rival
            for rival in scorer.rivals(name, group_of)
            if not any(scorer.families.are_two_people(own, rival) for own in group)
        ]
        for rival, chance in zip(rivals, scorer.chances(name, rivals), strict=True):
            # As in grouping, it is the rarer name that joins the commoner.
            is_rarer = len(name.places) <= max(len(each.places) for each in rival)
            if is_rarer and chance >= _FAINTEST and heard[theirs := shown_of[rival[0]]]:
                one, other = sorted([shown, theirs], key=lambda each: (-heard[each], each))
                clues = (clue.shifted(offset) for clue in _clues(scorer, name, rival))
                doubts[one, other] = DoubtfulMerge(one, other, round(chance, 2), tuple(clues))
    return [(merge.chance * heard[merge.other], merge) for merge in doubts.values()]
