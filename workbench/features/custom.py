"""A scholar's own features: a function of a word, a function of a passage, or a lexicon."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from math import isinf, nan
from typing import Any

import numpy as np

from workbench.arrays import Floats
from workbench.errors import WorkbenchError
from workbench.features.measure import Measure
from workbench.features.prepared_text import PreparedText


class Feature(ABC):
    """Something that ``features=`` accepts beside names and plain functions."""

    name: str
    notices: tuple[str, ...] = ()

    @abstractmethod
    def measure(self, prepared: PreparedText) -> Measure:
        """The feature over one text."""


def _name_of(function: Callable[..., object]) -> str:
    return getattr(function, "__name__", "own feature").replace("<lambda>", "own feature")


def _name_and_phrases(name: str) -> tuple[str, str, str]:
    plain = name.replace("_", " ")
    return name, f"more “{plain}”", f"less “{plain}”"


def _number_from(function: Callable[[Any], object], given: object) -> float:
    name, shown = _name_of(function), repr(given)[:60]
    try:
        result = function(given)
    except Exception as error:
        raise WorkbenchError(f"The feature {name!r} failed on {shown}: {error!r}.") from error
    if result is None:
        return nan
    if not isinstance(result, int | float | np.number | np.bool_) or isinf(result):
        raise WorkbenchError(
            f"The feature {name!r} gave {result!r} for {shown}; "
            "it must give a finite number, True, False or None."
        )
    return float(result)


class WordFeature(Feature):
    """A function from a token to a number, or to None if the token should not count."""

    def __init__(self, function: Callable[[Any], object]) -> None:
        self.function, self.name = function, _name_of(function)

    def measure(self, prepared: PreparedText) -> Measure:
        """The function's mean over each window."""
        values = [_number_from(self.function, form) for form in prepared.tokens.types]
        return prepared.mean_over_tokens(*_name_and_phrases(self.name), values)


@dataclass(frozen=True, eq=False)
class _PassageMeasure(Measure):
    function: Callable[[list[str]], object]
    types: list[str] = field(repr=False)

    def over_windows(self, window: int) -> Floats:
        forms = [self.types[number] for number in self.index.tolist()]
        starts = range(len(forms) - window + 1)
        found = np.array([_number_from(self.function, forms[i : i + window]) for i in starts])
        known = found[~np.isnan(found)]
        return np.where(np.isnan(found), known.mean() if len(known) else 0.0, found)


class PassageFeature(WordFeature):
    """A function from a window's list of tokens to a number."""

    def measure(self, prepared: PreparedText) -> Measure:
        """The function, called once for each window."""
        tokens = prepared.tokens
        no_values = np.full(len(tokens.types), nan)
        phrases = _name_and_phrases(self.name)
        return _PassageMeasure(*phrases, no_values, tokens.ids, self.function, tokens.types)


class Lexicon(Feature):
    """A score for each listed word. Any other word scores 0."""

    def __init__(self, name: str, scores: Mapping[str, float], notices: tuple[str, ...]) -> None:
        self.name, self.scores, self.notices = name, scores, notices

    def measure(self, prepared: PreparedText) -> Measure:
        """The mean score of the words."""
        return prepared.mean_over_words(
            *_name_and_phrases(self.name), prepared.look_up(self.scores, 0.0)
        )

    def __repr__(self) -> str:
        return f"<Lexicon {self.name!r}: {len(self.scores):,} words>"
