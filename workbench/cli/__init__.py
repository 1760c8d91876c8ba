"""The ``workbench`` command. Each command's file imports its analysis only when it runs."""

import argparse
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from workbench.cli import (
    catalogue,
    compare,
    corpus,
    lab,
    parts,
    repetitions,
    report,
    reproduce,
    voices,
)
from workbench.cli.common import BAD_INPUT, print_notice
from workbench.cli.platforms import expand_wildcards, prepare_streams, silence_broken_streams
from workbench.errors import WorkbenchError, did_you_mean, refusal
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
    for module in (report, lab, voices, repetitions, compare, parts, reproduce, corpus, catalogue):
        name = module.__name__.rpartition(".")[2]
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.add_arguments(command)
        command.set_defaults(run=module.run, command=command)
    return parser


def _run(arguments: Sequence[str]) -> int:
    try:
        options, unknown = _parser().parse_known_args([*expand_wildcards(arguments)])
        if unknown:
            flags = re.findall(r"--[\w-]+", options.command.format_usage())
            hint = did_you_mean(unknown[0], flags) if unknown[0].startswith("-") else ""
            options.command.error(f"unrecognized arguments: {' '.join(unknown)}{hint}")
        return int(options.run(options))
    finally:
        sys.stdout.flush()


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    prepare_streams()
    try:
        return _run(sys.argv[1:] if arguments is None else arguments)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # A reader such as `head` has left.
        return 0
    except (WorkbenchError, OSError) as error:
        with suppress(OSError):
            print_notice(refusal(error) if isinstance(error, OSError) else str(error))
        return BAD_INPUT
    finally:
        silence_broken_streams()
