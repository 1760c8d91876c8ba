"""The ``workbench`` command. Each command's file imports its analysis only when it runs."""

import argparse
import io
import os
import re
import sys
from collections.abc import Sequence
from typing import NoReturn

from workbench.cli import catalogue, corpus, lab, repetitions, report, reproduce, voices
from workbench.cli.common import BAD_INPUT, tell
from workbench.errors import WorkbenchError, did_you_mean
from workbench.version import __version__

_INTERRUPTED = 130


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise WorkbenchError(f"{message[0].upper()}{message[1:]}; see `{self.prog} --help`.")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="workbench",
        description="Find where the voice changes in a text, and which repetitions are deliberate.",
    )
    parser.add_argument("--version", action="version", version=f"Style Workbench {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in (report, lab, voices, repetitions, reproduce, corpus, catalogue):
        name = module.__name__.rpartition(".")[2]
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.add_arguments(command)
        command.set_defaults(run=module.run, command=command)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        options, unknown = _parser().parse_known_args(arguments)
        if unknown:
            flags = re.findall(r"--[\w-]+", options.command.format_usage())
            hint = did_you_mean(unknown[0], flags) if unknown[0].startswith("-") else ""
            options.command.error(f"unrecognized arguments: {' '.join(unknown)}{hint}")
        status: int = options.run(options)
        sys.stdout.flush()
    except WorkbenchError as error:
        tell(str(error))
        return BAD_INPUT
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # A reader such as `head` has left. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status
