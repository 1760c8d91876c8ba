"""The settings of a search for voices."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from workbench.features.custom import Feature
from workbench.features.families import DEFAULT_SET
from workbench.features.resources import Resources
from workbench.speakers.cast_lists import Cast
from workbench.text.citations import Lines
from workbench.voices.corrections import Corrections
from workbench.voices.strengths import DEFAULT_DETAIL

DEFAULT_WINDOW = 50
EDITION, FOUND = "edition", "found"
_OF_THE_CURVE = ("window", "spacing", "distance", "features", "without", "resources")


@dataclass
class VoiceSettings:
    """The arguments of ``find_voices``."""

    method: str = "recurring"
    detail: float = DEFAULT_DETAIL
    voices: int | None = None
    boundaries: Lines = ()
    passages: Mapping[str, Lines] | None = None
    top: int | None = None
    window: int | None = None
    spacing: int | None = None
    distance: str = "city-block"
    features: Sequence[str | Feature] = (DEFAULT_SET,)
    without: Sequence[str | Feature] = ()
    resources: Resources = field(default_factory=Resources)
    cast: Cast = ()
    speakers: str | None = None
    tellers: Mapping[str, Lines] | None = None
    corrections: Corrections = field(default_factory=Corrections)

    @property
    def changes_the_curve(self) -> bool:
        """Whether any setting of the paper's curve is not the usual one."""
        usual = VoiceSettings()
        return any(getattr(self, name) != getattr(usual, name) for name in _OF_THE_CURVE)
