"""Each way in which a text names or describes somebody, and how it is used."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

import numpy as np

from workbench.bundled import stored_table
from workbench.speakers.contexts import SpeechContext
from workbench.speakers.mentions import Mention
from workbench.speakers.vocabulary import FULL_NAMES, PARTICLES, PERSONS, PRONOUNS, TITLES
from workbench.text.model import Span
from workbench.text.saying import ARTICLES, POSSESSIVES, SAYING
from workbench.text.tags import word_tag
from workbench.text.token_lists import STOPS, TokenLists
from workbench.text.tokens import Tokens
from workbench.text.words import word_set

FIRST_PERSON = "i"
_SPOKEN = ("addressed", "spoken of")
_NEAR = 14
# A sign or a letter may have "said" something, but not these.
_WITH_A_VOICE = word_set("cried asked answered replied whispered shouted muttered exclaimed")
_MARKS_BEFORE = {
    "the": "the",
    "a": "a",
    "an": "a",
    "of": "of",
    "to": "to",
    "with": "with",
    "young": "young",
    "all": "all",
}
_MARKS_BEFORE |= dict.fromkeys(["in", "at", "from", "into", "near", "through", "on"], "in")
_EPITHET = re.compile(rf"\s+(?:{'|'.join(sorted(ARTICLES | POSSESSIVES))})\s.*", re.DOTALL)
_POSSESSIVE = re.compile(r"['’]\w{1,2}$")


@dataclass(eq=False)
class Name:
    """One name or description, and the counts of how the text uses it.

    ``places`` are its tokens, and ``marks`` counts what stands beside them, such as "after the".
    ``tags`` counts the speech tags that hold it, and ``pronouns`` the genders of those that follow.
    ``answered_by`` and ``spoken_by`` count other names, by key: those who speak next to a speech
    that calls this one, and those who utter it. ``links`` has, by a relation and another name's
    key, the passages in which this is "answered" by, "listed" with or "beside" that, or they
    "talk".
    """

    key: str
    is_description: bool = False
    first_span: Span | None = None
    spellings: Counter[str] = field(default_factory=Counter)
    roles: Counter[str] = field(default_factory=Counter)
    places: list[int] = field(default_factory=list)
    marks: Counter[str] = field(default_factory=Counter)
    tags: int = 0
    pronouns: Counter[int] = field(default_factory=Counter)
    answered_by: Counter[str] = field(default_factory=Counter)
    spoken_by: Counter[str] = field(default_factory=Counter)
    links: defaultdict[str, defaultdict[str, list[Span]]] = field(
        default_factory=lambda: defaultdict(lambda: defaultdict(list))
    )

    @cached_property
    def title(self) -> str:
        """Such as "mrs", or nothing."""
        first, *rest = self.key.split()
        return first if rest and first in TITLES and not self.is_description else ""

    @cached_property
    def words(self) -> list[str]:
        """Those that are no title or initial."""
        own = [word for word in self.key.replace("-the-", " ").split() if word not in PARTICLES]
        return [word for word in own if word not in TITLES and len(word) > 1] or own or [self.key]

    @cached_property
    def is_common(self) -> bool:
        """Whether it is a common noun or a bare title, with or without a capital."""
        return self.is_description or self.key in PERSONS or self.key in TITLES

    @property
    def spelling(self) -> str:
        """How it is shown: as it is most often spelt, without a possessive ending."""
        spelt = " ".join(self.spellings.most_common(1)[0][0].split())
        spelt = _POSSESSIVE.sub("", spelt) if "'" not in self.key[-3:] else spelt
        if self.is_description or spelt.lower() == f"the {self.key}":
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
        first, genders = self.words[0], stored_table("first-names")
        usual = genders.get(first, genders.get(FULL_NAMES.get(first, ""), 0))
        usual *= not self.is_description
        prior = stated * (4 + len(self.places)) if stated else usual * (2 + len(self.places) / 20)
        return prior + self.pronouns[1] - self.pronouns[-1], abs(prior) + self.pronouns.total()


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
    tokens: Tokens,
    names: dict[str, Name],
    mentions: Sequence[Mention],
    contexts: Sequence[SpeechContext],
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
                first, last = sorted([mention, other])
                name.links["answered"][other.key].append(tokens.characters((first.start, last.end)))


def _link(relation: str, one: Name, other: Name, passage: Span) -> None:
    one.links[relation][other.key].append(passage)
    other.links[relation][one.key].append(passage)


def _link_talkers(
    words: TokenLists, names: dict[str, Name], contexts: Sequence[SpeechContext]
) -> None:
    """Link those whose tags name them in two turns that follow without a break."""
    tagged = [
        (turn, context.speech, speaker)
        for turn, context in zip(turn_numbers(contexts), contexts, strict=True)
        if (speaker := context.tagged_speaker) and speaker.kind != "pronoun"
    ]
    for (turn, speech, one), (next_turn, reply, other) in pairwise(tagged):
        if next_turn == turn + 1 and words.paragraph_of(speech[1] - 1)[1] >= reply[0]:
            passage = words.tokens.characters((one.start, other.end))
            _link("talk", names[one.key], names[other.key], passage)


def _marks(words: TokenLists, mention: Mention) -> Iterator[str]:
    before, last, after = (
        words.lower[at] for at in (mention.start - 1, mention.end - 1, mention.end)
    )
    if before in _MARKS_BEFORE:
        yield f"after {_MARKS_BEFORE[before]}"
    if words.lower[mention.start - 1 - (before in ARTICLES)] in SAYING:
        yield "after saying"
    elif after in SAYING:
        yield "before saying"
        is_to = after == "said" and words.lower[mention.end + 1] in ("to", "unto")
        if is_to or after in _WITH_A_VOICE:
            yield "speaks aloud"
    if last.endswith("'s"):
        yield "owner"
    elif "who" in words.lower[mention.end : mention.end + 2]:
        yield "before who"
    elif after.islower() and word_tag(after).startswith("NN"):
        yield "before a noun"


def names_in(
    words: TokenLists, mentions: Sequence[Mention], contexts: Sequence[SpeechContext]
) -> dict[str, Name]:
    """Each name and description by its key."""
    names: dict[str, Name] = {}
    tokens = words.tokens
    for mention in (m for m in mentions if m.kind != "pronoun"):
        start, end, key, kind, role, _ = mention
        if (name := names.get(key)) is None:
            name = names[key] = Name(key, kind == "description", tokens.characters((start, end)))
        name.is_description &= kind == "description"
        name.roles[role] += 1
        name.places.append(start)
        name.marks.update(_marks(words, mention))
        spelt = tokens.text.string[tokens.starts[start] : tokens.ends[end - 1]]
        name.spellings[_EPITHET.sub("", spelt) if kind == "name" else spelt] += 1
    for one, other in pairwise(mentions):
        if one.kind == "pronoun" or not 0 < other.start - one.end < _NEAR:
            continue
        between, word = words.lower[one.end : other.start], words.lower[other.start]
        if other.kind == "name" and '"' not in between:
            is_listed = (
                between in (["and"], ["or"], ["nor"], ["with"])
                and "'" not in words.lower[one.end - 1][-2:]
            )
            if is_listed or STOPS.isdisjoint(between):
                passage = tokens.characters((one.start, other.end))
                _link(
                    "listed" if is_listed else "beside", names[one.key], names[other.key], passage
                )
        elif one.role == "subject" and PRONOUNS.get(word) and word != "him" and '"' not in between:
            # "her" is as often somebody else, unless it owns something.
            is_before_noun = word_tag(words.lower[other.end]).startswith(("N", "J"))
            is_object = word == "her" and not is_before_noun
            names[one.key].pronouns[PRONOUNS[word]] += not is_object
    for tagged_speaker in (context.tagged_speaker for context in contexts):
        if tagged_speaker and tagged_speaker.kind != "pronoun":
            names[tagged_speaker.key].tags += 1
    _count_answers(tokens, names, mentions, contexts)
    _link_talkers(words, names, contexts)
    return names
