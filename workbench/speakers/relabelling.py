"""Show the speakers that were found by the names in a scholar's cast. No model is asked again."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from workbench.speakers.cast import Character
from workbench.speakers.mentions import name_key
from workbench.speakers.names import FIRST_PERSON
from workbench.speakers.scenes import without_scene
from workbench.text.segments import JOINT_SPEAKERS, NARRATOR, SUREST_NAME, Segment, segment_at


class Namesake(NamedTuple):
    """From an offset on, what was found under any of the ``earlier`` names belongs to ``name``."""

    offset: int
    name: str
    earlier: tuple[str, ...]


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


def _renested(tellings: Iterable[Segment]) -> list[Segment]:
    """Tellings without the changes of teller that a merge has made void."""
    kept: list[Segment] = []
    holders: list[int] = []
    for telling in tellings:
        del holders[telling.level :]
        level = kept[holders[-1]].level + 1 if holders else 0
        before = [n for n, t in enumerate(kept) if (t.end, t.level) == (telling.start, level)]
        same = [n for n in (*holders[-1:], *before) if kept[n].voice == telling.voice]
        holders.append(same[0] if same else len(kept))
        if same:
            kept[same[0]] = replace(kept[same[0]], end=max(kept[same[0]].end, telling.end))
        else:
            kept.append(replace(telling, teller=telling.voice, level=level))
    return kept


class Relabelling:
    """How the characters that a scholar lists (``own``) stand to those who were ``found``.

    Somebody who was found is the listed character who has their name, as a name or an alias.
    Failing that, they are the only listed character to share an alias, if that is nobody else.
    The ``namesakes`` then take over, in the order in which the scholar made them.

    >>> found = [Character("Amy", ("Mrs. Lee",)), Character("he")]
    >>> Relabelling([Character("Wife", ("Amy",))], found).name("mrs lee")
    'Wife'
    """

    def __init__(
        self,
        own: Sequence[Character],
        found: Sequence[Character],
        namesakes: Sequence[Namesake] = (),
    ) -> None:
        self.own, self.found, self.namesakes = own, found, namesakes
        self._heirs = [(each, {*map(name_key, each.earlier)}) for each in namesakes]
        names, aliases = {name_key(c.name): c.name for c in own}, unambiguous_aliases(own)
        listed = names | aliases
        # To list plain "he" is to name him in every scene.
        called = ((p.name, name) for p in found for name in (without_scene(p.name), p.name))
        by_name = {
            shown: listed[key] for shown, name in called if (key := name_key(name)) in listed
        }
        # In a volume, one person's name may be an alias of somebody in another work.
        found_names = {name_key(person.name) for person in found}
        # A namesake who is called by an alias of the earlier person takes no speech by its tag.
        found_names.update(*(keys & {name_key(each.name)} for each, keys in self._heirs))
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

    def name_at(self, name: str, offset: int) -> str:
        """A name as it stands at an offset: that of a namesake, if one has taken it over."""
        for namesake, keys in self._heirs:
            if namesake.offset <= offset and name_key(name) in keys:
                name = namesake.name
        return name

    def names_of(self, name: str) -> tuple[str, ...]:
        """Every name that is shown as one character, the shown one first."""
        keys = (key for key, shown in self._shown.items() if shown == name)
        return distinct_names([name, *self.cast()[name].aliases, *keys])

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
        """By its start, the name by which each speech of somebody who was split now goes.

        That is told by the name in its clues, or else by that in their nearest speech with one.
        """
        shown: dict[int, str] = {}
        for name, meant in self._splits.items():
            longest_first = "|".join(map(re.escape, sorted(meant, key=len, reverse=True)))
            any_name = re.compile(rf"\b(?:{longest_first})\b")
            speeches = [each for each in segments if each.voice == name and each.kind == "speech"]
            named = {
                speech.start: match[0]
                for speech in speeches
                if (match := any_name.search(name_key(" ".join(c.phrase for c in speech.clues))))
            }
            starts = list(named)
            for start, _ in (speech.span for speech in speeches if named):
                later = bisect_left(starts, start)
                around = starts[max(0, later - 1) : later + 1]
                shown[start] = named[min((abs(at - start), at) for at in around)[1]]
        return shown

    def relabelled(
        self,
        segments: Sequence[Segment],
        given: Iterable[str] = (),
        tellings: Sequence[Segment] = (),
        named: Mapping[int, str] = {},
    ) -> list[Segment]:
        """Some segments by the scholar's names. So too the voices that they have ``given``.

        Narration goes to a namesake only with the whole of the one of ``tellings`` that holds it.
        Where the scholar has ``named`` a telling's teller, by its start, that settles who it is.
        """
        owners = {name: self.name(name) for name in dict.fromkeys(given)} | self._owners
        changed = {name for name, shown in owners.items() if name != shown} | {*self._splits}
        changed |= {name for name in owners for _, keys in self._heirs if name_key(name) in keys}
        if not changed:
            return list(segments)
        after_splits, told_by = self._after_splits(segments), defaultdict(list)
        for telling in tellings:
            told_by[telling.voice].append(telling)

        def shown(name: str, offset: int, alias: str | None = None) -> str:
            telling = segment_at(told_by[name], offset)
            if telling and telling.start in named and not alias:
                return self.name(named[telling.start])
            if (heir := self.name_at(alias or name, offset)) != (alias or name):
                return self.name(heir)
            return self._splits[name][alias] if alias else owners.get(name, name)

        def relabel(segment: Segment) -> Segment:
            names = segment.joint_speakers or (segment.voice or "",)
            if changed.isdisjoint([*names, *(name for name, _ in segment.rivals)]):
                return segment
            telling = segment_at(told_by[segment.voice], segment.start)
            at = telling.start if telling and segment.kind == "narration" else segment.start
            alias = after_splits.get(segment.start)
            each = tuple(dict.fromkeys(shown(name, at, alias) for name in names))
            voice, rivals = JOINT_SPEAKERS.join(each), defaultdict[str, float](float)
            for name, chance in segment.rivals:
                rivals[shown(name, at)] += chance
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

    def retold(
        self, tellings: Sequence[Segment], given: Iterable[str] = (), named: Mapping[int, str] = {}
    ) -> list[Segment]:
        """Some tellings by the scholar's names. Two tellers who were merged tell as one."""
        return _renested(self.relabelled(tellings, given, tellings, named))
