"""The text on which a stored file was made, and how its places come over to today's."""

import hashlib
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from workbench.annotations.anchors import Anchor, AnchorFinder, anchor_at, shared_wording
from workbench.text.model import Text
from workbench.text.tokens import tokenize
from workbench.text.words import words_in

_NEAR_CHARACTERS = 12


def digest_of(string: str) -> str:
    """What a stored file knows its text by."""
    return hashlib.sha256(string.encode(errors="replace")).hexdigest()


class TextAlignment:
    """Finds the places of the text on which a file was ``made_on`` in the text as it is now.

    A file of version 1 holds no words. Its text is had by reading today's source in each way that
    it may then have been read; if none gives it, only offsets and line numbers are left.
    """

    def __init__(self, made_on: Mapping[str, Any], text: Text) -> None:
        self.text, self.old = text, made_on.get("string", "")
        self._is_reread = text.origin is not None and made_on.get("source") == text.origin.digest
        self._growth = len(text.string) - made_on.get("characters", 0)
        self.slack = abs(self._growth) + _NEAR_CHARACTERS
        self._has_our_title, self._drift = made_on["title"] == text.title, 0
        is_near_in_length = -2 * len(text.string) < self._growth < len(text.string) / 2
        if not self.old and text.origin and (is_near_in_length or self._has_our_title):
            found = (s for s in text.origin.earlier_strings() if digest_of(s) == made_on["sha256"])
            self.old = next(found, "")
            self._is_reread = bool(self.old)

    @cached_property
    def _finder(self) -> AnchorFinder:
        return AnchorFinder(self.text.string, self.old)

    def is_of_one_work(self, or_a_part: bool) -> bool:
        """Whether the two are versions of one work or, if that will do, one holds the other."""
        if self._is_reread or not self.old:
            is_about_as_long = abs(self._growth) <= len(self.text.string) / 5
            return self._is_reread or (self._has_our_title and is_about_as_long)
        return shared_wording(self.old, self.text.string)[or_a_part] >= (0.3 if or_a_part else 0.5)

    def anchor(self, offset: int) -> Anchor:
        """The old text's words at an offset, which are blank if that text is not to be had."""
        return anchor_at(self.old, offset)

    def offset_of(self, offset: int, line: int | None = None, roughly: bool = False) -> int | None:
        """Where the passage at an old offset, on an old line, now opens, or ``roughly`` so."""
        if not self.old:
            return self._by_numbers(offset, line)
        if self._is_reread:
            return self._in_the_same_source(offset)
        return self._finder.find(self.anchor(offset), offset, roughly=roughly)

    def _in_the_same_source(self, offset: int) -> int | None:
        """No word has been altered, so nothing is found by similarity: some have moved or gone."""
        string, after = self.text.string, self._finder.following(offset)
        own = words_in(self.old[offset : offset + 100])[:3]
        if after is not None and words_in(string[after : after + 100])[:3] == own:
            return after
        if len(own) == 3 and (moved := self._finder.only_place(own)) is not None:
            return moved
        # What we now set aside, such as a speaker's label, leaves its place to the next word.
        is_same_word = after is not None and words_in(string[after : after + 100])[:1] == own[:1]
        return after if is_same_word or self._growth < 0 else None

    def _by_numbers(self, offset: int, line: int | None) -> int | None:
        """A place on which two signs agree: an offset, shifted or not, and a line."""
        text, tokens = self.text, tokenize(self.text)
        shifted = [offset + drift for drift in dict.fromkeys([self._drift, self._growth])]
        words = [
            at
            for at in shifted
            if at in tokens.starts and text.line_at(at) == (line or text.line_at(at))
        ]
        heads = [at for at in shifted if text.lines[text.line_at(at) - 1][0] == at]
        own = [start for start, _ in text.lines[line - 1 : line]] if line else []
        near = [start for start in own if abs(start - shifted[0]) <= _NEAR_CHARACTERS]
        found = [at for at in words if at in heads] or heads or (words if len(words) == 1 else near)
        if not found:
            return None
        self._drift = found[0] - offset
        return found[0]
