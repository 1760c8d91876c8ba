"""Where each person is named, acts, speaks and is spoken to."""

from bisect import bisect
from collections import defaultdict, deque
from collections.abc import Sequence
from copy import copy
from functools import cached_property
from math import exp

import numpy as np

from workbench.arrays import Integers
from workbench.speakers.cast import HE, SHE, SOMEONE, TELLER, Character, Person, people_of
from workbench.speakers.contexts import SpeechContext
from workbench.speakers.parsing import ParsedText
from workbench.speakers.vocabulary import PERSONS
from workbench.text.saying import SAYING
from workbench.text.segments import Segment, innermost

# A person is mentioned in the narration; is a subject there; is meant by a pronoun; is named in a
# tag; or is addressed or spoken of in a speech.
EVENTS = ("told", "subject", "meant", "tagged", "addressed", "spoken of")
_FAR, _NOBODY = 10_000, -1
_REMEMBERED, _FADING, _FORGOTTEN = 12, 50, 1_000
_SALIENCE = {"subject": 1, "addressed": 0.1, "spoken of": 0.02}


class TokenIndex:
    """Pairs of a person and a token, to be searched for many people and places at once.

    Each pair is kept as one number, so that one sorted array serves for everybody.
    """

    def __init__(self, events: Sequence[tuple[int, int]], length: int) -> None:
        self._stride = length + 2 * _FAR
        keys = [person * self._stride + token for person, token in events]
        self._keys = np.array([-_FAR * 9, *sorted(keys), np.iinfo(np.int64).max // 2])

    def count(self, people: Integers, starts: Integers, ends: Integers) -> Integers:
        """How many of each person's tokens lie between a start and an end."""
        base = people * self._stride
        return np.searchsorted(self._keys, base + ends) - np.searchsorted(self._keys, base + starts)

    def distances(self, people: Integers, tokens: Integers) -> tuple[Integers, Integers]:
        """From a token, how far back each person's last one lies, and how far ahead their next."""
        keys = people * self._stride + tokens
        at = np.searchsorted(self._keys, keys)
        return np.minimum(keys - self._keys[at - 1], _FAR), np.minimum(self._keys[at] - keys, _FAR)


class MentionIndex:
    """The people of a text, by number, and where each is mentioned.

    ``named`` and ``meant`` go from a mention's first token to a person: the first for names and
    "I", the second for the guessed antecedents of pronouns and descriptions. ``events`` holds the
    places of each of ``EVENTS``. If there are ``tellings``, their tellers are among the ``listed``.
    """

    def __init__(
        self,
        parsed: ParsedText,
        listed: Sequence[Character],
        tellings: Sequence[Segment] = (),
    ) -> None:
        self.words, self.mentions, self.contexts, names = parsed
        self.people = people_of(names, listed, has_one_teller=not tellings)
        by_name = {person.character.name: number for number, person in enumerate(self.people)}
        stretches = innermost(tellings) if tellings else []
        self._tellers = np.array([by_name.get(str(s.voice), TELLER) for s in stretches] or [TELLER])
        self._handovers = self.words.tokens.starts.searchsorted([s.start for s in stretches[1:]])
        self.genders = np.array([person.gender for person in self.people])
        person_of: dict[str, int] = {}
        for number, person in enumerate(self.people):
            # A name that two listed characters share tells neither.
            person_of |= {n.key: _NOBODY if n.key in person_of else number for n in person.names}
        # Who "he" and "she" are when nobody has been named for them to refer to.
        self.default_of_gender = {
            gender: person_of.get(word) or self._named_only_in_speech(gender) or pronoun
            for gender, word, pronoun in ((1, "she", SHE), (-1, "he", HE))
        }
        for gender, number in self.default_of_gender.items():
            self.genders[number] = gender
        self.named: dict[int, int] = {}
        tellers = self.tellers_at(np.array([mention.start for mention in self.mentions])).tolist()
        for mention, teller in zip(self.mentions, tellers, strict=True):
            if mention.kind == "pronoun" and not mention.gender:
                self.named[mention.start] = teller
            elif mention.kind != "pronoun" and person_of.get(mention.key, _NOBODY) != _NOBODY:
                self.named[mention.start] = person_of[mention.key]
        for speaker in filter(None, (context.tagged_speaker for context in self.contexts)):
            # What a sign, a newspaper or a town says is no character's.
            noun, verb = self.words.lower[speaker.end - 1 : speaker.end + 1]
            is_nobody = speaker.kind != "pronoun" and speaker.key not in person_of
            if is_nobody and verb in SAYING and noun not in PERSONS:
                self.named[speaker.start] = SOMEONE
        self.meant = self._antecedents(tellers)
        self.events = self._events()

    def tellers_at(self, tokens: Integers) -> Integers:
        """The person who tells, and so is "I", at each of some tokens."""
        return self._tellers[self._handovers.searchsorted(tokens, side="right")]

    def with_strangers(self, names: Sequence[str]) -> "MentionIndex":
        """The same with some more people, whom the text does not name."""
        wider = copy(self)
        wider.people = [*self.people, *(Person(Character(name)) for name in names)]
        wider.genders = np.pad(self.genders, (0, len(names)))
        return wider

    def _events(self) -> dict[str, TokenIndex]:
        places: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
        for mention in self.mentions:
            person = self.named.get(mention.start, self.default_of_gender.get(mention.gender))
            if person is not None:
                places[mention.role].append((person, mention.start))
                if mention.role not in ("addressed", "spoken of"):
                    places["told"].append((person, mention.start))
        places["meant"] = [(person, token) for token, person in self.meant.items()]
        for context in self.contexts:
            if (person := self.named_in_tag(context)) is not None:
                places["tagged"].append((person, context.speech[0]))
        return {event: TokenIndex(places[event], len(self.words.tokens)) for event in EVENTS}

    def named_in_tag(self, context: SpeechContext) -> int | None:
        """The person whom a speech's tag names, if it names one."""
        return self.named.get(context.tagged_speaker.start) if context.tagged_speaker else None

    def chance_of_name(self, person: int, speech: int) -> float:
        """The chance that what a person is called at a speech means the one whose name is shown.

        That is the name in its tag, or else the nearest of theirs in the narration or a greeting.
        """
        if not (chances := self.people[person].chances):
            return 1
        context, (places, keys) = self.contexts[speech], self._appearances[person]
        if context.tagged_speaker and self.named_in_tag(context) == person:
            return chances.get(context.tagged_speaker.key, 1)
        start = context.speech[0]
        later = bisect(places, start)
        around = range(max(0, later - 1), min(later + 1, len(places)))
        nearest = min(around, key=lambda at: abs(places[at] - start), default=None)
        return 1 if nearest is None else chances.get(keys[nearest], 1)

    @cached_property
    def _appearances(self) -> defaultdict[int, tuple[list[int], list[str]]]:
        found = defaultdict[int, tuple[list[int], list[str]]](lambda: ([], []))
        for mention in self.mentions:
            if mention.role != "spoken of" and mention.start in self.named:
                places, keys = found[self.named[mention.start]]
                places.append(mention.start)
                keys.append(mention.key)
        return found

    def _named_only_in_speech(self, gender: int) -> int | None:
        """The only person of a gender who is present, if the narration never names them."""
        present = [
            (number, sum(name.narrated for name in person.names))
            for number, person in enumerate(self.people)
            if number > TELLER and person.gender * gender > 0
            if any(name.narrated or name.roles["addressed"] for name in person.names)
        ]
        return present[0][0] if len(present) == 1 and not present[0][1] else None

    def _antecedents(self, tellers: Sequence[int]) -> dict[int, int]:
        """For each "he", "she" or description that acts, the likeliest person just before."""
        recent: deque[tuple[int, int, float]] = deque(maxlen=_REMEMBERED)
        meant, genders = {}, self.genders.tolist()
        for m, teller in zip(self.mentions, tellers, strict=True):
            if m.kind != "name" and m.role == "subject" and self.named.get(m.start) != teller:
                weights: defaultdict[int, float] = defaultdict(float)
                for person, token, salience in recent:
                    fit = min(1, 0.3 + m.gender * genders[person]) if m.gender else 1
                    if fit > 0 and m.start - token < _FORGOTTEN:
                        weights[person] += fit * salience * exp((token - m.start) / _FADING)
                unknown = self.default_of_gender[m.gender or -1]
                meant[m.start] = max(weights, key=weights.__getitem__, default=unknown)
            who = meant.get(m.start) if m.kind == "pronoun" else self.named.get(m.start)
            if who is not None and who > TELLER and who != teller and m.key != "they":
                recent.append((who, m.start, _SALIENCE.get(m.role, 0.3)))
        return meant
