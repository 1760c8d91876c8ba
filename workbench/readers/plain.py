"""Plain text, as typed or as Project Gutenberg sets it."""

from workbench.readers.draft import Draft, split_lines
from workbench.readers.gutenberg import strip_gutenberg
from workbench.readers.headings import mark_headings
from workbench.readers.margins import strip_margin_numbers
from workbench.readers.typography import strip_italics, strip_rules


def read_plain(string: str, find_headings: bool = True) -> Draft:
    """The lines of a plain text, without what its printer added."""
    draft = Draft(split_lines(string))
    strip_gutenberg(draft)
    strip_rules(draft)
    strip_margin_numbers(draft)
    strip_italics(draft)
    if find_headings:
        mark_headings(draft)
    return draft
