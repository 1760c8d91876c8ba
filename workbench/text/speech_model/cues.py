"""A work cut wherever a speech could begin or end, and what the network is told of each piece."""

from collections.abc import Container, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from workbench.arrays import Flags, Floats, Integers
from workbench.text.model import Span
from workbench.text.saying import SAYING
from workbench.text.tags import modern_form, word_tag
from workbench.text.token_lists import PAUSES, TokenLists
from workbench.text.words import word_set

_BARE_TAGS = word_set("said says cried asked answered replied quoth saith")
_TAG_SUBJECTS = word_set("he she i they we")
_LEADING = word_set("said saith spake answered")
_OF_TALK = word_set("i we me thou you ye hath have thus")
_SHORT_TITLES = word_set("mr mrs dr st mme mlle")
# A share of fewer tags than this says little about a work.
_FEW_TAGS = 5
_AS_TODAY = {"quoth": "said", "quod": "said", "sayd": "said", "spake": "spoke", "saith": "says"}


class NetworkInputs(NamedTuple):
    """What the network reads. ``words``, ``kinds`` and ``clause`` have a number for each token.

    The rest have a row for each clause. The three last number the groups that it belongs to.
    """

    words: Integers
    kinds: Integers
    clause: Integers
    first: Integers
    last: Integers
    cues: Floats
    paragraph: Integers
    stretch: Integers
    work: Integers


@lru_cache(maxsize=60_000)
def word_and_kind(form: str) -> tuple[str, str]:
    """A token as the network knows it. If the word is rare, it knows the kind alone.

    >>> word_and_kind("Quoth"), word_and_kind("Nora"), word_and_kind("walked")
    (('said', 'Saying VBD'), ('nora', 'Name'), ('walked', 'VBD'))
    """
    word = modern_form(form.lower())
    word = _AS_TODAY.get(word, word)
    tag = word_tag(form if word == form.lower() else word)
    if word in SAYING:
        return word, f"{'Saying' if form[0].isupper() else 'saying'} {tag}"
    if form[0].isupper():
        return word, "Name" if tag.startswith("NNP") else f"Capital {tag[:2]}"
    return word, tag


class Clauses:
    """The clauses of a work. ``dashes`` are the tokens of any dashes that open its speeches.

    Quotation marks, italics and verse references are passed over: ``kept`` has the other
    tokens. ``firsts`` and ``lasts`` count among those, and ``starts`` and ``ends`` among all.
    """

    def __init__(self, words: TokenLists, dashes: Sequence[int] = ()) -> None:
        self.tokens = tokens = words.tokens
        is_read = [form in PAUSES or form in "()" or form[0].isalpha() for form in tokens.lowered]
        is_kept = np.array(is_read, dtype=bool)[tokens.ids] & ~words.is_reference
        self.kept: Integers = np.flatnonzero(is_kept)
        self._ids, is_word = tokens.ids[self.kept], tokens.is_word[self.kept]
        paragraph = words.paragraph_starts.searchsorted(self.kept, side="right")
        opens_line = np.diff(tokens.starts_line.cumsum()[self.kept], prepend=-1) > 0
        is_dash = np.isin(self.kept, dashes)

        follows_pause = np.roll(self.among(PAUSES | {")"}), 1) & (is_word | self.among({"("}))
        follows_pause &= ~(np.roll(self.among(_SHORT_TITLES), 2) & np.roll(self.among({"."}), 1))
        # Some writers put no comma around "he said".
        is_verb, is_subject = self.among(_BARE_TAGS), self.among(_TAG_SUBJECTS)
        is_inverted = is_verb & np.roll(is_subject, -1) & ~np.roll(is_subject, 1)
        opens_tag = (is_subject & np.roll(is_verb, -1)) | is_inverted | self.among({"quoth"})
        is_capital = np.array([form[0].isupper() for form in tokens.types], dtype=bool)[self._ids]
        closes_tag = np.roll(is_verb, 1) & np.roll(is_subject, 2) & is_capital & ~self.among({"i"})
        is_first = (
            opens_line | is_dash | ((follows_pause | opens_tag | closes_tag) & ~np.roll(is_dash, 1))
        )

        self.firsts: Integers = np.flatnonzero(is_first)
        self.lasts: Integers = np.flatnonzero(np.roll(is_first, -1))
        self.starts, self.ends = self.kept[self.firsts], self.kept[self.lasts] + 1
        self.paragraph: Integers = np.unique(paragraph[self.firsts], return_inverse=True)[1]
        self.has_dash: Flags = is_dash[self.firsts]
        self._opens_line, self._has_capital = opens_line[self.firsts], is_capital[self.firsts]

    def __len__(self) -> int:
        return len(self.firsts)

    def among(self, words: Container[str]) -> Flags:
        """For each token that is kept, whether it is one of some words in lower case."""
        found: Flags = np.array([form in words for form in self.tokens.lowered], dtype=bool)
        return found[self._ids]

    def span(self, first: int, end: int) -> Span:
        """The tokens of some clauses, with any marks that cling to the last."""
        tokens, stop = self.tokens, int(self.ends[end - 1])
        if stop - self.starts[first] > 1 and tokens.types[tokens.ids[stop - 1]] == "(":
            return int(self.starts[first]), stop - 1
        limit = self.starts[end] if end < len(self) else len(tokens)
        while stop < limit and tokens.starts[stop] == tokens.ends[stop - 1]:
            stop += 1
        return int(self.starts[first]), stop

    @property
    def follows_dash(self) -> Flags:
        """For each clause, whether a dash opens it, or an earlier one in its paragraph."""
        latest = np.maximum.accumulate(np.where(self.has_dash, self.paragraph, -1))
        follows: Flags = latest == self.paragraph
        return follows

    @property
    def is_leading_tag(self) -> Flags:
        """For each clause, whether it is like "and he said," with a capital to follow."""
        has_verb, is_talk = (
            np.logical_or.reduceat(self.among(words), self.firsts) for words in (_LEADING, _OF_TALK)
        )
        is_before_capital = self.among({","})[self.lasts] & np.roll(self._has_capital, -1)
        is_tag: Flags = has_verb & ~is_talk & is_before_capital
        return is_tag

    def cues(self) -> dict[str, Floats]:
        """Each cue by name, for each clause."""
        opens = np.diff(self.paragraph, prepend=-1) > 0
        is_verse = np.full(len(self), self.tokens.text.form == "verse")
        said, says = self.among({"said"}), self.among({"says"})
        is_i = self.among({"i"})
        by_i = (said | says) & (np.roll(is_i, 1) | np.roll(is_i, -1))
        # In the Bible a tag comes before its speech, and in a novel it often ends the sentence.
        is_stop = self.among({"."})
        is_last = (said | says) & (np.roll(is_stop, -1) | np.roll(is_stop, -2))
        tags = said.sum() + says.sum() + _FEW_TAGS
        cues = {
            "verse": is_verse,
            "opens paragraph": opens,
            "ends paragraph": np.roll(opens, -1),
            "opens line": self._opens_line & is_verse,
            "ends line": np.roll(self._opens_line, -1) & is_verse,
            "length": np.log1p(self.lasts - self.firsts) / 2,
            "paragraph's length": np.log(np.bincount(self.paragraph))[self.paragraph] / 2,
            "dash": self.has_dash,
            "follows a dash": self.follows_dash,
            "work's tags with I": np.full(len(self), 4 * by_i.sum() / tags),
            "work's tags in the present": np.full(len(self), 2 * says.sum() / tags),
            "work's tags at a stop": np.full(len(self), 3 * is_last.sum() / tags),
            "work's other tags": np.full(len(self), 1 - (is_last.sum() + _FEW_TAGS) / tags),
        }
        return {name: values.astype(np.float32) for name, values in cues.items()}

    def numbered(self, words: Mapping[str, int], kinds: Mapping[str, int]) -> Integers:
        """Two rows: the number of each kept token's word and of its kind, or 0 if unknown."""
        read = map(word_and_kind, self.tokens.types)
        numbers = np.array([(words.get(word, 0), kinds.get(kind, 0)) for word, kind in read])
        return numbers[self._ids].T
