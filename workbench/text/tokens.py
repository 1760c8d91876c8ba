"""Words and punctuation marks, with their offsets."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from workbench.text.model import Span, Text
from workbench.text.words import WORD, normal_word

# In ''Tis, the first is a quotation mark and the second belongs to the word.
_TWO_APOSTROPHES = r"''(?![Tt](?:is|was|were|will|would)\b)"
_TOKEN = re.compile(rf"{WORD}|\.(?: {{0,2}}\.){{2,}}|[-‐‑‒–—―⸺⸻]+|{_TWO_APOSTROPHES}|``|\S")
_SAME_MARK = {
    **dict.fromkeys(["“", "”", "„", "«", "»", "''", "``"], '"'),
    **dict.fromkeys("‘’‚`´ʼ", "'"),
    "…": "...",
}


def normal_form(token: str) -> str:
    """One spelling for the many ways to type an apostrophe, a dash or an ellipsis."""
    if token[0].isalnum():
        return normal_word(token)
    if token[0] in "-‐‑‒–—―⸺⸻":
        return "—"
    if token[0] == "." and len(token) > 1:
        return "..."
    return _SAME_MARK.get(token, token)


class Tokens:
    """The tokens of a text. ``types[ids[i]]`` is token ``i`` in its normal form, case kept."""

    def __init__(self, text: Text) -> None:
        self.text = text
        spans = chain.from_iterable(match.span() for match in _TOKEN.finditer(text.string))
        offsets = np.fromiter(spans, dtype=np.int64)
        self.starts, self.ends = offsets[::2], offsets[1::2]

        typed = _TOKEN.findall(text.string)
        type_ids: dict[str, int] = {}
        id_of = {
            token: type_ids.setdefault(normal_form(token), len(type_ids))
            for token in dict.fromkeys(typed)
        }
        self.types = list(type_ids)
        self.ids = np.fromiter(map(id_of.__getitem__, typed), dtype=np.int32, count=len(typed))

    def __len__(self) -> int:
        return len(self.ids)

    def forms(self) -> list[str]:
        """Every token in its normal form."""
        return [self.types[index] for index in self.ids.tolist()]

    def within(self, characters: Span) -> Span:
        """The tokens that start within some characters."""
        start, end = np.searchsorted(self.starts, characters).tolist()
        return start, end

    def characters(self, tokens: Span) -> Span:
        """Some tokens as offsets."""
        return int(self.starts[tokens[0]]), int(self.ends[tokens[1] - 1])

    @cached_property
    def lowered(self) -> list[str]:
        """``types`` in lower case."""
        return [form.lower() for form in self.types]

    @cached_property
    def type_is_word(self) -> NDArray[np.bool_]:
        """For each type, whether it is a word rather than a mark."""
        return np.array([form[0].isalnum() for form in self.types], dtype=bool)

    @cached_property
    def is_word(self) -> NDArray[np.bool_]:
        """The same for each token."""
        return self.type_is_word[self.ids]

    @cached_property
    def starts_line(self) -> NDArray[np.bool_]:
        """For each token, whether it is the first of its line (in prose, its paragraph)."""
        first = np.zeros(len(self), dtype=bool)
        first[np.searchsorted(self.starts, [start for start, _ in self.text.lines])] = True
        return first


@lru_cache(maxsize=2)
def tokenize(text: Text) -> Tokens:
    """The tokens of a text, remembered so that a second look costs nothing."""
    return Tokens(text)


def work_tokens(tokens: Tokens) -> Iterator[tuple[int, Tokens]]:
    """The offset of each work of a text, and its tokens as those of a text of its own."""
    text = tokens.text
    for start, end in text.works:
        own = tokens if (start, end) == (0, len(text.string)) else Tokens(text.cut((start, end)))
        if len(own):
            yield start, own
