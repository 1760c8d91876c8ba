"""The default method: switches with their probabilities, and voices that come back."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from workbench.errors import WorkbenchError
from workbench.features.measure import Floats, Integers
from workbench.text.model import counted
from workbench.text.tokens import Tokens
from workbench.voices.choosing import chosen, gathered
from workbench.voices.evidence import Evidence
from workbench.voices.grouping import group_segments, named
from workbench.voices.guidance import Guidance
from workbench.voices.model import voice_model
from workbench.voices.pairing import Pairing
from workbench.voices.signs import signs_at
from workbench.voices.units import Units

# The made-up texts are too unlike real ones to vouch for more.
_SUREST = 0.99


class Turns(NamedTuple):
    """Each segment's first token and voice, and each switch's strength, rank and signs."""

    starts: list[int]
    voices: list[str]
    strengths: list[float]
    ranks: list[int]
    signs: list[tuple[str, ...]]


@lru_cache(maxsize=2)
def _weighed(tokens: Tokens, guidance: Guidance) -> tuple[Evidence, Floats, Floats, Floats]:
    model = voice_model(tokens.text.form)
    units = Units(tokens, guidance.edges(len(tokens)))
    evidence, known = Evidence(units, model.projection), guidance.known(units)
    chances = model.probabilities(evidence, known)
    strengths = np.minimum(gathered(chances, units.starts), _SUREST)
    return evidence, known, chances, np.where(known > 0, 1, strengths)


def _first_units(
    tokens: Tokens, guidance: Guidance, detail: float, wanted: int | None, top: int | None
) -> Integers:
    evidence, known, chances, strengths = _weighed(tokens, guidance)
    ranked = np.lexsort((-chances, -strengths))
    ranked = ranked[(ranked > 0) & (known[ranked] >= 0)]
    if wanted is not None and wanted > len(ranked) + 1:
        raise WorkbenchError(f"This text has room for {counted(len(ranked) + 1, 'voice')} at most.")
    is_chosen = np.isin(ranked, chosen(strengths, evidence.units.starts, len(tokens), detail))
    count = int(is_chosen.sum()) if top is None else min(top, int(is_chosen.sum()))
    count = max(count, int(np.sum(known[1:] > 0)), (wanted or 1) - 1)
    found = np.concatenate([ranked[is_chosen], ranked[~is_chosen]])[:count]
    return guidance.parting(evidence.units, chances, np.union1d([0], found))


@lru_cache(maxsize=2)
def find_turns(
    tokens: Tokens, guidance: Guidance, detail: float, wanted: int | None, top: int | None
) -> Turns:
    """Cut a text into turns and name their voices: ``wanted`` of them, or as many as there seem."""
    evidence, known, chances, strengths = _weighed(tokens, guidance)
    firsts = _first_units(tokens, guidance, detail, wanted, top)
    starts = evidence.units.starts[firsts]
    strengths, given = (
        np.maximum(strengths, chances.clip(0, _SUREST))[firsts],
        guidance.names(starts),
    )
    weights = voice_model(tokens.text.form).pairing
    voices = group_segments(Pairing(evidence, firsts), weights, strengths, given, detail, wanted)
    kept, names = np.flatnonzero(np.diff(voices, prepend=-1)), named(voices.tolist(), given)
    return Turns(
        starts[kept].tolist(),
        [names[segment] for segment in kept],
        strengths[kept[1:]].round(3).tolist(),
        (np.argsort(np.lexsort((-chances[firsts[kept[1:]]], -strengths[kept[1:]]))) + 1).tolist(),
        signs_at(evidence.cues, known, firsts[kept[1:]], tokens.text.form),
    )
