"""List what repeats, and whether it was meant."""

from argparse import ArgumentParser, Namespace
from typing import Any

import workbench
from workbench.cli.common import (
    REPEATABLE,
    WHOLE_NUMBER,
    add_setting_flags,
    add_text_arguments,
    given_settings,
    print_results,
)

FLAGS: dict[str, dict[str, Any]] = {
    "unit": {
        **REPEATABLE,
        "metavar": "NAME",
        "help": "sentence, line, clause, stanza, paragraph or phrase (default: all that suit)",
    },
    "figure": {
        **REPEATABLE,
        "metavar": "NAME",
        "help": "such as epanaphora, refrain or echo (default: all)",
    },
    "all": {"action": "store_true", "help": "list every candidate, however weak or overlapping"},
    "min_score": {"type": float, "metavar": "X", "help": "default: 0.5, or 0 with --all"},
    "judge": {"metavar": "NAME", "help": "model (default), or the thesis's 5.1.4, 5.2.1 or 5.3"},
    "min_ngram": {**WHOLE_NUMBER, "help": "least shared words"},
    "max_ngram": {**WHOLE_NUMBER, "help": "most shared words"},
    "min_width": {**WHOLE_NUMBER, "help": "least members"},
    "max_width": {**WHOLE_NUMBER, "help": "most members"},
    "max_gap": {**WHOLE_NUMBER, "help": "most other units between two members (default: 7)"},
}
# In a report, --top counts the switches.
_OWN_FLAGS = FLAGS | {"top": {**WHOLE_NUMBER, "help": "keep only so many of the most prominent"}}


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's arguments."""
    add_text_arguments(parser)
    add_setting_flags(parser, "repetitions", _OWN_FLAGS)


def run(options: Namespace) -> int:
    """Print the repetitions of each text."""
    chosen = given_settings(options, _OWN_FLAGS)
    return print_results(options, lambda text: workbench.find_repetitions(text, **chosen))
