"""The fitted model of the default method: plain arrays that ``tools/voice_model`` writes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from workbench.arrays import Floats, columns_named, logistic
from workbench.bundled import stored_model
from workbench.text.model import Form
from workbench.voices.model.evidence import Evidence
from workbench.voices.model.network import log_odds
from workbench.voices.model.style import Projection

FOLDER = Path(__file__).parent
MOST_UNITS = 512
GUIDANCE_WEIGHT = 3
_AHEAD = 32
# In units: the shortest and the longest run, and how far behind it is looked.
_RUNS = {"verse": (64, 224, 256), "prose": (448, 448, 32)}


@dataclass(frozen=True, eq=False)
class VoiceModel:
    """The directions of style, and the networks with their inputs' names."""

    projection: Projection
    inputs: Sequence[str]
    networks: list[dict[str, Floats]]

    def probabilities(
        self, evidence: Evidence, fixed: Floats, unguided: Floats | None = None
    ) -> Floats:
        """The chance of a switch at each unit. ``fixed`` is 1 where required and -1 where barred.

        The text is read as a reader would, a run at a time, with what went before and a little of
        what follows. So nothing that comes much later can change a switch. A run in which nothing
        is fixed keeps its ``unguided`` chances, if they are given.
        """
        count, first, runs = len(fixed), 0, []
        shortest, longest, behind = _RUNS[evidence.units.tokens.text.form]
        while first < count:
            last = first + min(max(first // 3, shortest), longest)
            start, end = max(0, first - behind), min(count, last + _AHEAD)
            last = count if end == count else last
            if unguided is None or fixed[start:end].any():
                runs.append(self._of_run(evidence, fixed, start, end)[first - start : last - start])
            else:
                runs.append(unguided[first:last])
            first = last
        chances = np.where(fixed == 0, np.concatenate(runs), fixed > 0).astype(float)
        chances[0] = 0
        return chances

    def _of_run(self, evidence: Evidence, fixed: Floats, start: int, end: int) -> Floats:
        cues = evidence.inputs(start, end) | {"guidance": GUIDANCE_WEIGHT * fixed[start:end]}
        inputs = columns_named(cues, self.inputs).astype(np.float32)
        chances: Floats = np.mean([logistic(log_odds(n, inputs)) for n in self.networks], axis=0)
        return chances


@cache
def voice_model(form: Form) -> VoiceModel:
    """The model that ships for verse, or for prose."""
    parts = stored_model(FOLDER / f"{form}.npz")
    parts.pop("fingerprint", None)
    names = {part: values.tolist() for part, values in parts.pop("names").items()}
    projection = Projection(names["traits"], names["shapes"], **parts.pop("projection"))
    return VoiceModel(projection, names["inputs"], list(parts.values()))
