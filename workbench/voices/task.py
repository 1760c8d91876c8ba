"""What a method of finding switches is given, and what it gives back."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from workbench.arrays import Floats, Integers
from workbench.curve import change, peaks
from workbench.features.custom import Feature
from workbench.features.families import DEFAULT_SET
from workbench.features.measure import Measure
from workbench.features.resources import Resources
from workbench.speakers.cast_lists import Cast
from workbench.text.citations import Lines
from workbench.text.tokens import Tokens
from workbench.voices.choosing import DEFAULT_DETAIL
from workbench.voices.guidance import Guidance
from workbench.voices.switches import Segment, Switch
from workbench.voices.works import Works

DEFAULT_WINDOW = 50


@dataclass
class VoiceSettings:
    """The arguments of ``find_voices``."""

    method: str = "recurring"
    detail: float = DEFAULT_DETAIL
    voices: int | None = None
    boundaries: Lines | Guidance = ()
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


@dataclass(frozen=True, eq=False)
class Task:
    """Those settings for one text, with the features of its curve."""

    tokens: Tokens
    settings: VoiceSettings
    guidance: Guidance
    measures: list[Measure]
    window: int
    spacing: int

    def curve_at(self, window: int) -> Floats:
        """The change curve of those features."""
        columns = (measure.over_windows(window) for measure in self.measures)
        return change(columns, window, self.settings.distance)

    @cached_property
    def curve(self) -> Floats:
        """The same at the chosen window."""
        return self.curve_at(self.window)

    def peaks_by_window(self) -> dict[int, Integers]:
        """The peaks at each of six windows that the text has room for."""
        sizes = (size for size in (25, 35, 50, 70, 100, 150) if 2 * size <= len(self.tokens))
        return {size: peaks(self.curve_at(size), size // 2) for size in sizes}


class Found(NamedTuple):
    """The switches in order, the features that explain them, and what else a method has to say.

    Only one that names voices gives ``segments``.
    """

    switches: list[Switch]
    measures: list[Measure]
    segments: Sequence[Segment] = ()
    settings: Mapping[str, Any] = {}
    notices: tuple[str, ...] = ()
    works: Works | None = None


class Method(ABC):
    """``label`` names it in the explorer, and ``account`` in a methods paragraph.

    One that ``names_voices`` takes a detail, a number of voices, boundaries and passages.
    """

    label: str
    account: str
    names_voices: bool

    @abstractmethod
    def find(self, task: Task) -> Found:
        """The switches of a text."""
