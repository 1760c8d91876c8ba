"""Analyse folders, archives and TREC files into Parquet tables and a summary page."""

from argparse import ArgumentParser, Namespace
from typing import Any

import workbench
from workbench.cli import repetitions, voices
from workbench.cli.common import add_setting_flags, given_settings, print_notice

FLAGS: dict[str, dict[str, Any]] = {
    "by_part": {"action": "store_true", "help": "make each poem, scene or chapter a document"},
    "form": {"choices": ["verse", "prose"], "help": "default: inferred for each document"},
    "encoding": {"help": "only if not UTF-8, UTF-16 or Windows-1252"},
    **{name: voices.FLAGS[name] for name in ("method", "window", "detail", "speakers")},
    **{name: repetitions.FLAGS[name] for name in ("unit", "figure", "all", "min_score")},
}


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a folder, archive or file")
    parser.add_argument("--out", required=True, metavar="DIR", help="a run there is resumed")
    parser.add_argument("--metadata", metavar="CSV", help="a column 'file', and any others")
    parser.add_argument("--jobs", type=int, metavar="N", help="default: all cores")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run on a Dask cluster")
    add_setting_flags(parser, "settings", FLAGS)


def run(options: Namespace) -> int:
    """Run or resume the corpus, and print the path of its summary."""
    settings = given_settings(options, ["metadata", "jobs", "scheduler", *FLAGS])
    try:
        corpus = workbench.analyse_corpus(options.paths, options.out, **settings)
    except KeyboardInterrupt:
        print_notice("Stopped. What is done is kept; give the same command to go on.")
        raise
    for line in (repr(corpus).strip("<>") + ".", *corpus.notices):
        print_notice(line)
    print(corpus.summary)
    return 0
