"""The fitted model of the default method: plain arrays that ``tools/voice_model`` writes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from workbench.arrays import Floats, columns_named, logistic
from workbench.errors import WorkbenchError
from workbench.text.model import Form
from workbench.voices.evidence import Evidence
from workbench.voices.network import log_odds
from workbench.voices.style import Projection

FOLDER = Path(__file__).with_name("models")
MODEL_VERSION = 2
MOST_UNITS = 512
GUIDANCE_WEIGHT = 3
_AHEAD = 32
# In units: the shortest and the longest run, and how far behind it is looked.
_RUNS = {"verse": (24, 128, 320), "prose": (448, 448, 32)}


@dataclass(frozen=True, eq=False)
class VoiceModel:
    """The directions of style, the networks and their inputs' names, and the weights of pairing."""

    projection: Projection
    inputs: Sequence[str]
    networks: list[dict[str, Floats]]
    pairing: dict[str, float]

    def probabilities(self, evidence: Evidence, known: Floats) -> Floats:
        """The chance of a switch at each unit. ``known`` is 1 where one is fixed, -1 where barred.

        It is read as by a reader, a run at a time with what went before and a little of what
        follows, so that what comes much later cannot change a switch.
        """
        count, first, said = len(known), 0, []
        shortest, longest, behind = _RUNS[evidence.units.tokens.text.form]
        while first < count:
            last = first + min(max(first // 3, shortest), longest)
            start, end = max(0, first - behind), min(count, last + _AHEAD)
            last = count if end == count else last
            given = evidence.inputs(start, end) | {"guidance": GUIDANCE_WEIGHT * known[start:end]}
            inputs = columns_named(given, self.inputs).astype(np.float32)
            each = [logistic(log_odds(network, inputs)) for network in self.networks]
            said.append(np.mean(each, axis=0)[first - start : last - start])
            first = last
        chances = np.where(known == 0, np.concatenate(said), known > 0).astype(float)
        chances[0] = 0
        return chances


def stored_parts(path: Path) -> dict[str, dict[str, Any]]:
    """The arrays of a model's file, by their part and their name."""
    parts: dict[str, dict[str, Any]] = {}
    with np.load(path, allow_pickle=False) as stored:
        for key, values in stored.items():
            part, _, name = key.rpartition("/")
            parts.setdefault(part, {})[name] = values
    if parts.pop("")["version"] != MODEL_VERSION:
        raise WorkbenchError("The model of voices is of another release; install it again.")
    return parts


@cache
def voice_model(form: Form) -> VoiceModel:
    """The model that ships for verse, or for prose."""
    parts = stored_parts(FOLDER / f"{form}.npz")
    names = {part: values.tolist() for part, values in parts.pop("names").items()}
    projection = Projection(names["traits"], names["shapes"], **parts.pop("projection"))
    pairing = {name: float(weight) for name, weight in parts.pop("pairing").items()}
    return VoiceModel(projection, names["inputs"], list(parts.values()), pairing)
