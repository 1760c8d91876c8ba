"""List a text's parts: its poems, acts and scenes, or chapters."""

from argparse import ArgumentParser, Namespace
from typing import Any

import workbench
from workbench.cli.common import add_text_arguments, print_results
from workbench.errors import printable


class _Contents:
    """A text's table of contents, to print as JSON or as a table."""

    def __init__(self, text: "workbench.Text") -> None:
        self.text, self.notices = text, text.notices

    def to_dict(self) -> dict[str, Any]:
        from workbench.api.result import text_as_json

        return text_as_json(self.text, self.notices)

    def __str__(self) -> str:
        from workbench.display.terminal import table
        from workbench.readers import cited_title
        from workbench.text.citations import shortened

        text = self.text
        heading = printable(f"{text.title}: {text.summary()}")
        if not text.parts:
            return f"{heading}\nIt has no parts."
        rows = [[f"{text.line_noun.title()}s", "Number", "Part"]]
        for part in text.parts:
            first = text.line_at(part.end - len(text.string[part.start : part.end].lstrip()))
            name = part.name
            # A chapter is cited by its number, but known by its title.
            if (words := cited_title(part.title)) not in name:
                name += f" ({shortened(words, 60)})"
            length = str(text.line_at(part.end) - first + 1)
            rows.append([length, part.number, "· " * (part.level - 1) + name])
        apart = "Each work is analysed apart; if they are sections of one, give --works one."
        whole = "It is one work; if these are separate works, give --works many."
        return "\n".join([heading, apart if len(text.works) > 1 else whole, "", table(rows)])


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's arguments."""
    add_text_arguments(parser)


def run(options: Namespace) -> int:
    """Print the parts of each text."""
    return print_results(options, _Contents)
