"""What each paragraph shows of its teller: the "I", whom it names, and the names that "I" hears."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from workbench.arrays import Flags, Floats, Integers
from workbench.speakers.mentions import Mention
from workbench.speakers.names import FIRST_PERSON, turn_numbers
from workbench.speakers.parsing import ParsedText
from workbench.speakers.vocabulary import PERSONS, TITLES
from workbench.text.model import Span
from workbench.text.tags import without_clitic
from workbench.text.token_lists import PAUSES

_FIRST_PERSON_RATE = 0.005
ANYBODY = {*TITLES, *PERSONS, "ma'am", "missis", "missus"}
_OF_ONESELF = ("i", "me", "myself")


class Call(NamedTuple):
    """Somebody is called by name in a speech. The others say what "I" has to do with it."""

    paragraph: int
    mention: Mention
    is_answered: bool
    is_uttered: bool


class Narration:
    """One work by its paragraphs: either what lies outside some ``tales``, or what lies inside.

    ``words`` counts each paragraph's tokens of narration, and ``first_persons`` each "I" or "me".
    By a name's key, ``narrated`` has the paragraphs whose narration speaks of that person,
    ``tagged`` those whose tags do, and ``calls`` the times that they are called so.
    """

    def __init__(self, parsed: ParsedText, tales: Iterable[Span], inside: bool = False) -> None:
        self.parsed, tokens = parsed, parsed.words.tokens
        self.starts: Integers = parsed.words.paragraph_starts[:-1]
        is_left_out = np.full(len(tokens), inside)
        for start, end in tales:
            is_left_out[start:end] = not inside
        is_told = ~is_left_out
        for start, end in (context.speech for context in parsed.contexts):
            is_told[start:end] = False
        is_own = np.array([without_clitic(form) in _OF_ONESELF for form in tokens.lowered])
        self.opens_in_speech: Flags = ~is_told[self.starts]
        self.ends_in_speech: Flags = ~is_told[parsed.words.paragraph_starts[1:] - 1]
        self.words: Floats = np.add.reduceat(is_told * 1.0, self.starts)
        self.first_persons: Floats = np.add.reduceat(
            is_own[tokens.ids] * is_told * 1.0, self.starts
        )

        named = [m for m in parsed.mentions if m.kind != "pronoun" and not is_left_out[m.start]]
        self.narrated: defaultdict[str, list[int]] = defaultdict(list)
        called = []
        for mention, at in zip(named, self.paragraphs_of(named), strict=True):
            if mention.role == "addressed":
                called.append((at, mention))
            elif is_told[mention.start] and not self._is_apostrophe(mention):
                self.narrated[mention.key].append(at)
        self.calls = self._calls(called)
        in_tags = [c.tagged_speaker for c in parsed.contexts if c.tagged_speaker]
        in_tags = [mention for mention in in_tags if is_told[mention.start]]
        self.tagged: defaultdict[str, list[int]] = defaultdict(list)
        for mention, at in zip(in_tags, self.paragraphs_of(in_tags), strict=True):
            self.tagged[mention.key].append(at)

    def paragraphs_of(self, mentions: Sequence[Mention]) -> list[int]:
        """The paragraph in which each of some mentions stands."""
        places = self.starts.searchsorted([mention.start for mention in mentions], side="right")
        return [int(at) - 1 for at in places]

    def _is_apostrophe(self, mention: Mention) -> bool:
        """Whether a name is set off, as that of a listener or a signature is."""
        lower = self.parsed.words.lower
        is_first = self.parsed.words.tokens.starts_line[mention.start]
        is_apart = is_first or lower[mention.start - 1] in PAUSES
        return bool(is_apart and lower[mention.end] in PAUSES)

    def _calls(self, called: Sequence[tuple[int, Mention]]) -> dict[str, list[Call]]:
        contexts = self.parsed.contexts
        turns, starts = turn_numbers(contexts), [context.speech[0] for context in contexts]
        own_turns = {
            turn
            for turn, context in zip(turns, contexts, strict=True)
            if context.tagged_speaker and context.tagged_speaker.key == FIRST_PERSON
        }
        holders = (
            np.searchsorted(starts, [mention.start for _, mention in called], side="right") - 1
        )
        calls = defaultdict(list)
        for (at, mention), holder in zip(called, holders.tolist(), strict=True):
            if mention.key not in ANYBODY:
                is_uttered = (turn := turns[holder]) in own_turns
                is_answered = not is_uttered and not own_turns.isdisjoint((turn - 1, turn + 1))
                calls[mention.key].append(Call(at, mention, is_answered, is_uttered))
        return calls

    def is_first_person(self, start: int, end: int) -> bool:
        """Whether the narration of some paragraphs says "I" as often as a teller does."""
        said, words = self.first_persons[start:end].sum(), self.words[start:end].sum()
        return bool(said > _FIRST_PERSON_RATE * words)

    def counts(self, paragraphs: Iterable[int]) -> Floats:
        """How often each paragraph comes among some."""
        return np.bincount(list(paragraphs), minlength=len(self.starts)) * 1.0
