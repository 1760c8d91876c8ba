"""Write one page with the text, its switches and its repetitions."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

import workbench
from workbench.cli import common, repetitions, voices


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument("text", nargs="?", default="sample", metavar="TEXT", help=common.TEXT_HELP)
    parser.add_argument("--out", default="report", metavar="DIR", help="default: report")
    parser.add_argument("--reading", metavar="FILE", help="your own boundaries, to show and score")
    parser.add_argument("--publish", action="store_true", help="also figures, tables, TEI, methods")
    common.add_reading_arguments(parser)
    common.add_setting_flags(parser, "voices", voices.FLAGS)
    common.add_setting_flags(parser, "repetitions", repetitions.FLAGS)


def run(options: Namespace) -> int:
    """Write the page, and print its path."""
    from workbench.api.reporting import write_report

    text = common.read_text(options.text, options)
    switches = workbench.find_voices(text, **voices.settings(options))
    repeats = workbench.find_repetitions(text, **common.given_settings(options, repetitions.FLAGS))
    own = [workbench.read_reading(options.reading, text)] if options.reading else []
    page = workbench.report(switches, repeats, *own)
    paths, notices = write_report(
        page,
        options.out,
        "print" if options.publish else "page",
        source=options.text,
        stem="" if options.publish else f"{Path(options.text).stem} {options.part or ''}",
    )
    common.print_how_read(text, [*switches.notices, *repeats.notices, *notices])
    print(*paths, sep="\n")
    return 0
