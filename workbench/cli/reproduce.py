"""Rerun the two papers' experiments, and write their tables, figures and an index page."""

from argparse import ArgumentParser, Namespace

from workbench.cli.common import tell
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
    from workbench.reproduce import running

    names = list(dict.fromkeys(options.names or running.NAMES[:4]))
    for name in names:
        require_choice("An experiment", name, running.NAMES)
    given = {k: int(v) if v.removeprefix("-").isdecimal() else v for k, v in options.parameter}
    if {"out", "quick"} & given.keys():
        raise WorkbenchError("Give those as --out and --quick.")
    out = as_path(options.out)
    for name, parameters in running.parameters_for(
        names, {"quick": options.quick, **given}
    ).items():
        tell(f"Running {name} ({names.index(name) + 1} of {len(names)}).")
        try:
            running.run_notebook(name, parameters, out)
        except running.CellError as error:
            tell(str(error))
            return _FAILED
        finally:
            index = running.write_index(out)
    print(index)
    return 0
