"""What is typical of each voice: its words, its features and its lines."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from workbench.arrays import Integers, numbered
from workbench.features.lsa import VOCABULARY
from workbench.features.measure import Measure
from workbench.text.segments import Segment
from workbench.text.speeches import find_speeches
from workbench.text.tokens import Tokens
from workbench.voices.linking.traits import Profiles
from workbench.voices.model.units import Units

_MOST_WORDS, _MOST_FEATURES, _MOST_LINES = 8, 4, 3
_LEAST_DEVIATIONS = 1.5
_PRIOR_WORDS = 200


class Portrait(NamedTuple):
    """One voice beside the rest of its text. ``lines`` are spans, the most typical first."""

    voice: str
    passages: int
    share: float
    words: list[str]
    features: list[str]
    lines: list[list[int]]


def _typical_words(tokens: Tokens, voice_of_token: Integers, count: int) -> list[list[str]]:
    """By the log-odds ratio with the text as its prior (Monroe, Colaresi and Quinn 2008)."""
    forms, found = list(dict.fromkeys(tokens.lowered)), []
    words, voice_of_token = (
        numbered(tokens.lowered)[tokens.ids][tokens.is_word],
        voice_of_token[tokens.is_word],
    )
    everyone = np.bincount(words, minlength=len(forms))
    prior = _PRIOR_WORDS * everyone / max(len(words), 1) + 0.1
    for voice in range(count):
        own = np.bincount(words[voice_of_token == voice], minlength=len(forms))
        ours, theirs = own + prior, everyone - own + prior
        ratios = np.log(ours / ours.sum()) - np.log(theirs / theirs.sum())
        scores = ratios / np.sqrt(1 / ours + 1 / theirs) * (own > 0)
        best = np.argsort(-scores, kind="stable")[:_MOST_WORDS]
        found.append([forms[word] for word in best if scores[word] > 0 and count > 1])
    return found


def _typical_features(
    measures: Sequence[Measure], cuts: Integers, voices: Integers
) -> list[list[str]]:
    """For each voice, phrases for the features in which it lies furthest from the text's mean."""
    nameable = [measure for measure in measures if measure.more != VOCABULARY]
    deviations = np.zeros((voices.max() + 1, len(nameable)))
    for column, measure in enumerate(nameable):
        totals = measure.passage_totals(cuts[:-1], cuts[1:])
        sums, counts = (np.bincount(voices, values) for values in totals)
        deviations[:, column] = sums / np.sqrt(np.maximum(counts, 1))
    found = []
    for row in deviations:
        furthest = np.argsort(-np.abs(row), kind="stable")[:_MOST_FEATURES]
        phrases = (
            nameable[column].more if row[column] > 0 else nameable[column].less
            for column in furthest
            if abs(row[column]) >= _LEAST_DEVIATIONS
        )
        found.append(list(dict.fromkeys(phrases)))
    return found


def _typical_lines(units: Units, voice_of_token: Integers, count: int) -> list[list[list[int]]]:
    """The units that lie furthest towards their voice's mean, and away from the text's."""
    tokens, found = units.tokens, []
    points = np.hstack([each.scores for each in Profiles(tokens, units.starts).families.values()])
    spans = np.column_stack(
        [tokens.starts[units.starts], tokens.ends[units.starts + units.sizes - 1]]
    )
    for voice in range(count):
        own = np.flatnonzero(voice_of_token[units.starts] == voice)
        scores = points[own] @ np.average(points[own], axis=0, weights=units.sizes[own])
        scores /= np.linalg.norm(points[own] + 1e-9, axis=1)
        # A unit of a few tokens would show little.
        scores += np.minimum(units.sizes[own], 7)
        best = own[np.argsort(-scores, kind="stable")[:_MOST_LINES]]
        found.append(spans[best].tolist())
    return found


def portraits_of(
    tokens: Tokens, measures: Sequence[Measure], segments: Sequence[Segment]
) -> list[Portrait]:
    """A portrait of each voice of some segments, in order of entry."""
    names = list(dict.fromkeys(segment.voice for segment in segments))
    starts = [segment.start for segment in segments]
    voice_of_segment = numbered(segment.voice for segment in segments)
    cuts = np.append(np.searchsorted(tokens.starts, starts), len(tokens))
    voice_of_token = np.repeat(voice_of_segment, np.diff(cuts))
    columns = (
        names,
        np.bincount(voice_of_segment).tolist(),
        (np.bincount(voice_of_token) / len(tokens)).round(4).tolist(),
        _typical_words(tokens, voice_of_token, len(names)),
        _typical_features(measures, cuts, voice_of_segment),
        _typical_lines(
            Units(tokens, find_speeches(tokens.text), starts), voice_of_token, len(names)
        ),
    )
    return list(map(Portrait, *columns))
