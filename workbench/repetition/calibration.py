"""Turn a figure's own log-odds into chances, by weights that ``tools.calibrate_figures`` fits.

No cue says whether a text is verse, so that the metric of intent does not depend on that.
"""

import json
from collections.abc import Mapping
from functools import cache, lru_cache
from math import exp, log2, log10
from pathlib import Path

import numpy as np

from workbench.arrays import Floats
from workbench.epanaphora.candidate import Candidate
from workbench.repetition.figures.echo import Echo
from workbench.repetition.rule_scored import Cues, RuleScoredFigure
from workbench.repetition.word_index import WordIndex
from workbench.text.tags import without_clitic
from workbench.text.words import word_set

CALIBRATION_FILE = Path(__file__).with_name("calibration.json")
Calibration = Mapping[str, Mapping[str, float]]

_PERSONS = word_set("i me my mine we us our you your thou thee thy thine ye he him his she her")
_LONG_WORD, _USUAL_LOG_ODDS, _HIGHEST_LOG_ODDS = 8, 2, 5
# In words: how far the register is read on each side, and the usual ones that steady a short text.
_REACH, _STEADYING = 1_000, 100
# Shares of the words: the usual ones of persons and of long words, and too few persons.
_USUAL_SHARES, _FEW_PERSONS = (0.06, 0.1), 0.04
# In words: a return is no fainter up to the first distance, or beyond the second.
_NEAR, _FAR = 100, 10_000


@lru_cache(maxsize=2)
def _running_totals(index: WordIndex) -> Floats:
    kinds = [(without_clitic(w) in _PERSONS, len(w) >= _LONG_WORD) for w in index.tokens.lowered]
    # The "i" of a stray tag for italics is nobody.
    flags = np.array(kinds)[index.type_ids] & ~index.is_followed_by((">",))[:, None]
    return np.vstack([[0, 0], flags.cumsum(axis=0)])


def register(index: WordIndex, word: int) -> Cues:
    """How much the passage around a word reads like a record: few persons, and long words."""
    first, last = index.widen_to_units(index.work, word, word, _REACH)
    counts = (_running_totals(index)[last] - _running_totals(index)[first]).tolist()
    persons, long_words = (
        (count + usual * _STEADYING) / (last - first + _STEADYING)
        for count, usual in zip(counts, _USUAL_SHARES, strict=True)
    )
    impersonal = min(max(0, log2(_FEW_PERSONS / persons)), 2)
    return {"impersonal": impersonal, "long_words": long_words / _USUAL_SHARES[1] - 1}


def _cues(name: str, log_odds: float, index: WordIndex, word: int, distance: float) -> Cues:
    odds, distance = min(log_odds, _HIGHEST_LOG_ODDS), min(max(distance, _NEAR), _FAR)
    own = {name: 1, "log_odds": odds, f"{name}_log_odds": odds}
    return own | {"distance": log10(distance / _NEAR), **register(index, word)}


def calibration_cues(figure: RuleScoredFigure) -> Cues:
    """A figure's name and own log-odds, the register around it, and how far apart it lies."""
    first, last = figure.repeated[0][0], figure.repeated[-1][0]
    distance = (last - first) / (figure.width - 1)
    return _cues(figure.figure, figure.log_odds(figure.cues), figure.index, first, distance)


def scattered_echo_cues(index: WordIndex, figure: Candidate) -> Cues:
    """The cues of the echo that a figure would be if its members fell anywhere in its work."""
    first, _ = index.word_range(figure.spans[0])
    start, end = index.word_range(index.text.works[index.work[first]])
    odds = figure.log_odds(figure.cues) if isinstance(figure, Echo) else _USUAL_LOG_ODDS
    return _cues("echo", odds, index, first, (end - start) / (figure.width + 1))


@cache
def _stored() -> Calibration:
    stored: Calibration = json.loads(CALIBRATION_FILE.read_text("utf-8"))
    return stored


def calibrated(cues: Cues, calibration: Calibration | None = None) -> tuple[float, float]:
    """The chances that a figure with some ``calibration_cues`` is intentional, and designed."""
    score, designed = (
        1 / (1 + exp(-max(sum(weights.get(cue, 0) * value for cue, value in cues.items()), -50)))
        for weights in map((calibration or _stored()).__getitem__, ("score", "designed"))
    )
    return score, min(score, designed)
