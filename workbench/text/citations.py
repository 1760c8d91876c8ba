"""Cite lines and quote words as a scholar does."""

import re
from collections.abc import Iterable, Iterator
from numbers import Integral

from workbench.errors import WorkbenchError
from workbench.text.model import Span, Text
from workbench.text.tokens import Tokens

Lines = int | str | Iterable[int | str]
_TO = re.compile(r"\s*(?:[-‐–—]+|\bto\b)\s*")


def citations(lines: Lines) -> Iterator[str]:
    """Each line or run of lines in a number, a string such as "8-18, 30", or a list of those."""
    if isinstance(lines, int) and lines < 0:
        raise WorkbenchError('Put a run of lines in quotation marks, as in "8-18".')
    if isinstance(lines, str | Integral):
        yield from (part for part in re.split("[,;]", str(lines)) if part.strip())
    elif isinstance(lines, Iterable):
        for item in lines:
            yield from citations(item)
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


def first_tokens(tokens: Tokens, lines: Lines) -> list[int]:
    """The first token of each of some lines, in order. The text's first begins nothing new."""
    spans = map(tokens.text.span_of_line, citations(lines))
    return sorted({tokens.within(span)[0] for span in spans} - {0})


def shortened(string: str, limit: int) -> str:
    """A string cut at a word, with an ellipsis if anything was lost."""
    if len(string) <= limit:
        return string
    return (string[:limit].rpartition(" ")[0] or string[: limit - 1]) + "…"


def one_line(passage: str) -> str:
    """A passage as it is quoted in running text, with a slash for each line end."""
    return " / ".join(" ".join(line.split()) for line in passage.split("\n") if line.strip())


def excerpt(text: Text, offset: int, limit: int = 36) -> str:
    """The words from an offset on."""
    return shortened(one_line(text.string[offset : offset + 4 * limit]), limit)
