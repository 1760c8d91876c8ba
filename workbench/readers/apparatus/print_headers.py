"""The time, title, address and page number that a browser prints on each page."""

import re

from workbench.readers.draft import Draft, Line, quoted
from workbench.readers.structure.form import ends_sentence
from workbench.text.model import counted

_STAMP = r"\d{1,4}[/.-]\d{1,2}[/.-]\d{2,4},?\s+\d{1,2}:\d\d(?::\d\d)?(?:\s?[AaPp][Mm])?"
_PAGE = r"(?:Page )?\d{1,4}(?:/| of )\d{1,4}"
_ADDRESS = r"(?:(?:https?|file)://\S+|about:blank|[\w.-]+\.[a-z]{2,}/\S*)"
_HEADER = re.compile(rf"({_STAMP})(?:\s.*)?|.*\s({_STAMP})")
_FOOTER = re.compile(rf"{_ADDRESS}\s+{_PAGE}|{_PAGE}\s+{_ADDRESS}")
_PIECE = re.compile(rf"(?:.*\s)?{_ADDRESS}|{_PAGE}")
_LONGEST = 250


def strip_print_headers(draft: Draft) -> None:
    """Take them out, and close the gap where a page ended within a sentence."""
    lines = draft.lines
    written = [(i, line.text.strip()) for i, line in enumerate(lines) if line.text]
    short = {at: words for at, (_, words) in enumerate(written) if len(words) < _LONGEST}
    marked = {at: words for at, words in short.items() if ":" in words or "/" in words}
    stamps = {at: m[1] or m[2] for at, words in marked.items() if (m := _HEADER.fullmatch(words))}
    found = {at for at, words in marked.items() if _FOOTER.fullmatch(words)}
    # The entries of a log have many times, and the pages of a print have one.
    is_at_an_end = any(at < 2 or at >= len(written) - 2 for at in stamps)
    if len(set(stamps.values())) == 1 and (found or is_at_an_end):
        found |= stamps.keys()
    for at in sorted(found):
        beside = (near for near in (at - 2, at - 1, at + 1, at + 2) if near in short)
        found |= {near for near in beside if _PIECE.fullmatch(short[near])}
    if not found:
        return
    taken = {written[at][0] for at in found}
    kept: list[Line] = []
    is_cut = False
    for index, line in enumerate(lines):
        if index in taken:
            is_cut, line.text, line.is_heading = True, "", False
            continue
        if is_cut and line.text:
            blank = next((n for n, above in enumerate(reversed(kept)) if above.text), None)
            if blank and not ends_sentence(kept[-blank - 1]):
                del kept[-blank:]
            is_cut = False
        kept.append(line)
    draft.lines = kept
    draft.title = "" if draft.title in {short[at] for at in found} else draft.title
    count = counted(len(found), "line")
    draft.set_aside.append(f"a browser's print header ({count}: {quoted(short[min(found)])})")
