"""Gather the cues and the contrasts of a run of units into the network's input."""

from collections.abc import Callable, Mapping

import numpy as np

from workbench.arrays import Floats, numbered
from workbench.features.familiarity import web_count
from workbench.voices import contrasts
from workbench.voices.style import Points, Projection
from workbench.voices.switch_cues import cues_of
from workbench.voices.units import Units

_WEB_WORDS = 6e11
_RAREST = 1e-6
_OWN_SHARE = 0.3
_RARE = 1e-3
_STEM = 5


def _of_each(
    sources: Mapping[str, Floats], measure: Callable[[Floats], dict[str, Floats]]
) -> dict[str, Floats]:
    return {
        f"{source}-{name}": values
        for source, table in sources.items()
        for name, values in measure(table).items()
    }


class Evidence:
    """What is known of a text's units before any switch is decided."""

    def __init__(self, units: Units, projection: Projection) -> None:
        self.units, self.style, self.cues = units, projection.style_of(units), cues_of(units)
        tokens = units.tokens
        words = numbered(form[:_STEM] for form in tokens.lowered)
        usual = np.array([web_count(form) / _WEB_WORDS + _RAREST for form in tokens.lowered])
        self._usual = np.where(tokens.type_is_word, usual, np.nan)
        counted = ~np.isin(np.array(tokens.types, dtype=object), ['"', "'"])[tokens.ids]
        self.words, self.unit_of = words[tokens.ids][counted], units.of_token[counted]
        self._types = tokens.ids[counted]

    def inputs(self, start: int, end: int) -> dict[str, Floats]:
        """Each input by name, for some units, which are judged as if they were the whole text."""
        count, run = end - start, slice(start, end)
        within = slice(*np.searchsorted(self.unit_of, [start, end]))
        _, words, tally = np.unique(self.words[within], return_inverse=True, return_counts=True)
        types, firsts = np.unique(self._types[within], return_index=True)
        usual = np.bincount(words[firsts], self._usual[types])[words]
        unit_of, own = self.unit_of[within] - start, tally[words]
        base = own / max(len(words), 1)
        base = np.where(np.isnan(usual), base, _OWN_SHARE * base + (1 - _OWN_SHARE) * usual)
        rare = usual < _RARE
        points = {
            name: contrasts.adapted(Points(each.values[run], each.weights[run], each.spread))
            for name, each in self.style._asdict().items()
        }
        tables = {name: contrasts.gaussian_table(each) for name, each in points.items()}
        tables["words"] = contrasts.cache_table(words, unit_of, count, base, alpha=500)
        alone = {f"{name}-alone": table[:-1, 1] for name, table in tables.items()}
        of_rare = words[rare], unit_of[rare], count, 2 * base[rare]
        tables["rare-words"] = contrasts.cache_table(*of_rare, alpha=1_000)
        alike = {name: contrasts.point_likeness(each) for name, each in points.items()}
        alike["words"] = contrasts.word_likeness(words, unit_of, count, base)
        measured = (
            _of_each(tables, contrasts.splits) | alone | _of_each(alike, contrasts.neighbours)
        )
        distant = {"style": alike["wording"] + alike["shape"], "words": alike["words"]}
        return {
            **{name: values[run] for name, values in self.cues.items()},
            **{name: np.arcsinh(values, dtype=float) for name, values in measured.items()},
            **_of_each(distant, contrasts.recurrence),
        }
