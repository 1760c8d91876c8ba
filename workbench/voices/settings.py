"""The settings of a search for voices."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from workbench.features.custom import Feature
from workbench.features.families import DEFAULT_SET
from workbench.features.resources import Resources
from workbench.speakers.cast_lists import Cast
from workbench.text.citations import Lines
from workbench.text.marked_voices import is_play, plays_in
from workbench.text.model import Text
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

    def takes_plays(self, text: Text) -> bool:
        """Whether a text has plays that keep their labels, as they do unless more is asked."""
        return not (self.speakers or self.voices) and bool(plays_in(text))

    def takes_edition(self, text: Text) -> bool:
        """Whether all the speakers of a text are those that its edition marks."""
        return self.speakers == EDITION or (self.takes_plays(text) and is_play(text))

    @property
    def changes_the_curve(self) -> bool:
        """Whether any setting of the paper's curve is not the usual one."""
        usual = VoiceSettings()
        return any(getattr(self, name) != getattr(usual, name) for name in _OF_THE_CURVE)
