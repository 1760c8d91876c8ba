"""The fitted model of the default method: plain arrays that ``tools/voice_model`` writes."""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from workbench.features.measure import Floats
from workbench.text.model import Form
from workbench.trees import logistic
from workbench.voices.evidence import Evidence
from workbench.voices.network import log_odds
from workbench.voices.style import Projection

FOLDER = Path(__file__).with_name("models")
VERSION = 1
MOST_UNITS = 512
GUIDANCE_WEIGHT = 3
_MARGIN = 32


@dataclass(frozen=True, eq=False)
class VoiceModel:
    """The directions of style, the networks that find switches, and the weights that pair them."""

    projection: Projection
    networks: list[dict[str, Floats]]
    pairing: Floats

    def probabilities(self, evidence: Evidence, known: Floats) -> Floats:
        """The chance of a switch at each unit. ``known`` is 1 where one is fixed, -1 where barred.

        A long text is judged in overlapping blocks, so that time grows in line with it.
        """
        count = len(known)
        blocks = 1 if count <= MOST_UNITS else -(-count // (MOST_UNITS - 2 * _MARGIN))
        cuts, said = np.linspace(0, count, blocks + 1).astype(int).tolist(), []
        for first, last in pairwise(cuts):
            start, end = max(0, first - _MARGIN), min(count, last + _MARGIN)
            guidance = (GUIDANCE_WEIGHT * known[start:end]).astype(np.float32)
            inputs = np.column_stack([evidence.inputs(start, end), guidance])
            each = [logistic(log_odds(network, inputs)) for network in self.networks]
            said.append(np.mean(each, axis=0)[first - start : last - start])
        chances = np.where(known == 0, np.concatenate(said), known > 0).astype(float)
        chances[0] = 0
        return chances

    def save(self, path: Path) -> None:
        """Write the arrays, with no pickle."""
        arrays = {f"projection/{name}": values for name, values in self.projection.arrays().items()}
        for number, network in enumerate(self.networks):
            arrays |= {f"{number}/{name}": values for name, values in network.items()}
        arrays |= {"version": np.array(VERSION), "pairing": self.pairing}
        np.savez_compressed(path, allow_pickle=False, **arrays)


@cache
def voice_model(form: Form) -> VoiceModel:
    """The model that ships for verse, or for prose."""
    parts: dict[str, dict[str, Floats]] = {}
    with np.load(FOLDER / f"{form}.npz", allow_pickle=False) as stored:
        for key, values in stored.items():
            part, _, name = key.rpartition("/")
            parts.setdefault(part, {})[name] = values
    arrays = parts.pop("projection")
    projection = Projection([str(name) for name in arrays.pop("traits")], **arrays)
    pairing = parts.pop("")["pairing"]
    return VoiceModel(projection, list(parts.values()), pairing)
