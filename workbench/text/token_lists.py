"""A text's tokens as plain lists, for the rules that look at a token's neighbours."""

import re
from bisect import bisect
from functools import cached_property, lru_cache

import numpy as np

from workbench.arrays import Flags
from workbench.text.model import Span
from workbench.text.saying import SAYING
from workbench.text.tokens import Tokens
from workbench.text.words import word_set

STOPS = word_set(". ! ?")
PAUSES = STOPS | word_set(", ; : — ...")
_SHORT_TITLES = word_set("Mr Mrs Dr St Mme Mlle")
# Blanks after the last token, so that a rule may look ahead, or behind the first, without a check.
_PADDING = [" "] * 8
_REFERENCE = re.compile(
    r"^ *(?:(?:[1-3I]{1,3} ?)?[A-Z]\w+\.?(?: of [A-Z]\w+)? )?\d+:\d+:?(?=\s+[^a-z\s])", re.MULTILINE
)


def _spelt_out(word: str) -> str:
    """A verb of saying without its elision: "answered" for "answer'd"."""
    in_full = word[:-2] + "ed"
    return in_full if in_full in SAYING else word


class TokenLists:
    """``forms`` has each token with its case, and ``lower`` has each in lower case."""

    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens
        ids, lowered = tokens.ids.tolist(), [_spelt_out(word) for word in tokens.lowered]
        self.forms: list[str] = [tokens.types[at] for at in ids] + _PADDING
        self.lower = [lowered[at] for at in ids] + _PADDING
        firsts = np.searchsorted(tokens.starts, [start for start, _ in tokens.text.paragraphs])
        self.paragraph_starts = np.append(firsts, len(tokens))
        self._edges: list[int] = self.paragraph_starts.tolist()

    @cached_property
    def is_reference(self) -> Flags:
        """For each token, whether it is part of one such as "Ruth 4:17:" at the head of a line."""
        found = np.zeros(len(self.tokens), dtype=bool)
        for match in _REFERENCE.finditer(self.tokens.text.string):
            found[slice(*self.tokens.starts.searchsorted(match.span()))] = True
        return found

    def paragraph_of(self, token: int) -> Span:
        """The tokens of the paragraph or stanza that holds a token."""
        at = bisect(self._edges, token)
        return self._edges[at - 1], self._edges[at]

    def ends_sentence(self, token: int) -> bool:
        """Whether a token is a stop, and not the point of "Mr." or of an initial."""
        before = self.forms[token - 1]
        is_initial = len(before) == 1 and before.isupper() and before != "I"
        is_point = self.lower[token] == "." and (is_initial or before in _SHORT_TITLES)
        return self.lower[token] in STOPS and not is_point

    def opening_of(self, start: int) -> str:
        """The first token of a speech, past any mark that opens it."""
        return self.forms[start + (not self.forms[start][0].isalnum())]

    def has_verb_of_saying(self, start: int, end: int) -> bool:
        """Whether one stands among some tokens."""
        return not SAYING.isdisjoint(self.lower[start:end])


@lru_cache(maxsize=2)
def token_lists(tokens: Tokens) -> TokenLists:
    """The lists of a text, remembered."""
    return TokenLists(tokens)
