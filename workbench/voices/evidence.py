"""Gather the cues and the contrasts of a run of units into the network's input."""

import numpy as np

from workbench.features.familiarity import web_count
from workbench.features.measure import Floats
from workbench.voices import contrasts
from workbench.voices.cues import cues_of
from workbench.voices.style import Points, Projection
from workbench.voices.units import Units

_WEB_WORDS = 6e11
_RAREST = 1e-6
_OWN_SHARE = 0.3
_RARE = 1e-3
_STEM = 5


class Evidence:
    """What is known of a text's units before any switch is decided."""

    def __init__(self, units: Units, projection: Projection) -> None:
        self.units, self.style, self.cues = units, projection.style_of(units), cues_of(units)
        tokens = units.tokens
        stems: dict[str, int] = {}
        words = np.array([stems.setdefault(form[:_STEM], len(stems)) for form in tokens.lowered])
        usual = np.array([web_count(form) / _WEB_WORDS + _RAREST for form in tokens.lowered])
        usual = np.where(tokens.type_is_word, np.bincount(words, usual)[words], np.nan)
        counted = ~np.isin(np.array(tokens.types, dtype=object), ['"', "'"])[tokens.ids]
        self.words, self.unit_of = words[tokens.ids][counted], units.of_token[counted]
        self.usual = usual[tokens.ids][counted]

    def inputs(self, start: int, end: int) -> Floats:
        """A row for each of some units, which are judged as if they were the whole text."""
        count, run = end - start, slice(start, end)
        within = slice(*np.searchsorted(self.unit_of, [start, end]))
        _, words, tally = np.unique(self.words[within], return_inverse=True, return_counts=True)
        unit_of, usual, own = self.unit_of[within] - start, self.usual[within], tally[words]
        base = own / max(len(words), 1)
        base = np.where(np.isnan(usual), base, _OWN_SHARE * base + (1 - _OWN_SHARE) * usual)
        rare = usual < _RARE
        points = [
            contrasts.adapted(Points(each.values[run], each.weights[run], each.spread))
            for each in self.style
        ]
        tables = [
            *map(contrasts.gaussian_table, points),
            contrasts.cache_table(words, unit_of, count, base, alpha=500),
            contrasts.cache_table(words[rare], unit_of[rare], count, 2 * base[rare], alpha=1_000),
        ]
        likenesses = [
            *map(contrasts.point_likeness, points),
            contrasts.word_likeness(words, unit_of, count, base),
        ]
        measured = [
            *(evidence for table in tables for evidence in contrasts.splits(table)),
            *(table[:-1, 1] for table in tables[:3]),
            *(evidence for likeness in likenesses for evidence in contrasts.neighbours(likeness)),
        ]
        return np.column_stack(
            [
                *(values[run] for values in self.cues.values()),
                *np.arcsinh(measured),
                *contrasts.recurrence(likenesses[0] + likenesses[1]),
                *contrasts.recurrence(likenesses[2]),
            ]
        ).astype(np.float32)
