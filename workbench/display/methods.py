"""The methods paragraph: what was done, and the command that does it again."""

import json
import shlex
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import fields
from numbers import Real
from typing import Any

from workbench.annotations.applying import corrections_of
from workbench.annotations.earlier import digest_of
from workbench.annotations.reading import Reading, as_items
from workbench.annotations.store import DEFAULT_READER
from workbench.annotations.stored_text import as_stored
from workbench.display.free_indirect import overall
from workbench.display.phrases import errors
from workbench.files.writing import file_stem
from workbench.repetition.findings import RepetitionFindings, RepetitionSettings
from workbench.text.citations import Lines
from workbench.text.model import counted
from workbench.version import __version__
from workbench.voices.methods import METHODS
from workbench.voices.segmentation import Segmentation
from workbench.voices.settings import VoiceSettings

_NO_PLAIN_FLAG = ("boundaries", "passages", "cast", "resources")
_SAID_APART = ("reading", "tellers")


def published_name(reading: Reading) -> str:
    """The name of a reading's published file, which changes with anything in it."""
    held = [reading.reader, as_items(reading), as_stored(reading.text)["checksum"]]
    digest = digest_of(json.dumps(held, sort_keys=True))
    return f"{file_stem(reading.text.title)}-reading-{digest[:8]}.json"


def _in_print(reader: str) -> str:
    return "a reader who gave no name" if reader == DEFAULT_READER else reader


def scored(voices: Segmentation, reading: Reading | None) -> str:
    """How the switches do against a reading, or nothing if there is none to score by."""
    if not reading or len(voices.tokens) < 3 or not reading.can_score(voices):
        return ""
    scores, found = reading.score(voices), reading.scored_part(voices)
    which = "" if found is voices else " that are found with the edition's speakers hidden"
    return (
        (
            f"Against the reading by {_in_print(reading.reader)}, with k = {scores.k} tokens, "
            f"the switches{which} have {errors(scores)}."
        )
        + " They were fitted to marks given beforehand, so these scores flatter them."
        * found.is_fitted
    )


def _listed(settings: dict[str, Any]) -> str:
    shown = {n: v for n, v in settings.items() if v not in (None, "") and n not in _SAID_APART}
    return "; ".join(f"{name.replace('_', ' ')}: {value}" for name, value in shown.items())


def _teller_flags(tellers: Mapping[str, Lines] | None) -> list[str]:
    """The flags that stand for some tellers.

    >>> _teller_flags({"Nelly": ["4-9", 12]})
    ['--teller', 'Nelly:4-9', '--teller', 'Nelly:12']
    """
    return [
        word
        for name, parts in (tellers or {}).items()
        for cited in (
            parts if isinstance(parts, Iterable) and not isinstance(parts, str) else [parts]
        )
        for word in ("--teller", f"{name}:{cited}")
    ]


def _flags(asked: VoiceSettings | RepetitionSettings) -> list[str] | None:
    """The flags that stand for some settings, or None if one of them has no flag."""
    usual, flags = type(asked)(), []
    for name in (field.name for field in fields(asked) if field.name != "corrections"):
        if (value := getattr(asked, name)) == getattr(usual, name):
            continue
        if name == "tellers":
            flags += _teller_flags(value)
            continue
        words = list(value) if isinstance(value, list | tuple | set) else [value]
        if name in _NO_PLAIN_FLAG or not all(isinstance(word, str | Real) for word in words):
            return None
        flags.append(f"--{name.replace('_', '-')}")
        flags += [] if value is True else [",".join(map(str, words))]
    return flags


def _told(voices: Segmentation) -> str:
    """How the tellers were found or given, unless one narrator tells it all."""
    sources = Counter(telling.source for telling in voices.tellings)
    if len(voices.tellers) < 2 and not sources["scholar"]:
        return ""
    flags = shlex.join(_teller_flags(voices.asked.tellers))
    ways = {
        "model": "found from the headings, signatures, quotation marks and words of the text",
        "edition": "marked by the edition",
        "scholar": "given by the reader" + (flags and f" (`{flags}`)"),
    }
    counts = {name: f"{count:,} " if len(sources) > 1 else "" for name, count in sources.items()}
    how = ", and ".join(counts[name] + way for name, way in ways.items() if name in counts)
    tellers, tellings = len(voices.tellers), len(voices.tellings)
    return f"It has {counted(tellers, 'teller')} in {counted(tellings, 'telling')}, {how}."


def _free_indirect(voices: Segmentation) -> str:
    return (found := overall(voices)) and (
        f"Free indirect discourse is marked in {found}. Its model was fitted to four novels as "
        "the Austen Said project marked them, and to model-labelled excerpts of other authors."
    )


def _corrected(voices: Segmentation) -> str:
    corrections = voices.asked.corrections
    counts = [
        (len(corrections.cast), "character named", "characters named"),
        (len(corrections.namesakes), "name split in time", "names split in time"),
        (len(corrections.apart), "pair kept apart", "pairs kept apart"),
        (len(corrections.tellers), "teller named", "tellers named"),
        (len(corrections.starts), "passage marked", "passages marked"),
        (len(corrections.no_switch), "switch refused", "switches refused"),
        (len(corrections.free_indirect), "free indirect mark", "free indirect marks"),
    ]
    said = ", ".join(counted(*count) for count in counts if count[0])
    return (
        said and f"The voices follow the corrections of {_in_print(corrections.reader)} ({said})."
    )


def _command(voices: Segmentation, repetitions: RepetitionFindings, reading: Reading) -> str:
    of_voices, of_repetitions = _flags(voices.asked), _flags(repetitions.asked)
    if repetitions.asked.top:  # A report's --top counts the switches.
        of_repetitions = None
    is_applied = not voices.names or corrections_of(reading) == voices.asked.corrections
    if of_voices is None or not is_applied:
        return ""
    words = ["workbench", "report", "--reading", published_name(reading), *of_voices]
    command = shlex.join(words + (of_repetitions or []))
    return (
        f"The reading is published with its text, and `{command}` "
        f"gives these {'voices' if of_repetitions is None else 'results'} again."
    )


def methods_paragraph(
    voices: Segmentation, repetitions: RepetitionFindings, reading: Reading | None
) -> str:
    """What was done, for the notes of an article."""
    text, is_default = voices.text, repetitions.settings["judge"] == "model"
    account = METHODS[voices.settings["method"]].account
    if voices.is_from_edition:
        account = "The speakers are those that the edition marks"
    sentences = [
        f"“{text.title}” ({text.summary()}) was analysed with Style Workbench {__version__}.",
        f"{account} ({_listed(voices.settings)}).",
        _told(voices),
        _free_indirect(voices),
        _corrected(voices),
        f"Repetitions were detected after Strommer (2011) ({_listed(repetitions.settings)}).",
        *(["Their intent was judged by a model fitted to model-labelled examples."] * is_default),
        scored(voices, reading),
        _command(voices, repetitions, reading) if reading else "",
    ]
    return " ".join(filter(None, sentences))
