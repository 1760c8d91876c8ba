"""List the public texts that can be named, with credit and licence."""

from argparse import ArgumentParser, Namespace


def add_arguments(parser: ArgumentParser) -> None:
    """The command takes no arguments."""


def run(options: Namespace) -> int:
    """Print the catalogue."""
    from workbench.datasets.entries import entries
    from workbench.display.terminal import table

    rows = [[e.name, e.group, e.title, f"{e.credit}. {e.licence}"] for e in entries().values()]
    print(table([["Name", "Group", "Title", "Credit and licence"], *rows]))
    return 0
