"""List what repeats, and whether it was meant."""

from argparse import ArgumentParser, Namespace
from typing import Any

from workbench.cli.common import add_settings, add_texts, given, print_each

_NUMBER = {"type": int, "metavar": "N"}
FLAGS: dict[str, dict[str, Any]] = {
    "unit": {
        "action": "append",
        "choices": ["sentence", "line", "clause"],
        "help": "default: all that suit the form",
    },
    "figure": {
        "action": "append",
        "metavar": "NAME",
        "help": "epanaphora, epistrophe, symploce or anadiplosis (default: all four)",
    },
    "all": {"action": "store_true", "help": "list every candidate, however weak or overlapping"},
    "min_score": {"type": float, "metavar": "X", "help": "default: 0.5, or 0 with --all"},
    "judge": {"metavar": "NAME", "help": "model (default), or the thesis's 5.1.4, 5.2.1 or 5.3"},
    "min_ngram": {**_NUMBER, "help": "least shared words"},
    "max_ngram": {**_NUMBER, "help": "most shared words"},
    "min_width": {**_NUMBER, "help": "least members"},
    "max_width": {**_NUMBER, "help": "most members"},
    "max_gap": {**_NUMBER, "help": "most other units between two members (default: 7)"},
}


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's arguments."""
    add_texts(parser)
    add_settings(parser, "repetitions", FLAGS)


def run(options: Namespace) -> int:
    """Print the repetitions of each text."""
    from workbench.api.repetitions import find_repetitions

    return print_each(options, lambda text: find_repetitions(text, **given(options, FLAGS)))
