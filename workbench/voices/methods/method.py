"""What a method of finding switches is given, and what it gives back."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from workbench.arrays import Floats
from workbench.curve import change
from workbench.features.measure import Measure
from workbench.speakers.merges import DoubtfulMerge
from workbench.speakers.relabelling import Relabelling
from workbench.text.segments import GivenTeller, Segment
from workbench.text.tokens import Tokens
from workbench.voices.constraints import UserConstraints
from workbench.voices.settings import VoiceSettings
from workbench.voices.switches import Switch


@dataclass(frozen=True, eq=False)
class Task:
    """One text, with the settings worked out for it and the features of its curve."""

    tokens: Tokens
    settings: VoiceSettings
    constraints: UserConstraints
    measures: Sequence[Measure]
    window: int
    spacing: int
    tellers: tuple[GivenTeller, ...] = ()

    def curve_at(self, window: int) -> Floats:
        """The change curve of those features."""
        columns = (measure.over_windows(window) for measure in self.measures)
        return change(columns, window, self.settings.distance)

    @cached_property
    def curve(self) -> Floats:
        """The same at the chosen window."""
        return self.curve_at(self.window)


class Findings(NamedTuple):
    """Segments that cover the text, the switches between them, and the features that explain those.

    The rest is for a method that has more to say; ``Segmentation`` describes each.
    """

    segments: list[Segment]
    switches: list[Switch]
    measures: Sequence[Measure]
    settings: Mapping[str, Any] = {}
    notices: tuple[str, ...] = ()
    speeches: Callable[[], list[Segment]] = list
    tellings: Sequence[Segment] = ()
    relabelling: Relabelling = Relabelling((), ())
    chances: Floats | None = None
    questions: Callable[[int], list[Segment]] | None = None
    doubtful_merges: Callable[[], list[DoubtfulMerge]] = list
    free_indirect: Callable[[], list[Segment]] = list


class Method(ABC):
    """``label`` names it in the explorer, and ``account`` in a methods paragraph.

    One that ``names_voices`` takes a detail, a number of voices, boundaries and passages.
    """

    label: str
    account: str
    names_voices: bool

    @abstractmethod
    def find(self, task: Task) -> Findings:
        """The segments and switches of a text."""
