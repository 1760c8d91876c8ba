"""Write one page with the text, its switches and its repetitions."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from workbench.cli import repetitions, voices
from workbench.cli.common import (
    TEXT_HELP,
    add_reading_arguments,
    add_settings,
    describe,
    given,
    read_text,
)


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument("text", nargs="?", default="sample", metavar="TEXT", help=TEXT_HELP)
    parser.add_argument("--out", default="report", metavar="DIR", help="default: report")
    add_reading_arguments(parser)
    add_settings(parser, "voices", voices.FLAGS)
    add_settings(parser, "repetitions", repetitions.FLAGS)


def run(options: Namespace) -> int:
    """Write the page, and print its path."""
    from workbench.api.repetitions import find_repetitions
    from workbench.api.reporting import report
    from workbench.api.voices import find_voices
    from workbench.files import file_stem

    text = read_text(options.text, options)
    switches = find_voices(text, **voices.settings(options))
    repeats = find_repetitions(text, **given(options, repetitions.FLAGS))
    name = f"{file_stem(Path(options.text).stem)}-report.html"
    path = report(switches, repeats).save(Path(options.out) / name)
    describe(text, [*switches.notices, *repeats.notices])
    print(path)
    return 0
