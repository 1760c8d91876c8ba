"""The words of a text in one numbered sequence, with what the figures need to know of each."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from math import log10

import numpy as np
from numpy.typing import NDArray

from workbench.arrays import Integers, numbered
from workbench.features.familiarity import web_count
from workbench.text.marked_voices import edition_segments
from workbench.text.model import Span, Text
from workbench.text.saying import SAYING
from workbench.text.sentences import clauses, sentences
from workbench.text.speeches import find_speeches
from workbench.text.tagger import tag_tokens
from workbench.text.tags import without_clitic
from workbench.text.tokens import tokenize
from workbench.text.words import word_set

FUNCTION_WORDS = word_set(
    """a an the and but or nor so yet for of to in on at by with from into upon as than that this
    these those it its is are was were be been am has have had do does did will would shall should
    may might can could must not no if then there when which who whom what i me my he him his she
    her we us our you your they them their thou thee thy ye up out"""
)
_LOG_COUNT_OF_THE, _LOWEST_LOG_COUNT = 10.4, 5.0
_NO_UNIT = -2
# In words: how far a tag's verb may be from its speech, and the longest tag of an unmarked speech.
_TAG_REACH, _LONGEST_BARE_TAG = 6, 4


@lru_cache(maxsize=60_000)
def rarity(word: str) -> float:
    """How many powers of ten rarer than "the" a word is on the web, from 0 to 5.4."""
    count = web_count(without_clitic(word))
    return _LOG_COUNT_OF_THE - max(log10(count + 1), _LOWEST_LOG_COUNT)


def true_runs(flags: NDArray[np.bool_]) -> Integers:
    """A row for each run of true values: its start, and its exclusive end.

    >>> true_runs(np.array([True, True, False, True])).tolist()
    [[0, 2], [3, 4]]
    """
    return np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2)


def changes(numbers: Sequence[int]) -> Integers:
    """The first position, and each at which the number differs from the one before.

    >>> changes([4, 4, 5, 7, 7]).tolist()
    [0, 2, 3]
    """
    return np.flatnonzero(np.diff(numbers, prepend=np.nan))


def starting_within(spans: Sequence[Span], outer: Span) -> Sequence[Span]:
    """Those of some sorted spans that start within another."""
    return spans[bisect_left(spans, (outer[0], 0)) : bisect_left(spans, (outer[1], 0))]


class WordIndex:
    """Lists with an entry for each word of a text, punctuation left out.

    ``words`` are in lower case, and equal words have equal ``word_ids``. ``type_ids`` index the
    types of ``tokens``. ``clause``, ``sentence`` and their like give the number of the unit that
    holds each word. A "word range" is a start and an exclusive end among these positions.

    >>> index = WordIndex(Text("Rain fell. We ran.", "prose"))
    >>> index.words, index.sentence[:4], index.offsets((2, 4))
    (['rain', 'fell', 'we', 'ran'], [0, 0, 1, 1], (11, 17))
    """

    def __init__(self, text: Text) -> None:
        self.text, self.tokens = text, tokenize(text)
        is_word, lowered = self.tokens.is_word, self.tokens.lowered
        self.type_ids = self.tokens.ids[is_word]
        self.word_ids = numbered(lowered)[self.type_ids]
        self._starts = self.tokens.starts[is_word]
        self.starts: list[int] = self._starts.tolist()
        self.ends: list[int] = self.tokens.ends[is_word].tolist()
        self.words: list[str] = np.array(lowered, dtype=object)[self.type_ids].tolist()

    def _unit_numbers(self, starts: Iterable[int]) -> list[int]:
        """One more entry closes the list, so that ``[-1]`` and ``[len(words)]`` are in no unit."""
        numbers = np.searchsorted(list(starts), self._starts, side="right") - 1
        return [*numbers.tolist(), _NO_UNIT]

    @cached_property
    def tag_array(self) -> NDArray[np.str_]:
        return tag_tokens(self.tokens)[self.tokens.is_word]

    @cached_property
    def tags(self) -> list[str]:
        """Each word's likeliest part of speech."""
        tags: list[str] = self.tag_array.tolist()
        return tags

    @cached_property
    def clause(self) -> list[int]:
        return self._unit_numbers(start for start, _ in chain.from_iterable(clauses(self.text)))

    @cached_property
    def sentence(self) -> list[int]:
        return self._unit_numbers(start for start, _ in chain.from_iterable(sentences(self.text)))

    @cached_property
    def line(self) -> list[int]:
        return self._unit_numbers(start for start, _ in self.text.lines)

    @cached_property
    def paragraph(self) -> list[int]:
        return self._unit_numbers(start for start, _ in self.text.paragraphs)

    @cached_property
    def work(self) -> list[int]:
        return self._unit_numbers(start for start, _ in self.text.works)

    @cached_property
    def speech(self) -> list[int]:
        """The number, from 1, of the speech that holds each word, or 0 outside any."""
        numbers = [0] * len(self.words)
        for number, speech in enumerate(find_speeches(self.text), start=1):
            first, last = self.word_range(speech.span)
            numbers[first:last] = [number] * (last - first)
        return numbers

    def crosses_speech_edge(self, first: int, last: int) -> bool:
        """Whether a speech begins or ends between two words."""
        return len(set(self.speech[first : last + 1])) > 1

    @cached_property
    def turn(self) -> list[int]:
        """The number of the turn of talk that holds each word.

        A turn begins where the edition changes speaker, where one speech directly follows another,
        and where a speech begins or ends at a break between paragraphs of prose. So a speech that
        resumes after its tag is the same turn.
        """
        first_words = {self.word_range(each.span)[0] for each in edition_segments(self.text)}
        speech, paragraph, is_prose = self.speech, self.paragraph, self.text.form == "prose"
        for at in changes(speech)[1:].tolist():
            if (speech[at - 1] and speech[at]) or (is_prose and paragraph[at - 1] != paragraph[at]):
                first_words.add(at)
        return self._unit_numbers(self.starts[at] for at in sorted(first_words - {len(speech)}))

    def _is_tag_verb(self, word: int) -> bool:
        """Whether a verb of saying stands beside a speech, or in an aside such as ", he said,"."""
        first, last = self.widen_to_units(self.paragraph, word, word, _TAG_REACH)
        if not self.speech[word] and any(self.speech[first:last]):
            return True
        first, last = self.widen_to_units(self.clause, word, word, _LONGEST_BARE_TAG)
        follows_a_clause = self.sentence[first - 1] == self.sentence[first]
        is_short = 1 < last - first <= _LONGEST_BARE_TAG
        return follows_a_clause and is_short and self.tags[word] != "VBG"

    def has_speech_tag(self, words: Iterable[int]) -> bool:
        """Whether the word at one of some positions is the verb of a tag, as in "said Mary"."""
        return any(self.words[at] in SAYING and self._is_tag_verb(at) for at in words)

    @cached_property
    def _numerals(self) -> list[int]:
        is_numeral = np.array([form[0].isdigit() for form in self.tokens.types])[self.type_ids]
        positions: list[int] = np.flatnonzero(is_numeral).tolist()
        return positions

    def numerals_near(self, word: int) -> int:
        """How many numbers in digits stand within 60 words of a word, in its work."""
        first, last = self.widen_to_units(self.work, word, word, reach=60)
        return bisect_left(self._numerals, last) - bisect_left(self._numerals, first)

    def word_range(self, offsets: Span) -> Span:
        """The range of the words that start between two offsets."""
        return bisect_left(self.starts, offsets[0]), bisect_left(self.starts, offsets[1])

    def words_within(self, offsets: Span) -> list[str]:
        """The words that start between two offsets."""
        return self.words[slice(*self.word_range(offsets))]

    def offsets(self, word_range: Span) -> Span:
        """Where a range of words starts and ends in the text."""
        return self.starts[word_range[0]], self.ends[word_range[1] - 1]

    def punctuation_before(self, word: int) -> str:
        """The spaces and marks between a word and the one before."""
        string = self.text.string
        end = self.starts[word] if word < len(self.words) else len(string)
        return string[self.ends[word - 1] if word else 0 : end]

    def is_followed_by(self, marks: Collection[str]) -> NDArray[np.bool_]:
        """For each word, whether the next token is one of some marks."""
        is_mark = np.array([form in marks for form in self.tokens.types])[self.tokens.ids]
        return np.append(is_mark[1:], False)[self.tokens.is_word]

    @cached_property
    def pause_before(self) -> list[bool]:
        """Whether each word opens a clause or a line, or follows "!" or "?"; then one True."""
        is_pause = np.append(False, self.is_followed_by(("!", "?")))
        is_pause[changes(self.clause)] = is_pause[changes(self.line)] = True
        pauses: list[bool] = is_pause.tolist()
        return pauses

    @cached_property
    def passage(self) -> Integers:
        """The unit that a close figure may not leave: the work in verse, the paragraph in prose."""
        return np.array(self.work if self.text.form == "verse" else self.paragraph)[:-1]

    def widen_to_units(self, units: list[int], first: int, last: int, reach: int) -> Span:
        """The range of words from the start of ``first``'s unit to the end of ``last``'s.

        It takes at most ``reach`` more words on each side.
        """
        floor, ceiling = max(0, first - reach), min(len(self.words), last + reach + 1)
        start = bisect_left(units, units[first], floor, first)
        return start, bisect_right(units, units[last], last, ceiling)

    def grouped_by_root(self, roots: Integers, ignored: Collection[str]) -> Integers:
        """The positions of the words, sorted by root, without numerals and ``ignored`` words."""
        is_kept = np.array([w not in ignored and w[0].isalpha() for w in self.tokens.lowered])
        positions = np.flatnonzero(is_kept[self.type_ids])
        return positions[np.argsort(roots[positions], kind="stable")]


@lru_cache(maxsize=2)
def word_index(text: Text) -> WordIndex:
    """The index of a text's words, cached."""
    return WordIndex(text)
