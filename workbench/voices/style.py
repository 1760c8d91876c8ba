"""Project each unit's description on to the few directions that tell voices apart."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from workbench.features.measure import Floats
from workbench.voices.description import line_shapes, type_shares, type_wording
from workbench.voices.units import Units

TOKENS_TO_A_WEIGHT = 10


class Points(NamedTuple):
    """A point for each unit, whose variance within a voice is 1 over the unit's weight.

    ``spread`` is the variance between voices, for each direction.
    """

    values: Floats
    weights: Floats
    spread: Floats


class Style(NamedTuple):
    """The units of a text as points of wording and points of shape."""

    wording: Points
    shape: Points


def weights_of(units: Units) -> tuple[Floats, Floats]:
    """How much each unit counts for wording, and for shape: the parts of a line share one."""
    return units.sizes / TOKENS_TO_A_WEIGHT, 1 / np.bincount(units.lines)[units.lines]


@dataclass(frozen=True, eq=False)
class Projection:
    """The discriminant directions. Those for wording have a row for each trait, then for LSA."""

    traits: Sequence[str]
    wording: Floats
    wording_spread: Floats
    shape: Floats
    shape_spread: Floats

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {name: column for column, name in enumerate(self.traits)}

    def arrays(self) -> dict[str, Any]:
        """Each field as an array."""
        return {field.name: np.asarray(getattr(self, field.name)) for field in fields(self)}

    def style_of(self, units: Units) -> Style:
        """The points of a text's units."""
        traits, vectors = type_wording(units.tokens.lowered, self._columns)
        count = len(self.traits)
        of_types = traits @ self.wording[:count] + vectors @ self.wording[count:]
        wording_weights, shape_weights = weights_of(units)
        return Style(
            Points(type_shares(units) @ of_types, wording_weights, self.wording_spread),
            Points(line_shapes(units) @ self.shape, shape_weights, self.shape_spread),
        )
