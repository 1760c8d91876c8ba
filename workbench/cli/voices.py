"""List where the voice changes, and who speaks."""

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
from workbench.errors import WorkbenchError

FLAGS: dict[str, dict[str, Any]] = {
    "method": {"metavar": "NAME", "help": "such as curve, the paper's (default: recurring)"},
    "detail": {"type": float, "metavar": "X", "help": "0 is broad, 1 is fine (default: 0.5)"},
    "voices": {**WHOLE_NUMBER, "help": "sort the passages by manner into N voices"},
    "cast": {"metavar": "FILE", "help": "the characters: a list, or a CSV of name and aliases"},
    "speakers": {
        "choices": ["edition", "found"],
        "help": "take the edition's, or hide them (default: a play has its own)",
    },
    "reading": {"metavar": "FILE", "help": "your reading, whose corrections are applied"},
    "boundary": {**REPEATABLE, "metavar": "LINE", "help": "a line where a voice must begin"},
    "passage": {**REPEATABLE, "metavar": "NAME:LINES", "help": "a known voice: Marie:8-18"},
    "teller": {**REPEATABLE, "metavar": "NAME:PARTS", "help": "who tells those parts: Nelly:4-9"},
    "window": {**WHOLE_NUMBER, "help": "tokens on each side of a point (default: 50)"},
    "spacing": {**WHOLE_NUMBER, "help": "least tokens between peaks (default: window/2)"},
    "distance": {"choices": ["city-block", "euclidean", "cosine"], "help": "default: city-block"},
    "features": {"metavar": "NAMES", "help": "features, families or sets, parted by commas"},
    "without": {"metavar": "NAMES", "help": "features or families to leave out"},
    "lexicon": {**REPEATABLE, "metavar": "FILE", "help": "add your own word list as a feature"},
    "top": {**WHOLE_NUMBER, "help": "keep only the N strongest switches"},
    "sentiment": {"choices": ["vader", "so-cal"], "help": "so-cal is fetched, and non-commercial"},
    "vectors": {"metavar": "FILE", "help": "vectors saved from build_vectors()"},
}


def settings(options: Namespace) -> dict[str, Any]:
    """The keyword arguments of ``find_voices`` that the flags stand for."""
    from workbench.features.families import DEFAULT_SET

    chosen = given_settings(options, FLAGS)
    if files := chosen.pop("lexicon", None):
        chosen["features"] = [chosen.get("features", DEFAULT_SET), *map(workbench.lexicon, files)]
    if lines := chosen.pop("boundary", None):
        chosen["boundaries"] = ",".join(lines)
    for passage in chosen.pop("passage", []):
        name, _, cited = passage.rpartition(":")
        chosen.setdefault("passages", {}).setdefault(name, []).append(cited)
    for teller in chosen.pop("teller", []):
        # A part's title may hold a colon.
        name, _, parts = (piece.strip() for piece in teller.partition(":"))
        if not (name and parts):
            raise WorkbenchError(f"--teller takes a name and parts, as Nelly:4-9, not {teller!r}.")
        chosen.setdefault("tellers", {}).setdefault(name, []).append(parts)
    return chosen


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's arguments."""
    add_text_arguments(parser)
    add_setting_flags(parser, "voices", FLAGS)


def run(options: Namespace) -> int:
    """Print the switches of each text."""
    chosen = settings(options)
    return print_results(options, lambda text: workbench.find_voices(text, **chosen))
