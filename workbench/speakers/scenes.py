"""Somebody who is known only as "he" or "the man" is known so in one scene, and not in the next."""

import re
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

from workbench.speakers.cast import Character, Person
from workbench.text.model import Text
from workbench.text.segments import Segment
from workbench.text.words import word_set

# A description with one of these words fits many people in a book, as "the count" does not.
_VAGUE = word_set(
    """he she they his her their man woman lady gentleman girl boy child lad youth fellow person
    voice other another latter former speaker servant maid waiter driver porter"""
)
_WITH_SCENE = re.compile(r"([a-z][^(]*) \(.+\)")
# So many characters of prose with no speech end a scene.
_LONGEST_PAUSE = 4_000
# With so many of a text's speeches, "the boy" is what a chief character is called.
_CHIEF_SPEECHES, _CHIEF_SHARE = 10, 0.1


def without_scene(name: str) -> str:
    """A speaker as the text calls them.

    >>> without_scene("he (Chapter 3)"), without_scene("Cato (the younger)")
    ('he', 'Cato (the younger)')
    """
    return match[1] if (match := _WITH_SCENE.fullmatch(name)) else name


def _is_unknown(person: Person) -> bool:
    is_described = all(name.is_description for name in person.names)
    is_vague = not _VAGUE.isdisjoint(person.character.name.split())
    return is_described and is_vague and not person.is_listed


class Scenes:
    """The scenes of a text, and its unknown speakers in each: "he (Chapter 3)".

    ``speeches`` are the given ones, so named. One who speaks in one scene keeps the plain name.
    """

    def __init__(self, text: Text, speeches: Sequence[Segment], people: Iterable[Person]) -> None:
        self._text = text
        self._part_names = {part.start: part.name for part in text.divisions() if text.parts}
        pauses = (b.start for a, b in pairwise(speeches) if b.start - a.end > _LONGEST_PAUSE)
        self._starts = sorted({0, *self._part_names, *(pauses if text.form == "prose" else ())})
        unknown = {person.character.name for person in people if _is_unknown(person)}
        heard: defaultdict[str, Counter[int]] = defaultdict(Counter)
        for speech in speeches:
            name = without_scene(speech.speaker or "")
            if name in unknown and (speech.source == "model" or name != speech.speaker):
                heard[name][self._start_at(speech.start)] += 1
        of_a_chief = max(_CHIEF_SPEECHES, _CHIEF_SHARE * len(speeches))
        always = ("he", "she", "they") if len(self._part_names) > 1 else ()
        self._several = {
            name
            for name, scenes in heard.items()
            if len(scenes) > 1 and (name in always or scenes.total() < of_a_chief)
        }
        self.speeches = list(map(self.told_apart, speeches))

    def _start_at(self, offset: int) -> int:
        return self._starts[bisect(self._starts, offset) - 1]

    def _name_at(self, name: str, offset: int) -> str:
        if name not in self._several:
            return name
        start = self._start_at(offset)
        return f"{name} ({self._part_names.get(start) or self._text.place(start)})"

    def told_apart(self, segment: Segment) -> Segment:
        """A segment with its scene after the name of any unknown speaker or rival."""
        if not self._several or segment.source != "model":
            return segment
        names = [segment.voice or "", *(name for name, _ in segment.rivals)]
        if self._several.isdisjoint(names):
            return segment
        voice, *rivals = (self._name_at(name, segment.start) for name in names)
        chances = (chance for _, chance in segment.rivals)
        return segment.with_fields(voice=voice, rivals=tuple(zip(rivals, chances, strict=True)))

    def cast(self, characters: Iterable[Character]) -> list[Character]:
        """Some characters, with one for each scene in place of an unknown speaker."""
        shown = defaultdict[str, dict[str, None]](dict)
        for name in filter(None, (speech.speaker for speech in self.speeches)):
            shown[without_scene(name)][name] = None
        return [
            each if name == each.name else Character(name, (), each.gender)
            for each in characters
            for name in (shown[each.name] if each.name in self._several else [each.name])
        ]
