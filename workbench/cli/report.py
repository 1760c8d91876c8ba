"""Write one page with the text, its switches and its repetitions."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

import workbench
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
    parser.add_argument("--reading", metavar="FILE", help="your own boundaries, to show and score")
    parser.add_argument("--publish", action="store_true", help="also figures, tables, TEI, methods")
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
    own = [workbench.read_reading(options.reading, text)] if options.reading else []
    page = report(switches, repeats, *own)
    paths = page.publish(options.out) if options.publish else [page.save(Path(options.out) / name)]
    describe(text, [*switches.notices, *repeats.notices])
    print(*paths, sep="\n")
    return 0
