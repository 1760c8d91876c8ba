"""Lines as a scholar cites them, turned into tokens."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from numbers import Integral
from typing import TYPE_CHECKING

import numpy as np

from workbench.errors import WorkbenchError
from workbench.text.model import Span, Text
from workbench.text.tokens import Tokens, tokenize
from workbench.voices.guidance import Guidance, Named

if TYPE_CHECKING:
    from workbench.annotations.reading import Reading

_NAMED_TOKENS = 10
Lines = int | str | Iterable[int | str]
_TO = re.compile(r"\s*(?:[-‐–—]+|\bto\b)\s*")


def _citations(lines: Lines) -> Iterator[str]:
    if isinstance(lines, int) and lines < 0:
        raise WorkbenchError('Put a run of lines in quotation marks, as in "8-18".')
    if isinstance(lines, str | Integral):
        yield from (part for part in re.split("[,;]", str(lines)) if part.strip())
    elif isinstance(lines, Iterable):
        for item in lines:
            yield from _citations(item)
    else:
        raise WorkbenchError(f'Cite lines by number, as in 19 or "8-18", not {lines!r}.')


def span_of_lines(text: Text, cited: str) -> Span:
    """The characters of a line or a run of lines, such as "8-18", or "111-18" for short.

    >>> span_of_lines(Text("Rain\\nfalls\\nhere", "verse"), "2–3")
    (5, 15)
    """
    first, *last = _TO.split(cited.strip(), maxsplit=1)
    if last and (first + last[0]).isdecimal() and len(first) > len(last[0]) > 0:
        in_full = first[: -len(last[0])] + last[0]
        last = [in_full] if in_full > first else last
    start, end = text.span_of_line(first)[0], text.span_of_line(last[0] if last else first)[1]
    if end <= start:
        raise WorkbenchError(f"{cited!r} runs backwards; write both numbers in full.")
    return start, end


def token_span(tokens: Tokens, span: Span) -> Span:
    """The tokens that start within some characters."""
    start, end = np.searchsorted(tokens.starts, span).tolist()
    return start, end


def guidance_of(
    tokens: Tokens, boundaries: Lines | Guidance, passages: Mapping[str, Lines]
) -> Guidance:
    """What the arguments of ``find_voices`` settle."""
    if not isinstance(passages, Mapping):
        raise WorkbenchError('Give passages as names with their lines: {"Marie": "8-18"}.')
    text, named = tokens.text, []
    for name, lines in passages.items():
        if not isinstance(name, str) or not name.strip():
            raise WorkbenchError('Each passage needs the name of its voice, as in "Marie:8-18".')
        if isinstance(lines, tuple) and all(isinstance(line, Integral) for line in lines):
            raise WorkbenchError(f'Write the lines of {name!r} as "8-18", or "8, 18" for two.')
        spans = (token_span(tokens, span_of_lines(text, cited)) for cited in _citations(lines))
        named += [Named(start, end, name.strip()) for start, end in spans]
    if not isinstance(boundaries, Guidance):
        starts = {token_span(tokens, text.span_of_line(line))[0] for line in _citations(boundaries)}
        boundaries = Guidance(tuple(sorted(starts - {0})), tuple(sorted(named)))
    boundaries.check(tokens)
    return boundaries


def guidance_from(reading: "Reading") -> Guidance:
    """A reading's boundaries. A name holds for its passage's first words; the rest is fitted."""
    cuts = [0, *reading.breaks, len(tokenize(reading.text))]
    passages = [
        Named(start, min(end, start + _NAMED_TOKENS), turn.voice)
        for turn, (start, end) in zip(reading.turns, pairwise(cuts), strict=True)
        if turn.voice and start < end
    ]
    return Guidance(tuple(reading.breaks), tuple(passages))
