"""Show the speakers that were found by the names in a scholar's cast. No model is asked again."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from workbench.speakers.cast import Character
from workbench.speakers.mentions import name_key
from workbench.speakers.names import FIRST_PERSON
from workbench.speakers.scenes import without_scene
from workbench.text.segments import JOINT_SPEAKERS, NARRATOR, SUREST_NAME, Segment


def _keys(person: Character) -> list[str]:
    """The key of each name of somebody who was found, their shown name's first."""
    keys = [name_key(name) for name in (person.name, *person.aliases)]
    return [*keys, FIRST_PERSON] if person.name == NARRATOR else keys


def unambiguous_aliases(cast: Iterable[Character]) -> dict[str, str]:
    """By an alias's key, the name of the one character who has it."""
    bearers = defaultdict(set)
    for character in cast:
        for alias in character.aliases:
            bearers[name_key(alias)].add(character.name)
    return {key: names.pop() for key, names in bearers.items() if len(names) == 1}


def distinct_names(names: Iterable[str]) -> tuple[str, ...]:
    """Some names in order, without those that differ from an earlier one only in spelling."""
    by_key: dict[str, str] = {}
    for name in names:
        by_key.setdefault(name_key(name), name)
    return tuple(by_key.values())


class Relabelling:
    """How the characters that a scholar lists (``own``) stand to those who were ``found``.

    Somebody who was found is the listed character who has their name, as a name or an alias.
    Failing that, they are the only listed character to share an alias, if that is nobody else.

    >>> found = [Character("Amy", ("Mrs. Lee",)), Character("he")]
    >>> Relabelling([Character("Wife", ("Amy",))], found).name("mrs lee")
    'Wife'
    """

    def __init__(self, own: Sequence[Character], found: Sequence[Character]) -> None:
        self.own, self.found = own, found
        names, aliases = {name_key(c.name): c.name for c in own}, unambiguous_aliases(own)
        listed = names | aliases
        # To list plain "he" is to name him in every scene.
        called = ((p.name, name) for p in found for name in (without_scene(p.name), p.name))
        by_name = {
            shown: listed[key] for shown, name in called if (key := name_key(name)) in listed
        }
        # In a volume, one person's name may be an alias of somebody in another work.
        found_names = {name_key(person.name) for person in found}
        listed = {key: name for key, name in listed.items() if key not in found_names}
        self._owners: dict[str, str] = {}
        for person in found:
            sharing = {listed[key] for key in _keys(person) if key in listed} - {*by_name.values()}
            by_alias = sharing.pop() if len(sharing) == 1 else person.name
            self._owners[person.name] = by_name.get(person.name, by_alias)
        self._shown = {key: self._owners[p.name] for p in found for key in _keys(p)}
        self._shown |= {name_key(name): shown for name, shown in self._owners.items()}
        self._shown |= aliases | names
        # For each who was split: whom each of their names now stands for.
        self._splits: dict[str, dict[str, str]] = {}
        for person in found:
            meant = {key: listed.get(key, self._owners[person.name]) for key in _keys(person)}
            if len({*meant.values()}) > 1:
                self._splits[person.name] = meant

    def name(self, given: str) -> str:
        """How a name that the scholar types is shown, if it is any name of a character."""
        each = (self._shown.get(name_key(name), name) for name in given.split(JOINT_SPEAKERS))
        return JOINT_SPEAKERS.join(dict.fromkeys(each))

    def members(self, name: str) -> list[Character]:
        """Those who were found, and are now shown as one character."""
        return [person for person in self.found if self._owners[person.name] == name]

    def cast(self) -> dict[str, Character]:
        """Each character as shown, with the aliases that the scholar gave and that were found."""
        cast = {each.name: each for each in self.own}
        for person in self.found:
            name = self._owners[person.name]
            _, aliases, gender = cast.get(name, Character(name))
            left = (alias for alias in person.aliases if self._shown[name_key(alias)] == name)
            names = distinct_names([name, *aliases, person.name, *left])
            cast[name] = Character(name, names[1:], gender or person.gender)
        return cast

    def _after_splits(self, segments: Sequence[Segment]) -> dict[int, str]:
        """By its start, whose each speech of somebody who was split now is.

        That is told by the name in its clues, or else by that in their nearest speech with one.
        """
        shown: dict[int, str] = {}
        for name, meant in self._splits.items():
            longest_first = "|".join(map(re.escape, sorted(meant, key=len, reverse=True)))
            any_name = re.compile(rf"\b(?:{longest_first})\b")
            speeches = [each for each in segments if each.voice == name and each.kind == "speech"]
            named = {
                speech.start: meant[match[0]]
                for speech in speeches
                if (match := any_name.search(name_key(" ".join(c.phrase for c in speech.clues))))
            }
            starts = list(named)
            for start, _ in (speech.span for speech in speeches if named):
                later = bisect_left(starts, start)
                around = starts[max(0, later - 1) : later + 1]
                shown[start] = named[min((abs(at - start), at) for at in around)[1]]
        return shown

    def relabelled(self, segments: Sequence[Segment], given: Iterable[str] = ()) -> list[Segment]:
        """Some segments by the scholar's names. So too the voices that they have ``given``."""
        owners = {name: self.name(name) for name in given} | self._owners
        changed = {name for name, shown in owners.items() if name != shown} | {*self._splits}
        after_splits = self._after_splits(segments)

        def relabel(segment: Segment) -> Segment:
            names = segment.joint_speakers or (segment.voice or "",)
            if changed.isdisjoint([*names, *(name for name, _ in segment.rivals)]):
                return segment
            each = tuple(dict.fromkeys(owners.get(name, name) for name in names))
            voice = after_splits.get(segment.start) or JOINT_SPEAKERS.join(each)
            rivals = defaultdict[str, float](float)
            for name, chance in segment.rivals:
                rivals[owners.get(name, name)] += chance
            confidence = segment.confidence
            if confidence and voice in rivals:
                confidence = min(SUREST_NAME, round(confidence + rivals.pop(voice), 3))
            return replace(
                segment,
                voice=voice,
                speaker_confidence=confidence,
                rivals=tuple(sorted(rivals.items(), key=lambda rival: -rival[1])),
                joint_speakers=each if len(each) > 1 else (),
            )

        return list(map(relabel, segments))
