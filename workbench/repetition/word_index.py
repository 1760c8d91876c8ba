"""A text as one run of words, for the figures that heed neither units nor blank lines."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import chain, pairwise
from math import log10

import numpy as np
from numpy.typing import NDArray

from workbench.arrays import numbered
from workbench.features.familiarity import web_count
from workbench.text.model import Span, Text
from workbench.text.quotations import quotations
from workbench.text.sentences import clauses, sentences
from workbench.text.tags import tag_tokens, without_clitic
from workbench.text.tokens import tokenize
from workbench.text.words import word_set

GRAMMAR_WORDS = word_set(
    """a an the and but or nor so yet for of to in on at by with from into upon as than that this
    these those it its is are was were be been am has have had do does did will would shall should
    may might can could must not no if then there when which who whom what i me my he him his she
    her we us our you your they them their thou thee thy ye up out"""
)
SAYING = word_set(
    """said says say asked cried replied answered exclaimed returned repeated added continued
    rejoined observed inquired whispered muttered remarked quoth"""
)
_COMMONEST_COUNT, _RAREST_COUNT = 10.4, 5.0
_QUOTE_AFTER_QUOTE = re.compile(r"""[”"’'»]\s+(?=[“"‘'«])""")
_OPENS_SPEECH, _CLOSES_SPEECH = tuple("“\"‘'«—―"), tuple("”\"’'»")


@lru_cache(maxsize=60_000)
def rarity(word: str) -> float:
    """Powers of ten between a word's count on the web and that of "the", up to a limit."""
    count = web_count(without_clitic(word))
    return _COMMONEST_COUNT - max(log10(count + 1), _RAREST_COUNT)


class WordIndex:
    """Each list has an entry for each word. ``sentence`` and its like number the word's unit."""

    def __init__(self, text: Text) -> None:
        self.text, self.tokens = text, tokenize(text)
        is_word = self.tokens.is_word
        self.types = self.tokens.ids[is_word]
        self.ids = numbered(self.tokens.lowered)[self.types]
        self._starts = self.tokens.starts[is_word]
        self.starts: list[int] = self._starts.tolist()
        self.ends: list[int] = self.tokens.ends[is_word].tolist()
        self.words: list[str] = np.array(self.tokens.lowered, dtype=object)[self.types].tolist()

    def _numbered(self, starts: Iterable[int]) -> list[int]:
        """One more entry closes the list, so that ``[-1]`` and ``[len(words)]`` are in no unit."""
        return [*(np.searchsorted(list(starts), self._starts, side="right") - 1).tolist(), -2]

    @cached_property
    def tag_array(self) -> NDArray[np.str_]:
        return tag_tokens(self.tokens)[self.tokens.is_word]

    @cached_property
    def tags(self) -> list[str]:
        """The likeliest part of speech."""
        tags: list[str] = self.tag_array.tolist()
        return tags

    @cached_property
    def clause(self) -> list[int]:
        return self._numbered(start for start, _ in chain.from_iterable(clauses(self.text)))

    @cached_property
    def sentence(self) -> list[int]:
        return self._numbered(start for start, _ in chain.from_iterable(sentences(self.text)))

    @cached_property
    def line(self) -> list[int]:
        return self._numbered(start for start, _ in self.text.lines)

    @cached_property
    def paragraph(self) -> list[int]:
        return self._numbered(start for start, _ in self.text.paragraphs)

    @cached_property
    def work(self) -> list[int]:
        return self._numbered(start for start, _ in self.text.works)

    @cached_property
    def turn(self) -> list[int]:
        """A new turn begins where the edition or the quotation marks show a change of speaker."""
        string = self.text.string
        starts = [mark.offset for mark in self.text.speakers]
        starts += [match.end() for match in _QUOTE_AFTER_QUOTE.finditer(string)]
        prose = self.text.paragraphs if self.text.form == "prose" else ()
        for (a, b), (c, _) in pairwise(span for span in prose if span[1] - span[0] > 1):
            left_open = sum(string.count(mark, a, b) for mark in '"“”') % 2
            if not left_open and (string[c] in _OPENS_SPEECH or string[b - 1] in _CLOSES_SPEECH):
                starts.append(c)
        return self._numbered(sorted(set(starts)))

    @cached_property
    def is_spoken(self) -> list[bool]:
        """Whether the word is within quotation marks."""
        spoken = np.zeros(len(self.tokens), dtype=bool)
        for quotation in quotations(self.tokens):
            spoken[quotation[0] : quotation[1]] = True
        found: list[bool] = spoken[self.tokens.is_word].tolist()
        return found

    @cached_property
    def _numbers(self) -> list[int]:
        is_number = np.array([form[0].isdigit() for form in self.tokens.types])[self.types]
        places: list[int] = np.flatnonzero(is_number).tolist()
        return places

    def numbers_near(self, word: int) -> int:
        """How many numbers in figures stand near a word, in its work."""
        first, last = self.around(self.work, word, word, reach=60)
        return bisect_left(self._numbers, last) - bisect_left(self._numbers, first)

    def within(self, characters: Span) -> Span:
        """The words that start within some characters."""
        return bisect_left(self.starts, characters[0]), bisect_left(self.starts, characters[1])

    def characters(self, words: Span) -> Span:
        """Some words as offsets."""
        return self.starts[words[0]], self.ends[words[1] - 1]

    def before(self, word: int) -> str:
        """The spaces and marks between a word and the one before."""
        string = self.text.string
        end = self.starts[word] if word < len(self.words) else len(string)
        return string[self.ends[word - 1] if word else 0 : end]

    @cached_property
    def pauses(self) -> list[bool]:
        """Whether a clause or a line begins at the word, or a cry ends before it; then True."""
        tokens = self.tokens
        is_cry = np.array([form in ("!", "?") for form in tokens.types])[tokens.ids]
        found = np.diff(self.clause, prepend=-3) != 0
        found |= np.diff(self.line, prepend=-3) != 0
        found[1:] |= np.append(is_cry[1:], False)[tokens.is_word]
        pauses: list[bool] = found.tolist()
        return pauses

    def around(self, units: list[int], first: int, last: int, reach: int = 25) -> Span:
        """The words of the units that hold two words, up to ``reach`` on each side."""
        floor, ceiling = max(0, first - reach), min(len(self.words), last + reach + 1)
        start = bisect_left(units, units[first], floor, first)
        return start, bisect_right(units, units[last], last, ceiling)


@lru_cache(maxsize=2)
def word_index(text: Text) -> WordIndex:
    """The words of a text, remembered."""
    return WordIndex(text)
