"""What shows a turn or an interruption in verse: broken lines, address, and lines that return."""

from itertools import pairwise

import numpy as np
import scipy

from workbench.arrays import Flags, Floats, Integers, numbered
from workbench.text.tags import word_tag
from workbench.text.words import word_set
from workbench.voices.model.units import Units

_REPLIES = word_set(
    """ay aye yes yea no nay why well what how indeed true good pray prithee thanks ha marry faith
    sir madam so not never nothing peace hush welcome farewell"""
)
_TITLES = word_set(
    """sir sirs sirrah madam ma'am lord lords lady liege highness majesty grace master mistress
    gentlemen father mother son daughter brother sister child boy friend dear"""
)
# In lines: the neighbours that set the usual length, and how far off a line may be heard again.
_NEIGHBOURS, _ECHO_REACH = 15, 32


def _measure_cues(units: Units) -> dict[str, Floats]:
    """For each line, how it stands to the usual length. Two speakers may share one line."""
    syllables = units.prosody.per_line(units.prosody.syllables)
    usual = scipy.ndimage.median_filter(syllables, _NEIGHBOURS, mode="reflect")
    is_short = syllables < usual - 1.5
    with_last = syllables + np.append(0, syllables[:-1])
    return {
        "usual-length": (np.abs(syllables - usual) <= 1) * 1.0,
        "beyond-usual": 2 * np.log((1 + syllables) / (1 + usual)),
        "short-line": is_short * 1.0,
        "completes-line": (is_short & (np.abs(with_last - usual - 0.5) < 2)) * 1.0,
    }


def _echo_cues(units: Units, words: Integers) -> dict[str, Floats]:
    """For each line, whether it is heard nearby word for word. A refrain comes at even steps."""
    count, lines = units.prosody.count, units.line_of_token[units.tokens.is_word]
    edges, listed = np.searchsorted(lines, np.arange(count + 1)).tolist(), words.tolist()
    said = [tuple(listed[start:end]) for start, end in pairwise(edges)]
    wording, opening = numbered(said), numbered(line[:1] for line in said)
    order = np.argsort(wording, kind="stable")
    steps = np.diff(order) * (np.diff(wording[order]) == 0)
    steps *= steps <= _ECHO_REACH
    since, until = np.zeros((2, count))
    since[order[1:]], until[order[:-1]] = steps, steps
    is_even = (since == until) & (since > 1)
    places = np.flatnonzero(is_even)
    is_even[places - since[places].astype(int)] = is_even[places + until[places].astype(int)] = True
    return {
        "said-before": np.sign(since),
        "said-again": np.sign(until),
        "said-evenly": is_even * 1.0,
        "opens-alike": (np.diff(opening, prepend=-1) == 0) * 1.0,
    }


def _address_cues(units: Units) -> dict[str, Floats]:
    """For each unit, the signs that it is said to somebody who may answer."""
    tokens = units.tokens

    def of_tokens(of_types: list[bool]) -> Flags:
        return np.array(of_types)[tokens.ids]

    def among(forms: str | frozenset[str]) -> Flags:
        return of_tokens([form in forms for form in tokens.lowered])

    is_pause, is_stop = among(",.;:!?"), among(".!?")
    before_pause, after_pause = np.roll(is_pause, -1), np.roll(is_pause, 1)
    is_name = of_tokens([form.istitle() and len(form) > 2 for form in tokens.types])
    place = np.arange(len(tokens)) - units.starts[units.of_token]
    is_inside = np.roll(tokens.is_word & (place > 0), -1)
    held = {
        "opens-reply": among(_REPLIES) & (place == 0),
        "opens-command": of_tokens([word_tag(form) == "VB" for form in tokens.lowered])
        & (place == 0),
        "pauses-at-once": is_pause & (place == 1),
        "stops-early": is_stop & is_inside & (place < 5),
        "stops-inside": is_stop & is_inside,
        "asks-inside": among("?") & is_inside,
        "calls-by-title": among(_TITLES) & before_pause,
        "calls-by-name": is_name & before_pause & after_pause,
        "contracts": of_tokens(
            ["'" in form and not form.endswith("'d") for form in tokens.lowered]
        ),
    }
    return {name: np.sign(units.sums(flags)) for name, flags in held.items()}


def verse_cues(units: Units) -> dict[str, Floats]:
    """Each cue by name, with a value for each unit."""
    tokens = units.tokens
    words = numbered(tokens.lowered)[tokens.ids[tokens.is_word]]
    of_lines = _measure_cues(units) | _echo_cues(units, words)
    return {name: values[units.lines] for name, values in of_lines.items()} | _address_cues(units)
