"""Cite lines and quote words as a scholar does."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from numbers import Integral

from workbench.errors import WorkbenchError
from workbench.text.model import LINE_WORD, Span, Text
from workbench.text.parts import find_part
from workbench.text.tokens import Tokens

Lines = int | str | Iterable[int | str]
_TO = re.compile(r"\s*(?:[-‐–—]+|\bto\b)\s*")
_NAMED = re.compile(rf"(?s:.*?,\s*(?!Lines )|.*?){LINE_WORD}\s*(?=\d)")
_COMPLETE = re.compile(rf"(?s:(.*{LINE_WORD}\s*))\d+(?:{_TO.pattern}\d+)?\s*")
_IN_FIGURES = re.compile(r"\s*#?\d[\d\s.#‐–—-]*(?:to[\d\s.]+)?")
_PAGE = re.compile(r"(?<=\d), p\. [^\s,;]+")


def _each(cited: str) -> Iterator[str]:
    """The items of a list. A title may hold commas, and holds for the numbers after it."""
    pieces = re.split("(?<=[,;])", _PAGE.sub("", cited))
    last_named = max((i for i, piece in enumerate(pieces) if _NAMED.match(piece)), default=-1)
    begun = within = ""
    for index, piece in enumerate(pieces):
        item = (begun + piece).rstrip(",;")
        is_title = index < last_named and re.match(rf"\s*{LINE_WORD}", pieces[index + 1])
        is_number = not begun and _IN_FIGURES.fullmatch(item)
        # A poem may be called "Lines 1-20".
        is_called_lines = index < last_named and "Lines " in piece
        if (named := _COMPLETE.fullmatch(item)) and not is_called_lines:
            begun, within = "", named[1]
            yield item
        elif index < last_named and (not is_number or (is_title and not within)):
            begun += piece
        elif item.strip():
            begun = ""
            yield within + item.strip() if is_number and not re.search("[#.]", item) else item


def citations(lines: Lines) -> Iterator[str]:
    """Each line or run of lines in a number, a string such as "8-18, 30", or a list of those."""
    if isinstance(lines, int) and lines < 0:
        raise WorkbenchError('Put a run of lines in quotation marks, as in "8-18".')
    if isinstance(lines, str | Integral):
        yield from _each(str(lines))
    elif isinstance(lines, Iterable):
        for item in lines:
            yield from citations(item)
    else:
        raise WorkbenchError(f'Cite lines by number, as in 19 or "8-18", not {lines!r}.')


def span_of_lines(text: Text, cited: str) -> Span:
    """The characters of a line or a run of lines, such as "8-18", "111-18" or "1.3.51-60".

    >>> span_of_lines(Text("Rain\\nfalls\\nhere", "verse"), "2–3")
    (5, 15)
    """
    whole = _PAGE.sub("", cited).strip()
    within = named[0] if (named := _NAMED.match(whole)) else ""
    first, *rest = _TO.split(whole[len(within) :], maxsplit=1)
    last = rest[0] if rest else first
    if scene := re.fullmatch(r"(.+\.)(\d+)", first):
        within, first = within + scene[1], scene[2]
    if (first + last).isdecimal() and len(first) > len(last) > 0:
        in_full = first[: -len(last)] + last
        last = in_full if in_full > first else last
    start = text.span_of_line(within + first)[0]
    end = text.span_of_line(within + last if last.isdecimal() else last if rest else whole)[1]
    if end <= start:
        raise WorkbenchError(f"{cited!r} runs backwards; write both numbers in full.")
    return start, end


def _span_of_run(text: Text, cited: str) -> Span:
    """One part, or a run such as "4-9". In "Chapter 4 to 9", the word serves both ends."""
    with suppress(WorkbenchError):
        part = find_part(text.parts, cited)
        return part.start, part.end
    first, last, *_ = [*_TO.split(cited, maxsplit=1), cited]
    noun = first.rpartition(" ")[0]
    end = find_part(text.parts, f"{noun} {last}" if noun and " " not in last else last)
    try:
        start = find_part(text.parts, first)
    except WorkbenchError:
        if " " not in end.name or not first.isdecimal():
            raise
        start = find_part(text.parts, f"{end.name.rpartition(' ')[0]} {first}")
    if end.end <= start.start:
        raise WorkbenchError(f"{cited!r} runs backwards; write both numbers in full.")
    return start.start, end.end


def spans_of_parts(text: Text, parts: Lines) -> Iterator[Span]:
    """The characters of each part or run of parts in "4-9, 12", or of some "paragraphs 3-8"."""
    if isinstance(parts, Iterable) and not isinstance(parts, str):
        for item in parts:
            yield from spans_of_parts(text, item)
    elif isinstance(parts, str) and _NAMED.match(parts):
        lines = re.sub(rf"^\s*{LINE_WORD}\s*", "", parts)
        yield from (span_of_lines(text, cited) for cited in citations(lines))
    elif not text.parts:
        example = f'"{text.line_noun}s 4-9"'
        raise WorkbenchError(f"This text has no parts, so cite its {text.line_noun}s: {example}.")
    else:
        is_one = any(part.name.lower() == str(parts).strip().lower() for part in text.parts)
        runs = [str(parts).strip()] if is_one else re.split(r";|,(?=\s*\d)", str(parts))
        yield from (_span_of_run(text, run.strip()) for run in runs)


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
