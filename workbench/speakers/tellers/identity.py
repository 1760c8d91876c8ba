"""Which of the cast each teller is, and by what other names they are called."""

from collections import Counter
from collections.abc import Iterable, Sequence

from workbench.speakers.cast import Character
from workbench.speakers.mentions import name_key
from workbench.speakers.names import FIRST_PERSON
from workbench.speakers.relabelling import distinct_names
from workbench.speakers.tellers.candidates import Candidate, may_be_one
from workbench.speakers.tellers.handovers import Handover, nested_tellings
from workbench.text.model import Text
from workbench.text.segments import ANOTHER_TELLER, NARRATOR, innermost, segment_at


def _names(character: Character) -> tuple[str, ...]:
    return character.name, *character.aliases


def _known_as(names: Sequence[str], cast: Iterable[Character]) -> Character | None:
    """The character who has one of some names, or else the only one with a form of the first."""
    keys, cast = set(map(name_key, names)), list(cast)
    same = [each for each in cast if not keys.isdisjoint(map(name_key, _names(each)))]
    alike = [each for each in cast if may_be_one(names[0], each.name)]
    return same[0] if same else alike[0] if len(alike) == 1 else None


def _names_by_teller(
    text: Text, handovers: Sequence[Handover], candidates: Sequence[Candidate]
) -> dict[str, list[str]]:
    """All the names of each teller. One whom the scholar gives has those that are heard there."""
    stretches = innermost(nested_tellings(handovers, len(text.string)))
    names = {str(stretch.voice): [str(stretch.voice)] for stretch in stretches}
    given = {each.name for each in handovers if each.source == "scholar"}
    for candidate in candidates:
        keys = set(map(name_key, candidate.names))
        tellers = [name for name in names if name_key(name) in keys]
        if not given.intersection(tellers) and not candidate.signs:
            heard = (segment_at(stretches, text.paragraphs[at][0]) for at in candidate.places)
            voices = Counter(stretch.voice for stretch in heard if stretch)
            tellers += (name for name in given if 2 * voices[name] > voices.total())
        for teller in tellers:
            names[teller] += [candidate.name, *candidate.names, *candidate.signatures]
    return names


def identified(
    text: Text,
    handovers: Sequence[Handover],
    listed: Sequence[Character],
    candidates: Sequence[Candidate],
) -> tuple[list[Handover], tuple[Character, ...]]:
    """The handovers with one name for each teller, and the listed cast with the tellers added.

    A teller is shown by a listed name, or else by the one that the scholar gives.
    """
    names = _names_by_teller(text, handovers, candidates)
    given = {each.name for each in handovers if each.source == "scholar"}
    told_apart = {candidate.name for candidate in candidates} - given
    cast, shown = {each.name: each for each in listed}, dict[str, str]()
    for teller in sorted(names, key=lambda name: (name not in given, name not in told_apart)):
        # Two tellers whom the book tells apart, or the scholar, are never made one here.
        apart = told_apart if teller in told_apart else given if teller in given else set()
        taken = {shown[other] for other in apart if other in shown}
        others = (each for each in cast.values() if each.name not in taken)
        own = [*names[teller], *([FIRST_PERSON] if teller == NARRATOR else [])]
        known = None if teller == ANOTHER_TELLER else _known_as(own, others)
        name, aliases, gender = known or Character(teller)
        unnamed = (NARRATOR, ANOTHER_TELLER)
        more = (each for each in names[teller] if each not in unnamed)
        cast[name] = Character(name, distinct_names([name, *aliases, *more])[1:], gender)
        shown[teller] = name
    renamed = [each._replace(name=shown.get(each.name, each.name)) for each in handovers]
    return renamed, tuple(cast.values())
