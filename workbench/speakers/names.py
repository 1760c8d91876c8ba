"""Each way in which a text names or describes somebody, and how it is used."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

import numpy as np

from workbench.bundled import stored_table
from workbench.speakers.contexts import SpeechContext
from workbench.speakers.mentions import Mention
from workbench.speakers.vocabulary import PARTICLES, PERSONS, PRONOUNS, TITLES
from workbench.text.model import Span
from workbench.text.tags import word_tag
from workbench.text.token_lists import TokenLists

FIRST_PERSON = "i"
_SPOKEN = ("addressed", "spoken of")
_NEAR = 14
_POSSESSIVE = re.compile(r"['’]\w{1,2}$")


@dataclass(eq=False)
class Name:
    """One name or description, and the counts of how the text uses it.

    ``places`` are its tokens, ``tags`` counts the speech tags that hold it, and ``pronouns`` the
    genders of those that follow it. The last three count other names, by key: those who speak next
    to a speech that calls this one, those who utter it, and those narrated just after it.
    """

    key: str
    is_description: bool = False
    first_span: Span | None = None
    spellings: Counter[str] = field(default_factory=Counter)
    roles: Counter[str] = field(default_factory=Counter)
    places: list[int] = field(default_factory=list)
    tags: int = 0
    pronouns: Counter[int] = field(default_factory=Counter)
    answered_by: Counter[str] = field(default_factory=Counter)
    spoken_by: Counter[str] = field(default_factory=Counter)
    beside: Counter[str] = field(default_factory=Counter)

    @cached_property
    def title(self) -> str:
        """Such as "mrs", or nothing."""
        first, *rest = self.key.split()
        return first if rest and first in TITLES and not self.is_description else ""

    @cached_property
    def words(self) -> list[str]:
        """Those after any titles."""
        own = [word for word in self.key.split() if word not in PARTICLES]
        return [word for word in own if word not in TITLES] or own or [self.key]

    @property
    def spelling(self) -> str:
        """How it is shown: as it is most often spelt, without a possessive ending."""
        spelt = " ".join(self.spellings.most_common(1)[0][0].split())
        spelt = _POSSESSIVE.sub("", spelt) if "'" not in self.key[-3:] else spelt
        if self.is_description:
            return spelt.lower() if spelt.lower() == self.key else f"the {self.key}"
        return spelt.title() if spelt.isupper() or spelt.islower() else spelt

    @property
    def narrated(self) -> int:
        """How often the narration uses it."""
        return len(self.places) - sum(self.roles[role] for role in _SPOKEN)

    @cached_property
    def gender_votes(self) -> tuple[float, float]:
        """The evidence for a woman less that for a man, and all the evidence."""
        stated = TITLES.get(self.title or self.key) or PERSONS.get(self.words[-1], 0)
        usual = stored_table("first-names").get(self.words[0], 0) * (not self.is_description)
        prior = stated * (4 + len(self.places)) if stated else usual * (2 + len(self.places) / 20)
        return prior + self.pronouns[1] - self.pronouns[-1], abs(prior) + self.pronouns.total()

    @property
    def is_person(self) -> bool:
        """Whether anything suggests that it could speak."""
        if self.is_description:
            return self.tags > 0
        acts = self.tags + self.roles["addressed"] + self.roles["subject"] > self.roles["place"]
        return bool(self.title or self.tags or acts or self.words[0] in stored_table("first-names"))


def gender_of(names: Sequence[Name]) -> float:
    """From -1 for surely a man to 1 for surely a woman."""
    return sum(name.gender_votes[0] for name in names) / (
        1 + sum(name.gender_votes[1] for name in names)
    )


def turn_numbers(contexts: Sequence[SpeechContext]) -> list[int]:
    """A number for each speech, which is the same for the pieces of one turn."""
    numbers: list[int] = np.cumsum([context.opens_turn for context in contexts]).tolist()
    return numbers


def _count_answers(
    names: dict[str, Name], mentions: Sequence[Mention], contexts: Sequence[SpeechContext]
) -> None:
    """Count who utters each name, and who speaks just before or after it is called."""
    turns, starts = turn_numbers(contexts), [context.speech[0] for context in contexts]
    tagged_speakers = {
        turn: s.tagged_speaker for turn, s in zip(turns, contexts, strict=True) if s.tagged_speaker
    }
    spoken = [mention for mention in mentions if mention.role in _SPOKEN]
    holders = np.searchsorted(starts, [mention.start for mention in spoken], side="right") - 1
    for mention, turn in zip(spoken, (turns[at] for at in holders.tolist()), strict=True):
        name, own = names[mention.key], tagged_speakers.get(turn)
        name.spoken_by.update([own.key] if own else [])
        for other in (
            tagged_speakers.get(turn + step) for step in (-1, 1) if mention.role == "addressed"
        ):
            if other and (not own or other.key != own.key):
                name.answered_by[other.key] += 1


def names_in(
    words: TokenLists, mentions: Sequence[Mention], contexts: Sequence[SpeechContext]
) -> dict[str, Name]:
    """Each name and description by its key."""
    names: dict[str, Name] = {}
    tokens = words.tokens
    for start, end, key, kind, role, _ in (m for m in mentions if m.kind != "pronoun"):
        name = names.get(key) or names.setdefault(key, Name(key, kind == "description"))
        name.is_description &= kind == "description"
        name.roles[role] += 1
        name.places.append(start)
        name.first_span = name.first_span or tokens.characters((start, end))
        name.spellings[tokens.text.string[tokens.starts[start] : tokens.ends[end - 1]]] += 1
    for one, other in pairwise(mentions):
        if one.kind == "pronoun" or not 0 < other.start - one.end < _NEAR:
            continue
        between, word = words.lower[one.end : other.start], words.lower[other.start]
        if other.kind == "name" and one.role not in _SPOKEN and '"' not in between:
            names[one.key].beside[other.key] += 1
        elif one.role == "subject" and PRONOUNS.get(word) and word != "him" and '"' not in between:
            # "her" is as often somebody else, unless it owns something.
            is_before_noun = word_tag(words.lower[other.end]).startswith(("N", "J"))
            is_object = word == "her" and not is_before_noun
            names[one.key].pronouns[PRONOUNS[word]] += not is_object
    for tagged_speaker in (context.tagged_speaker for context in contexts):
        if tagged_speaker and tagged_speaker.kind != "pronoun":
            names[tagged_speaker.key].tags += 1
    _count_answers(names, mentions, contexts)
    return names
