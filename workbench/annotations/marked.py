"""A reading from a copy of the text with <VS> at each switch."""

import re
from bisect import bisect_left
from itertools import zip_longest

from workbench.annotations.reading import Turn, place_of
from workbench.errors import WorkbenchError
from workbench.text.model import Text
from workbench.text.words import WORD_PATTERN, words_in

MARKER = re.compile(r"(?:<|&lt;)\s*(/?)\s*VS\b(?:[\s:=]+([^<>\n]{0,80}?))?\s*/?\s*(?:>|&gt;)", re.I)
_ALONE = re.compile(rf"^([^\S\n]*(?:{MARKER.pattern}))[^\S\n]*\n(\s*)", re.I | re.M)
_ATTRIBUTE = re.compile(r"^\w+\s*=\s*")
_ANCHOR = 3


def without_markers(string: str) -> tuple[str, list[tuple[int, str]]]:
    """The string as it was before marking, and each marker's offset in it and voice."""
    # A marker on a line of its own must not leave a blank line, which would part a stanza.
    string = _ALONE.sub(lambda alone: alone[4] + alone[1].strip(), string)
    pieces, markers, length, start = [], [], 0, 0
    for marker in MARKER.finditer(string):
        pieces.append(string[start : marker.start()])
        length, start = length + len(pieces[-1]), marker.end()
        before, after = pieces[-1][-1:], string[start : start + 1]
        if after == " " and before in ("", " ", "\n"):
            start += 1
        elif before.isalnum() and after.isalnum():
            pieces.append(" ")
            length += 1
        if not marker[1]:
            markers.append((length, _ATTRIBUTE.sub("", marker[2] or "").strip("\"'“”‘’ ")))
    return "".join([*pieces, string[start:]]), markers


def require_same_words(copy: Text, text: Text, name: str) -> None:
    """Refuse a marked copy whose words are not the text's."""
    pairs = enumerate(zip_longest(words_in(text.string), words_in(copy.string)))
    for index, (ours, theirs) in pairs:
        if ours != theirs:
            starts = [word.start() for word in WORD_PATTERN.finditer(text.string)]
            where = f"{text.line_noun} {text.cite(starts[min(index, len(starts) - 1)])}"
            raise WorkbenchError(
                f"{name} differs from {text.title!r} at {where}: it has {theirs or 'ended'!r} "
                f"where the text has {ours or 'ended'!r}."
            )


def _aligned(words: list[str], typed: list[str]) -> list[int]:
    """Each word's place among those typed, which also hold headings and line numbers."""
    places: list[int] = []
    at = 0
    for index, word in enumerate(words):
        if typed[at : at + 1] != [word]:
            ahead = words[index : index + _ANCHOR]
            rest = range(at, len(typed))
            near = (i for i in rest if typed[i : i + len(ahead)] == ahead)
            found = next(near, None)
            if found is None or (index and found > at + 200):
                found = next((i for i in rest[:200] if typed[i] == word), at - 1)
            at = found
            # A heading may have lent its words to those before.
            back = 1
            while back <= min(index, at) and typed[at - back] == words[index - back]:
                places[index - back], back = at - back, back + 1
        places.append(at)
        at += 1
    return places


def turns_at_markers(string: str, markers: list[tuple[int, str]], text: Text) -> list[Turn]:
    """A turn at the first word of the text that follows each marker."""
    typed_starts = [word.start() for word in WORD_PATTERN.finditer(string)]
    starts = [word.start() for word in WORD_PATTERN.finditer(text.string)]
    places = _aligned(words_in(text.string), words_in(string))
    following = [(bisect_left(places, bisect_left(typed_starts, at)), name) for at, name in markers]
    return [Turn(place_of(text, starts[i]), name) for i, name in following if i < len(starts)]
