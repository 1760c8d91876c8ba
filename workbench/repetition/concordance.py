"""Each place where some words stand, with what comes before and after."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from workbench.errors import WorkbenchError
from workbench.repetition.search import Repetition
from workbench.repetition.word_index import starting_within, word_index
from workbench.text.citations import one_line
from workbench.text.model import Span, Text
from workbench.text.words import WORD, words_in

REACH = 45
_QUERY_WORD = re.compile(rf"({WORD})(\*?)")
_PRONOUN = r"\b(?:i|you|ye|thou|he|she|it|we|they|who|that|there)"
# "th'expense" and "d'Aquitaine"
_JOINED_BEFORE = re.compile(r"^(?:th|t|d|l)'")
# "Emma's", "isn't", "he'd" and "on't", but not "turn'd", which is "turned", nor "won't".
_JOINED_AFTER = re.compile(
    rf"(?:'(?:s|m|re|ve|ll|em)|(?<!^ca)(?<!^wo)n't|(?<!n)'t)$|({_PRONOUN})'d$|^(on|in|upon|can)'t$"
)


class ConcordanceLine(NamedTuple):
    """One line of a concordance. ``start`` and ``end`` are the offsets of its ``words``."""

    place: str
    before: str
    words: str
    after: str
    start: int
    end: int


def _spellings(word: str, opens_phrase: bool, closes_phrase: bool) -> set[str]:
    """What a word with an apostrophe answers to. Only a phrase's ends may have more joined on."""
    forms = {word, _JOINED_BEFORE.sub("", word) if opens_phrase else word}
    if closes_phrase:
        forms |= {_JOINED_AFTER.sub(r"\1\2", form) for form in forms}
    for form in [form for form in forms if not _JOINED_AFTER.search(form)]:
        # "o'er" and "e'en" have lost a "v"; "lov'd" and "heav'n" an "e".
        forms.add(re.sub(r"(?<=[oe])'(?=e[rn])", "v", form).replace("'", "e"))
    return forms


def find_phrase(text: Text, phrase: str) -> list[Span]:
    """Where a word or phrase stands, whatever its case and punctuation. "lov*" is any ending.

    It takes in possessives and elisions.

    >>> find_phrase(Text("Love, loved. Glove!", "prose"), "lov*")
    [(0, 4), (6, 11)]
    >>> find_phrase(Text("Heaven's gate, in heav'n", "prose"), "heaven")
    [(0, 8), (18, 24)]
    """
    if not isinstance(phrase, str) or not (typed := _QUERY_WORD.findall(phrase)):
        raise WorkbenchError(
            f'Give a word or a phrase to look up, as in "the sea", not {phrase!r}.'
        )
    index = word_index(text)
    found = list(range(len(index.words) - len(typed) + 1))
    for position, (word, has_wildcard) in enumerate(typed):
        sought, fits = words_in(word)[0], str.startswith if has_wildcard else str.__eq__
        ends = position == 0, position == len(typed) - 1
        matching = {
            spelt
            for spelt in index.tokens.lowered
            for form in (_spellings(spelt, *ends) if "'" in spelt else [spelt])
            if fits(form, sought)
        }
        found = [at for at in found if index.words[at + position] in matching]
    whole = (at for at in found if index.work[at] == index.work[at + len(typed) - 1])
    return [index.offsets((at, at + len(typed))) for at in whole]


def repeated_stretches(repetition: Repetition) -> list[Span]:
    """For each member, the offsets from its first repeated word to its last."""
    by_member = (starting_within(repetition.marks, span) for span in repetition.spans)
    return [(marks[0][0], marks[-1][1]) for marks in by_member]


def concordance_lines(
    text: Text, spans: Iterable[Span], reach: int = REACH
) -> list[ConcordanceLine]:
    """A line for each span, with up to ``reach`` characters of its work on either side."""
    index, string, lines = word_index(text), text.string, []
    for start, end in spans:
        work_start, work_end = text.works[index.work[index.word_range((start, end))[0]]]
        first, last = max(work_start, start - reach), min(work_end, end + reach)
        before, after = string[first:start], string[end:last]
        before = re.sub(r"^\S*", "…", before) if first > work_start else before
        after = re.sub(r"\S*\Z", "…", after, count=1) if last < work_end else after
        # The placeholder keeps the space or the line end that touches the words.
        sides = one_line(f"{before}|")[:-1], one_line(f"|{after}")[1:]
        words = one_line(string[start:end])
        lines.append(ConcordanceLine(text.place(start), sides[0], words, sides[1], start, end))
    return lines
