"""Gather the cues and the contrasts of a run of units into the network's input."""

from collections.abc import Callable, Mapping

import numpy as np

from workbench.arrays import Flags, Floats, Integers, numbered
from workbench.features.familiarity import web_count
from workbench.voices.model import contrasts
from workbench.voices.model.cues import cues_of
from workbench.voices.model.style import Points, Projection
from workbench.voices.model.units import Units
from workbench.voices.model.verse_cues import verse_cues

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
    """What is known of a text's units before any switch is decided.

    ``words`` numbers each token by its stem, and ``unit_of`` gives its unit. Both leave out
    quotation marks.
    """

    def __init__(self, units: Units, projection: Projection) -> None:
        self.units, self.style, self.cues = units, projection.style_of(units), cues_of(units)
        tokens = units.tokens
        if tokens.text.form == "verse":
            self.cues |= verse_cues(units)
        stems = numbered(form[:_STEM] for form in tokens.lowered)
        rates = np.array([web_count(form) / _WEB_WORDS + _RAREST for form in tokens.lowered])
        self._web_rates = np.where(tokens.type_is_word, rates, np.nan)
        counted = ~np.isin(np.array(tokens.types, dtype=object), ['"', "'"])[tokens.ids]
        self.words, self.unit_of = stems[tokens.ids][counted], units.of_token[counted]
        self._types = tokens.ids[counted]

    def _words_of(self, start: int, end: int) -> tuple[Integers, Integers, Floats, Flags]:
        """For each token of some units: its word, its unit, the word's rate, and if it is rare.

        The rate mixes that in these units with that on the web, which has none for a mark.
        """
        within = slice(*np.searchsorted(self.unit_of, [start, end]))
        _, words, uses = np.unique(self.words[within], return_inverse=True, return_counts=True)
        types, first_uses = np.unique(self._types[within], return_index=True)
        on_web = np.bincount(words[first_uses], self._web_rates[types])[words]
        here = uses[words] / max(len(words), 1)
        rates = np.where(np.isnan(on_web), here, _OWN_SHARE * here + (1 - _OWN_SHARE) * on_web)
        return words, self.unit_of[within] - start, rates, on_web < _RARE

    def inputs(self, start: int, end: int) -> dict[str, Floats]:
        """Each input by name, for some units, which are judged as if they were the whole text."""
        count, run = end - start, slice(start, end)
        words, unit_of, rates, is_rare = self._words_of(start, end)
        points = {
            name: contrasts.centred_on_text(
                Points(each.values[run], each.weights[run], each.spread)
            )
            for name, each in self.style._asdict().items()
        }
        tables = {name: contrasts.gaussian_table(each) for name, each in points.items()}
        tables["words"] = contrasts.word_reuse_table(words, unit_of, count, rates, alpha=500)
        alone = {f"{name}-alone": table[:-1, 1] for name, table in tables.items()}
        tables["rare-words"] = contrasts.word_reuse_table(
            words[is_rare], unit_of[is_rare], count, 2 * rates[is_rare], alpha=1_000
        )
        similar = {name: contrasts.point_similarity(each) for name, each in points.items()}
        distant = {}
        # In verse these would cost as much as all the rest.
        if self.units.tokens.text.form == "prose":
            similar["words"] = contrasts.word_similarity(words, unit_of, count, rates)
            distant = {"style": similar["wording"] + similar["shape"], "words": similar["words"]}
        nearby = _of_each(tables, contrasts.split_evidence) | alone
        nearby |= _of_each(similar, contrasts.neighbours)
        return {
            **{name: values[run] for name, values in self.cues.items()},
            **{name: np.arcsinh(values, dtype=float) for name, values in nearby.items()},
            **_of_each(distant, contrasts.recurrence),
        }
