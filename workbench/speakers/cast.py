"""The people of a text: those whom the scholar lists, and those whom its names show."""

import re
from collections.abc import Mapping, Sequence
from itertools import starmap, zip_longest
from typing import NamedTuple

from workbench.arrays import Floats
from workbench.speakers.aliases import Likeness, grouped
from workbench.speakers.mentions import key_of
from workbench.speakers.names import FIRST_PERSON, Name, gender_of
from workbench.voices.switches import NARRATOR, UNNAMED

GENDERS = {"f": 1, "m": -1}
SOMEONE, HE, SHE, TELLER = range(4)
_SURE_OF_GENDER, _SELDOM_NARRATED = 0.4, 0.15
_POSSESSIVE = re.compile(r"['’]\w{1,2}$")


class Character(NamedTuple):
    """Somebody who speaks: the name that is shown, their other names, and "f", "m" or ""."""

    name: str
    aliases: tuple[str, ...] = ()
    gender: str = ""


class Person(NamedTuple):
    """A character, the text's names for them, and a gender from -1 to 1."""

    character: Character
    names: Sequence[Name] = ()
    gender: float = 0
    is_listed: bool = False


def _spelling(name: Name) -> str:
    spelt = " ".join(name.spellings.most_common(1)[0][0].split())
    spelt = _POSSESSIVE.sub("", spelt) if "'" not in name.key[-3:] else spelt
    if name.is_description:
        return spelt.lower() if spelt.lower() == name.key else f"the {name.key}"
    return spelt.title() if spelt.isupper() or spelt.islower() else spelt


def _person(names: Sequence[Name], listed: Character | None) -> Person:
    used = sorted(names, key=lambda n: (n.is_description, -n.narrated, -len(n.places)))
    found = [_spelling(name) for name in used if name.places]
    name, aliases, stated = listed or Character(found[0])
    taken = {key_of(each) for each in (name, *aliases)}
    aliases = (*aliases, *(each for each in found if key_of(each) not in taken))
    gender = GENDERS.get(stated) or gender_of(names)
    shown = "" if abs(gender) < _SURE_OF_GENDER else "mf"[gender > 0]
    return Person(Character(name, aliases, shown), names, gender, listed is not None)


def _answers_as_i(name: Name) -> int:
    """How often "I" answers to a name, if the narration keeps off it as off its own."""
    answers, uttered = name.answered_by[FIRST_PERSON], name.spoken_by[FIRST_PERSON]
    is_seldom = name.narrated + 3 * name.tags <= _SELDOM_NARRATED * len(name.places)
    return answers * (is_seldom and answers > max(1, name.answered_by.total() / 3, 3 * uttered))


def people_of(
    names: Mapping[str, Name], listed: Sequence[Character], weights: Mapping[str, Floats]
) -> list[Person]:
    """Somebody unnamed, "he", "she" and the narrator, and then everybody else."""
    keys = [dict.fromkeys(map(key_of, (each.name, *each.aliases))) for each in listed]
    known = {key: names.get(key) or Name(key) for own in keys for key in own}
    likeness = Likeness(list(({k: n for k, n in names.items() if n.is_person} | known).values()))
    chances, seeds = likeness.chances(weights), [[known[key] for key in own] for own in keys]
    own = sorted(filter(_answers_as_i, likeness.names), key=_answers_as_i, reverse=True)
    stated = [at for at, each in enumerate(keys) if {FIRST_PERSON, key_of(NARRATOR)} & each.keys()]
    if own and not stated:
        groups = grouped(likeness.names, chances, seeds)
        stated = [at for at, group in enumerate(groups[: len(listed)]) if own[0] in group]
    characters: list[Character | None] = list(listed)
    characters.insert(0, characters.pop(stated[0]) if stated else Character(NARRATOR))
    seeds.insert(0, seeds.pop(stated[0]) if stated else [])
    seeds[0] += [name for name in own if name.key not in known]
    narrator, *others = starmap(
        _person, zip_longest(grouped(likeness.names, chances, seeds), characters)
    )
    pronouns = [Person(Character("he", (), "m"), (), -1), Person(Character("she", (), "f"), (), 1)]
    return [
        Person(Character(UNNAMED)),
        *pronouns,
        narrator._replace(is_listed=bool(stated)),
        *others,
    ]
