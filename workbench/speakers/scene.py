"""Where each person is named, acts, speaks and is spoken to."""

from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import exp
from typing import NamedTuple

import numpy as np

from workbench.arrays import Floats, Integers
from workbench.speakers.cast import HE, SHE, TELLER, Character, people_of
from workbench.speakers.mentions import Mention, mentions_in
from workbench.speakers.names import Name, names_in
from workbench.speakers.speech_tags import Setting, settings_of
from workbench.text.speeches import speeches_in
from workbench.text.token_lists import TokenLists, token_lists
from workbench.text.tokens import Tokens

EVENTS = ("told", "subject", "meant", "tagged", "addressed", "spoken of")
_FAR = 10_000
_REMEMBERED, _FADING, _FORGOTTEN = 12, 50, 1_000
_SALIENCE = {"subject": 1, "addressed": 0.1, "spoken of": 0.02}


class Parsed(NamedTuple):
    """What a text shows before its cast is known."""

    words: TokenLists
    mentions: list[Mention]
    settings: list[Setting]
    names: dict[str, Name]


@lru_cache(maxsize=2)
def parsed(tokens: Tokens) -> Parsed:
    """The speeches and mentions of a text."""
    words = token_lists(tokens)
    speeches = [tokens.within(speech.span) for speech in speeches_in(tokens)]
    mentions = mentions_in(words, speeches) if speeches else []
    settings = settings_of(words, speeches, mentions)
    return Parsed(words, mentions, settings, names_in(words, mentions, settings))


class Events:
    """The tokens at which something befalls each person, to be searched for many at once."""

    def __init__(self, events: Sequence[tuple[int, int]], length: int) -> None:
        self._stride = length + 2 * _FAR
        keys = [person * self._stride + token for person, token in events]
        self._keys = np.array([-_FAR * 9, *sorted(keys), np.iinfo(np.int64).max // 2])

    def count(self, people: Integers, starts: Integers, ends: Integers) -> Integers:
        """How many lie between some tokens."""
        base = people * self._stride
        return np.searchsorted(self._keys, base + ends) - np.searchsorted(self._keys, base + starts)

    def distances(self, people: Integers, tokens: Integers) -> tuple[Integers, Integers]:
        """How far back the last lies from a token, and how far ahead the next."""
        keys = people * self._stride + tokens
        at = np.searchsorted(self._keys, keys)
        return np.minimum(keys - self._keys[at - 1], _FAR), np.minimum(self._keys[at] - keys, _FAR)


class Scene:
    """A text with its people. ``named`` and ``meant`` give a mention's person, by its token."""

    def __init__(
        self, tokens: Tokens, listed: Sequence[Character], weights: Mapping[str, Floats]
    ) -> None:
        self.words, self.mentions, self.settings, names = parsed(tokens)
        self.people = people_of(names, listed, weights)
        self.genders = np.array([person.gender for person in self.people])
        person_of: dict[str, int] = {}
        for number, person in enumerate(self.people):
            # A name that two listed characters share tells neither.
            person_of |= {n.key: -1 if n.key in person_of else number for n in person.names}
        self._stand_ins = stand_ins = {
            gender: person_of.get(word) or self._only_called(gender) or pronoun
            for gender, word, pronoun in ((1, "she", SHE), (-1, "he", HE))
        }
        self.genders[list(stand_ins.values())] = list(stand_ins)
        self.named = {
            m.start: TELLER if m.kind == "pronoun" else person_of[m.key]
            for m in self.mentions
            if (not m.gender if m.kind == "pronoun" else person_of.get(m.key, -1) >= 0)
        }
        self.meant = self._antecedents()
        events: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
        for m in self.mentions:
            if (who := self.named.get(m.start, stand_ins.get(m.gender))) is not None:
                for kind in [m.role] if m.role in EVENTS[-2:] else ["told", m.role]:
                    events[kind].append((who, m.start))
        events["meant"] = [(person, token) for token, person in self.meant.items()]
        sayers = [(setting.sayer, setting.speech[0]) for setting in self.settings]
        events["tagged"] = [
            (self.named[m.start], at) for m, at in sayers if m and m.start in self.named
        ]
        self.events = {kind: Events(events[kind], len(tokens)) for kind in EVENTS}

    def _only_called(self, gender: int) -> int | None:
        """The one person of a gender in play, if only the speeches name them."""
        present = [
            (number, sum(name.narrated for name in names))
            for number, (_, names, own, _) in enumerate(self.people)
            if number > TELLER and own * gender > 0
            if any(name.narrated or name.roles["addressed"] for name in names)
        ]
        return present[0][0] if len(present) == 1 and not present[0][1] else None

    def _antecedents(self) -> dict[int, int]:
        """For each "he", "she" or description that acts, the likeliest person just before."""
        recent: deque[tuple[int, int, float]] = deque(maxlen=_REMEMBERED)
        meant, genders = {}, self.genders.tolist()
        for m in self.mentions:
            if m.kind != "name" and m.role == "subject" and self.named.get(m.start) != TELLER:
                weights: defaultdict[int, float] = defaultdict(float)
                for person, token, salience in recent:
                    fit = min(1, 0.3 + m.gender * genders[person]) if m.gender else 1
                    if fit > 0 and m.start - token < _FORGOTTEN:
                        weights[person] += fit * salience * exp((token - m.start) / _FADING)
                unknown = self._stand_ins[m.gender or -1]
                meant[m.start] = max(weights, key=weights.__getitem__, default=unknown)
            who = meant.get(m.start) if m.kind == "pronoun" else self.named.get(m.start)
            if who is not None and who > TELLER:
                recent.append((who, m.start, _SALIENCE.get(m.role, 0.3)))
        return meant
