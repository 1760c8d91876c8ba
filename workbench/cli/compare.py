"""Compare two works, parts or speakers: key words, shared phrases and rates of repetition."""

import json
from argparse import ArgumentParser, Namespace

import workbench
from workbench.cli.common import add_reading_arguments, print_how_read, print_notice, read_text
from workbench.errors import WorkbenchError


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument("first", metavar="A", help="a file or catalogue name; or see --within")
    parser.add_argument("second", metavar="B", help="another")
    parser.add_argument(
        "--within", metavar="TEXT", help='A and B are parts or speakers of this text: 3, "Ann; Bo"'
    )
    parser.add_argument("--json", action="store_true", help="print everything as one JSON object")
    add_reading_arguments(parser)


def run(options: Namespace) -> int:
    """Print the comparison."""
    names = [options.first, options.second]
    if options.within is None:
        try:
            texts = [read_text(name, options) for name in names]
        except WorkbenchError as error:
            hint = " For parts or speakers, add --within TEXT." * ("There is no file" in str(error))
            raise WorkbenchError(f"{error}{hint}") from None
        found = workbench.compare(*texts)
    else:
        texts = [read_text(options.within, options)]
        found = workbench.compare(*names, within=texts[0])
    for text in texts:
        print_how_read(text, ())
    for notice in found.notices:
        print_notice(notice)
    files = names if options.within is None else [options.within] * 2
    print(json.dumps({"files": files, **found.to_dict()}) if options.json else found)
    return 0
