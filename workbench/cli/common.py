"""What the commands share: reading texts, and printing notices and results."""

import json
import sys
from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Callable, Iterable
from typing import Any, Protocol

import workbench
from workbench.errors import WorkbenchError

BAD_INPUT = 2
WHOLE_NUMBER = {"type": int, "metavar": "N"}
REPEATABLE = {"action": "append"}
TEXT_HELP = "a file, or a catalogue name such as waste-land (default: the bundled sample)"


class Printable(Protocol):
    """What a command prints for one text, as a table or as JSON."""

    text: "workbench.Text"
    notices: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        """The JSON."""


def print_notice(message: str) -> None:
    """Write one line to standard error."""
    print("".join(char if char.isprintable() else " " for char in message), file=sys.stderr)


def add_reading_arguments(parser: ArgumentParser) -> None:
    """The flags that say how to read a text."""
    group = parser.add_argument_group("reading the text")
    group.add_argument("--form", choices=["verse", "prose"], help="default: inferred")
    group.add_argument("--encoding", help="only if not UTF-8, UTF-16 or Windows-1252")
    group.add_argument("--no-headings", action="store_true", help="take no line for a heading")
    group.add_argument(
        "--keep-apparatus",
        action="store_true",
        help="keep what looks like speakers' labels, directions, glosses or notes",
    )
    group.add_argument(
        "--works", choices=["one", "many"], help="are its parts separate works? (default: inferred)"
    )
    group.add_argument("--part", metavar="NAME", help="only this part: a title, or 24, or 1.3")


def add_text_arguments(parser: ArgumentParser) -> None:
    """The arguments of a command that prints a result for each of several texts."""
    parser.add_argument("texts", nargs="*", default=["sample"], metavar="TEXT", help=TEXT_HELP)
    parser.add_argument("--json", action="store_true", help="print one JSON object for each text")
    add_reading_arguments(parser)


def add_setting_flags(parser: ArgumentParser, title: str, flags: dict[str, dict[str, Any]]) -> None:
    """Flags that stand for keyword arguments. One that is not given keeps the call's default."""
    group = parser.add_argument_group(title)
    for name, details in flags.items():
        group.add_argument(f"--{name.replace('_', '-')}", default=SUPPRESS, **details)


def given_settings(options: Namespace, names: Iterable[str]) -> dict[str, Any]:
    """The settings that the user gave."""
    return {name: getattr(options, name) for name in names if hasattr(options, name)}


def read_text(name: str, options: Namespace) -> workbench.Text:
    """One text, read as the flags say."""
    text = workbench.read(
        name,
        form=options.form,
        encoding=options.encoding,
        headings=not options.no_headings,
        keep_apparatus=options.keep_apparatus,
        works=options.works,
    )
    return text if options.part is None else text.part(options.part)


def print_how_read(text: workbench.Text, notices: Iterable[str]) -> None:
    """Say how a text was read."""
    print_notice(
        f"Read {text.title} as {text.summary()}." + (f" {text.credit}." if text.credit else "")
    )
    if text.set_aside:
        print_notice(f"Set aside: {'; '.join(text.set_aside)}.")
    for notice in dict.fromkeys(notices):
        print_notice(notice)


def print_results(options: Namespace, analyse: Callable[[workbench.Text], Printable]) -> int:
    """Print each text's result. A bad text is reported, and the others still run."""
    failures: set[str] = set()
    for position, name in enumerate(options.texts):
        try:
            result = analyse(read_text(name, options))
        except WorkbenchError as error:
            if str(error) not in failures:
                print_notice(str(error))
            failures.add(str(error))
            continue
        print_how_read(result.text, result.notices)
        if options.json:
            print(json.dumps({"file": name, **result.to_dict()}), flush=True)
        else:
            print(f"\n{result}" if position else result, flush=True)
    return BAD_INPUT if failures else 0
