"""Plain text, as typed or as Project Gutenberg sets it."""

import re

from workbench.readers.apparatus.gutenberg import strip_gutenberg
from workbench.readers.apparatus.margins import strip_margin_numbers
from workbench.readers.draft import Draft, blocks, split_lines
from workbench.readers.options import ReadOptions
from workbench.readers.structure.headings import mark_headings
from workbench.text.model import counted

_ITALICS = re.compile(r"(?<![^\W_])(?<!_)_(?![\s_])([^_]+)_(?!_)")
_RULE = re.compile(r"\s*+(?:[*=~#_-]\s*+){3,}")


def _strip_italics(draft: Draft) -> None:
    """Take out the underscores around italics, which may run over several lines."""
    total = 0
    for block in blocks(draft.lines):
        marked = "\n".join(line.text for line in block)
        plain, found = _ITALICS.subn(r"\1", marked)
        if found:
            total += found
            block[0].is_italic = 2 * len(_ITALICS.sub("", marked).strip()) < len(plain.strip())
            for line, text in zip(block, plain.split("\n"), strict=True):
                line.text = text.rstrip()
    if total:
        draft.set_aside.append(f"the underscores around {counted(total, 'passage')} in italics")


def _strip_rules(draft: Draft) -> None:
    """Turn a row of asterisks or dashes into a plain break."""
    rules = [line for line in draft.lines if _RULE.fullmatch(line.text)]
    for line in rules:
        line.text = ""
    if rules:
        draft.set_aside.append(f"{counted(len(rules), 'row')} of asterisks or dashes")


def strip_printers_matter(draft: Draft, find_headings: bool, italics: bool = False) -> Draft:
    """Take out a licence, rules, line numbers and perhaps italics, and mark the headings."""
    strip_gutenberg(draft)
    _strip_rules(draft)
    strip_margin_numbers(draft)
    if italics:
        _strip_italics(draft)
    if find_headings:
        mark_headings(draft)
    return draft


def read_plain(string: str, name: str, options: ReadOptions) -> Draft:
    """The lines of a plain text, without what its printer added."""
    return strip_printers_matter(Draft(split_lines(string)), options.find_headings, italics=True)
