"""The text's own signs of a switch, in plain words."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from workbench.features.measure import Floats, Integers
from workbench.text.model import Form
from workbench.voices.cues import is_foreign

_MOST_SIGNS = 2


def signs_at(
    cues: Mapping[str, Floats], known: Floats, units: Integers, form: Form
) -> list[tuple[str, ...]]:
    """For each of some units, the plainest signs that stand at its start."""

    def turns(holds: NDArray[np.bool_]) -> Floats:
        return np.diff(holds * 1.0, prepend=0)

    capitals = turns(cues["capitals"] > 0.7)
    foreign = turns(is_foreign(cues))
    signs = {
        "fixed by you": known > 0,
        "a quotation opens": cues["opens-quotation"] > 0,
        "a quotation closes": cues["closes-quotation"] > cues["opens-quotation"],
        "words that are not English begin": foreign > 0,
        "English resumes": foreign < 0,
        "capitals begin": capitals > 0,
        "capitals end": capitals < 0,
        "a new stanza" if form == "verse" else "a new paragraph": cues["new-stanza"] > 0,
    }
    shown = np.column_stack([holds[units] for holds in signs.values()]).tolist()
    return [
        tuple(sign for sign, holds in zip(signs, row, strict=True) if holds)[:_MOST_SIGNS]
        for row in shown
    ]
