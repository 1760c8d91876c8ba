"""The fitted weights that find a text's people among its names."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from workbench.bundled import stored_model

CAST_FILE = Path(__file__).with_name("cast.npz")


@cache
def cast_model() -> dict[str, dict[str, float]]:
    """The weight of each cue, for "nouns", "names" and "aliases"."""
    return {
        part: dict(zip(own["cues"].tolist(), own["weights"].tolist(), strict=True))
        for part, own in stored_model(CAST_FILE).items()
        if part != "fingerprint"
    }


def log_odds(part: str, cues: Mapping[str, float]) -> float:
    """What some cues come to. One that the model was not fitted to counts for nothing."""
    weights = cast_model()[part]
    return sum(weights.get(cue, 0) * value for cue, value in cues.items())
