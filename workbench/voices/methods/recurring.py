"""The default method: switches with their probabilities, and voices that come back."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from workbench.arrays import Floats, Integers
from workbench.errors import WorkbenchError
from workbench.features.measure import Measure
from workbench.features.selection import measures_of
from workbench.text.model import counted
from workbench.text.tokens import Tokens
from workbench.voices.choosing import chosen, gathered
from workbench.voices.evidence import Evidence
from workbench.voices.guidance import Guidance
from workbench.voices.linkage import group_segments, named
from workbench.voices.pairing import Pairing
from workbench.voices.reasons import changes_between, largest_changes
from workbench.voices.switch_cues import signs_at
from workbench.voices.switches import CONFIDENCE, Switch, place_of_token
from workbench.voices.task import Found, Method, Task, VoiceSettings
from workbench.voices.units import Units
from workbench.voices.voice_model import voice_model

# The made-up texts are too unlike real ones to vouch for more.
_SUREST = 0.99
_FARTHEST = 150
_TOLD_BY_SIGNS = "quotation-marks"
ONLY_THE_CURVE = (
    "The window, distance and features shape the curve that is drawn, and the reasons. They move "
    "the switches only if the method is 'curve'."
)


class _Turn(NamedTuple):
    token: int
    voice: str
    strength: float
    rank: int
    signs: tuple[str, ...]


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
    least = max(len({each.voice for each in guidance.passages}), 1 + bool(guidance.boundaries))
    if wanted is not None and wanted < least:
        raise WorkbenchError(f"What you have fixed needs {least} voices or more, not {wanted}.")
    if wanted is not None and top is not None and top < wanted - 1:
        raise WorkbenchError(f"{wanted} voices need {wanted - 1} switches or more, not {top}.")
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
def _turns(
    tokens: Tokens, guidance: Guidance, detail: float, wanted: int | None, top: int | None
) -> tuple[str, list[_Turn]]:
    """The first voice and each later turn: of ``wanted`` voices, or as many as there seem."""
    firsts = _first_units(tokens, guidance, detail, wanted, top)
    evidence, known, chances, strengths = _weighed(tokens, guidance)
    starts = evidence.units.starts[firsts]
    strengths = np.maximum(strengths, chances.clip(0, _SUREST))[firsts]
    weights, given = voice_model(tokens.text.form).pairing, guidance.names(starts)
    voices = group_segments(Pairing(evidence, firsts), weights, strengths, given, detail, wanted)
    kept, names = np.flatnonzero(np.diff(voices)) + 1, named(voices.tolist(), given)
    columns = (
        starts[kept].tolist(),
        [names[segment] for segment in kept],
        strengths[kept].round(3).tolist(),
        (np.argsort(np.lexsort((-chances[firsts[kept]], -strengths[kept]))) + 1).tolist(),
        signs_at(evidence.cues, known, firsts[kept], tokens.text.form),
    )
    return names[0], list(map(_Turn, *columns))


def _explained(
    tokens: Tokens, measures: list[Measure], first: str, turns: list[_Turn]
) -> Iterator[Switch]:
    """A switch at each turn, explained by its signs and by the passages on its two sides."""
    cuts = np.array([0, *(turn.token for turn in turns), len(tokens)])
    at, heard = cuts[1:-1], {first}
    before = np.column_stack([np.maximum(cuts[:-2], at - _FARTHEST), at])
    after = np.column_stack([at, np.minimum(cuts[2:], at + _FARTHEST)])
    for row, changes in enumerate(changes_between(measures, before, after)):
        token, voice, strength, rank, signs = turns[row]
        signs += (f"voice {voice} returns",) * (voice in heard)
        heard.add(voice)
        reasons = (*signs, *largest_changes(measures, changes, 2 if signs else 3))
        sides = (int(before[row, 0]), token), (token, int(after[row, 1]))
        confidence = next(name for name, least in CONFIDENCE.items() if strength >= least)
        place = place_of_token(tokens, token)
        yield Switch(*place, strength, rank, reasons, sides, changes, voice, confidence, signs)


class RecurringVoices(Method):
    """Networks find the switches, and the segments are then gathered into voices."""

    label, names_voices = "Recurring voices", True
    account = (
        "Switches and voices were found by its own model, fitted to spliced texts, and are "
        "shown beside the change curve of Brooke, Hammond and Hirst (2012)"
    )

    def find(self, task: Task) -> Found:
        tokens, asked = task.tokens, task.settings
        first, turns = _turns(tokens, task.guidance, asked.detail, asked.voices, asked.top)
        features = [*asked.features, *(["poetry"] if tokens.text.form == "verse" else [])]
        telling = measures_of(tokens.text, features, asked.without, asked.resources)
        telling = [measure for measure in telling if measure.name != _TOLD_BY_SIGNS] or telling
        own = {"detail": float(asked.detail), "voices": asked.voices and int(asked.voices)}
        of_the_curve = ("window", "spacing", "distance", "features", "without", "resources")
        is_usual = all(getattr(asked, n) == getattr(VoiceSettings(), n) for n in of_the_curve)
        switches = list(_explained(tokens, telling, first, turns))
        notices = () if is_usual else (ONLY_THE_CURVE,)
        return Found(switches, telling, first, own | task.guidance.described(tokens), notices)
