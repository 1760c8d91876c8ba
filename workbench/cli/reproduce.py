"""Rerun the two papers' experiments, and write their tables, figures and an index page."""

from argparse import ArgumentParser, Namespace

from workbench.cli.common import print_notice
from workbench.errors import WorkbenchError, require_choice
from workbench.files.writing import as_path

_FAILED = 1


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's arguments."""
    names = "artificial-poems, waste-land, trec, literature (default: these four), or methods"
    parser.add_argument("names", nargs="*", metavar="NAME", help=names)
    parser.add_argument("--out", default="results", metavar="DIR", help="default: results")
    parser.add_argument("--quick", action="store_true", help="fewer and shorter texts")
    parser.add_argument(
        "-p", "--parameter", nargs=2, action="append", default=[], metavar=("NAME", "VALUE"),
        help="set a parameter of the notebooks, such as: -p seed 1",
    )  # fmt: skip


def run(options: Namespace) -> int:
    """Run each notebook, and print the path of the index."""
    from workbench import reproduce

    names = list(dict.fromkeys(options.names or reproduce.OF_THE_PAPERS))
    for name in names:
        require_choice("An experiment", name, reproduce.NAMES)
    given = {
        name: int(value) if value.removeprefix("-").isdecimal() else value
        for name, value in options.parameter
    }
    if {"out", "quick"} & given.keys():
        raise WorkbenchError("Give those as --out and --quick.")
    parameters = reproduce.parameters_for(names, {"quick": options.quick, **given})
    out = as_path(options.out)
    for notice in reproduce.copy_helpers(out):
        print_notice(notice)
    for number, name in enumerate(names, start=1):
        print_notice(f"Running {name} ({number} of {len(names)}).")
        try:
            reproduce.run_notebook(name, parameters[name], out)
        except reproduce.CellError as error:
            print_notice(str(error))
            return _FAILED
        finally:
            index = reproduce.write_index(out)
    print(index)
    return 0
