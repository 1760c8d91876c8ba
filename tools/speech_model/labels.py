"""Texts whose quotation marks are taken out, and kept as a label for each word."""

import re
from typing import NamedTuple

import numpy as np

from tools.speaker_model.resetting import without_marks
from workbench import Text
from workbench.text.speeches import quoted_speeches
from workbench.text.tokens import Tokens

WORD, UNKNOWN = re.compile(r"[^\W_]+"), -1


class Labelled(NamedTuple):
    """``speeches`` has, for each ``WORD``, the number of its speech, or 0 in narration.

    So the labels hold however the marks and the lines are changed.
    """

    text: Text
    speeches: np.ndarray


def word_starts(text):
    return np.array([word.start() for word in WORD.finditer(text.string)], dtype=int)


def numbers_by_word(text, spans):
    """For each word, which of some spans of characters holds it, from 1, or else 0."""
    starts = word_starts(text)
    numbers = np.zeros(len(starts), dtype=int)
    for number, span in enumerate(spans, start=1):
        numbers[slice(*starts.searchsorted(span))] = number
    return numbers


def labelled_by_marks(text):
    tokens = Tokens(text)
    spans = map(tokens.characters, quoted_speeches(tokens))
    return Labelled(without_marks(text), numbers_by_word(text, spans))
