"""Write one page with the text, its switches and its repetitions."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

import workbench
from workbench.cli import common, repetitions, voices
from workbench.memory import collector_paused


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument("text", nargs="?", metavar="TEXT", help=common.TEXT_HELP)
    parser.add_argument("--out", default="report", metavar="DIR", help="default: report")
    parser.add_argument("--publish", action="store_true", help="also figures, tables, TEI, methods")
    common.add_reading_arguments(parser)
    common.add_setting_flags(parser, "voices", voices.FLAGS)
    common.add_setting_flags(parser, "repetitions", repetitions.FLAGS)


@collector_paused()
def run(options: Namespace) -> int:
    """Write the page, say what it opens on, and print its path."""
    from workbench.api.reporting import write_report
    from workbench.display.headlines import headlines
    from workbench.display.terminal import headlines_text

    chosen, source = voices.settings(options), options.text or "sample"
    file = chosen.pop("reading", None)
    # A saved reading holds its text.
    if not options.text and file and file.lower().endswith(".json"):
        own, source = [workbench.read_reading(file)], file
        text = own[0].text
    else:
        text = common.read_text(source, options)
        own = [workbench.read_reading(file, text)] if file else []
    switches = workbench.find_voices(text, reading=own[0] if own else None, **chosen)
    repeats = workbench.find_repetitions(text, **common.given_settings(options, repetitions.FLAGS))
    page = workbench.report(switches, repeats, *own)
    paths, notices = write_report(
        page,
        options.out,
        "print" if options.publish else "page",
        source=source,
        stem="" if options.publish else f"{Path(source).stem} {options.part or ''}",
    )
    common.print_how_read(text, [*switches.notices, *repeats.notices, *notices])
    # Standard output holds the paths alone, for a script to open.
    print(f"\n{headlines_text(headlines(switches, repeats))}\n", file=sys.stderr)
    print(*paths, sep="\n")
    return 0
