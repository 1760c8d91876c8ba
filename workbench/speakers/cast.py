"""The people of a text: those whom the scholar lists, and those whom its names show."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from itertools import chain, filterfalse, zip_longest
from typing import NamedTuple

from workbench.speakers.aliases import AliasScorer
from workbench.speakers.mentions import name_key
from workbench.speakers.names import FIRST_PERSON, Name, gender_of
from workbench.speakers.personhood import is_person
from workbench.text.segments import NARRATOR, UNNAMED

GENDERS = {"f": 1, "m": -1}
# The first four of every list of people: an unnamed speaker, two pronouns, and the narrator.
SOMEONE, HE, SHE, TELLER = range(4)
_SURE_OF_GENDER, _SELDOM_NARRATED = 0.4, 0.15
_FEWEST_IN_FULL, _SHORT_TO_A_FULL_NAME, _MANY_TAGS = 5, 8, 20


class Character(NamedTuple):
    """Somebody who speaks: the name that is shown, their other names, and "f", "m" or ""."""

    name: str
    aliases: tuple[str, ...] = ()
    gender: str = ""


class Person(NamedTuple):
    """A character, the text's names for them, and a gender from -1 to 1.

    ``chances`` has, by a name's key, the chance that it means the person whose name is shown. A
    name that it lacks is certain.
    """

    character: Character
    names: Sequence[Name] = ()
    gender: float = 0
    is_listed: bool = False
    chances: Mapping[str, float] = {}

    @property
    def is_only_talked_about(self) -> bool:
        """Whether they are named only in speeches, and never spoken to."""
        shown = (name.narrated + name.roles["addressed"] for name in self.names)
        return bool(self.names) and not self.is_listed and not any(shown)


def _person(
    names: Sequence[Name],
    listed: Character | None,
    joined: Mapping[Name, float],
    shared: Container[str],
) -> Person:
    """One person of some names. If unlisted, they are shown by the one most used in narration.

    If others share each word of that one, a full name that is in fair use tells them apart better,
    and failing that "Mr. Hale" does better than "Hale".
    """
    used = sorted(names, key=lambda n: (n.is_common, -n.narrated, -len(n.places)))
    if used and all(word in shared for word in used[0].words):
        fewest = max(_FEWEST_IN_FULL, used[0].narrated / _SHORT_TO_A_FULL_NAME)
        fair = [n for n in used if not n.is_common and n.narrated >= fewest]
        full = [n for n in fair if len(n.words) > 1]
        titled = [n for n in fair if n.words == used[0].words and n.title not in ("", "miss")]
        used = list(dict.fromkeys([*full, *titled, *used]))
    # Whom "Aunt" or "Papa" means depends on who says it, so it is nobody's alias.
    found = [
        n.spelling for n in used if n.places and (n is used[0] or not _is_form_of_address([n]))
    ]
    name, aliases, stated = listed or Character(found[0] if found else names[0].key.title())
    taken = {name_key(each) for each in (name, *aliases)}
    aliases = (*aliases, *(each for each in found if name_key(each) not in taken))
    gender = GENDERS.get(stated) or gender_of(names)
    shown = "" if abs(gender) < _SURE_OF_GENDER else "mf"[gender > 0]
    of_shown = 1 if listed or not used else joined.get(used[0], 1)
    own = {n.key: of_shown * joined.get(n, 1) for n in used if n.key not in taken}
    return Person(Character(name, aliases, shown), names, gender, listed is not None, own)


def _is_form_of_address(names: Sequence[Name]) -> bool:
    """Whether some names are only as "Mother" or "Madame", whom the narration calls otherwise."""
    uses, narrated = sum(len(n.places) for n in names), sum(n.narrated for n in names)
    return all(name.is_common for name in names) and narrated <= _SELDOM_NARRATED * uses


def _answers_as_i(name: Name) -> int:
    """How often "I" answers to a name, or 0 if the name cannot be the narrator's own.

    A narrator is called by their name in others' speeches, and seldom uses it themselves.
    """
    answers, uttered = name.answered_by[FIRST_PERSON], name.spoken_by[FIRST_PERSON]
    is_seldom = name.narrated + 3 * name.tags <= _SELDOM_NARRATED * len(name.places)
    return answers * (is_seldom and answers > max(1, name.answered_by.total() / 3, 3 * uttered))


def names_of_narrator(names: Iterable[Name]) -> list[Name]:
    """Those of some names to which "I" answers, the commonest first."""
    return sorted(filter(_answers_as_i, names), key=_answers_as_i, reverse=True)


def people_of(
    names: Mapping[str, Name],
    listed: Sequence[Character],
    has_one_teller: bool = True,
) -> list[Person]:
    """Group a text's names into people, starting from the characters that the scholar lists.

    The list opens with ``SOMEONE``, ``HE``, ``SHE`` and ``TELLER``. Where there are several
    tellers, they are among the listed, and ``TELLER`` is only for one who has no name.
    """
    listed_keys = [dict.fromkeys(map(name_key, (each.name, *each.aliases))) for each in listed]
    listed_names = {key: names.get(key) or Name(key) for keys in listed_keys for key in keys}
    personal_names = {key: name for key, name in names.items() if is_person(name)}
    scorer = AliasScorer(list((personal_names | listed_names).values()))
    seeds = [[listed_names[key] for key in keys] for keys in listed_keys]

    # The narrator is the listed character with the alias "I", or else the one whom "I" answers as.
    narrators_names = names_of_narrator(scorer.names) if has_one_teller else []
    of_a_narrator = {FIRST_PERSON, name_key(NARRATOR)}
    listed_narrators = [at for at, keys in enumerate(listed_keys) if of_a_narrator & keys.keys()]
    if narrators_names and not listed_narrators:
        groups = scorer.grouped(seeds)[0][: len(listed)]
        listed_narrators = [at for at, group in enumerate(groups) if narrators_names[0] in group]
    characters: list[Character | None] = list(listed)
    if listed_narrators:
        characters.insert(0, characters.pop(listed_narrators[0]))
        seeds.insert(0, seeds.pop(listed_narrators[0]))
    else:
        characters.insert(0, Character(NARRATOR))
        seeds.insert(0, [])
    seeds[0] += [name for name in narrators_names if name.key not in listed_names]

    groups, joined = scorer.grouped(seeds)
    if sum(name.tags for name in scorer.names) >= _MANY_TAGS:
        groups[len(seeds) :] = filterfalse(_is_form_of_address, groups[len(seeds) :])
    common = (
        {w for n in group if len(n.places) >= _FEWEST_IN_FULL for w in n.words} for group in groups
    )
    shared = {word for word, count in Counter(chain(*common)).items() if count > 1}
    narrator, *others = (_person(*each, joined, shared) for each in zip_longest(groups, characters))
    return [
        Person(Character(UNNAMED)),
        Person(Character("he", (), "m"), gender=-1),
        Person(Character("she", (), "f"), gender=1),
        narrator._replace(is_listed=bool(listed_narrators)),
        *others,
    ]
