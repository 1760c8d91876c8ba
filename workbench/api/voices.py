"""Where the voice changes."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from workbench.api.result import Result
from workbench.display.phrases import excerpt
from workbench.errors import require_choice, require_whole
from workbench.features.custom import Feature
from workbench.features.families import DEFAULT_SET
from workbench.features.measure import Floats, Measure
from workbench.features.profile import Resources, Tagger
from workbench.features.selection import Choices, listed, measures_of
from workbench.features.sentiment import SENTIMENTS
from workbench.features.vectors import Vectors, load_vectors
from workbench.files import PathLike
from workbench.sources.reading import SAMPLE, Source, as_text
from workbench.text.model import Text, counted
from workbench.text.tokens import tokenize
from workbench.voices.curve import DISTANCES, standardised
from workbench.voices.reasons import Reason
from workbench.voices.segmentation import Segment, Segmentation, Switch, require_room, segment

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

METHODS = ("curve",)
DEFAULT_WINDOW = 50


@dataclass(eq=False, repr=False)
class Voices(Result):
    """The switches and segments of a text. ``find_voices`` makes it."""

    text: Text
    settings: dict[str, Any]
    notices: tuple[str, ...]
    _found: Segmentation

    @property
    def switches(self) -> tuple[Switch, ...]:
        """Where each new voice begins, in the order of the text."""
        return self._found.switches

    @property
    def segments(self) -> list[Segment]:
        """The whole text, cut at each switch."""
        return self._found.segments

    @property
    def curve(self) -> Floats:
        """The change at each token. It is NaN within a window of either end."""
        return self._found.curve

    def strongest(self, count: int | None = None) -> list[Switch]:
        """The switches, from the strongest down."""
        return sorted(self.switches, key=lambda switch: switch.rank)[:count]

    def evidence(self, switch: Switch) -> list[Reason]:
        """What changed most at a switch, and the words that carry each change."""
        return self._found.evidence(switch)

    def summary(self) -> str:
        """What was found, in a sentence."""
        switches = counted(len(self.switches), "switch", "switches")
        return f"{switches} in {len(self.curve):,} tokens, at a window of {self._found.window}"

    def to_frame(self) -> "pd.DataFrame":
        """A row for each switch. ``line`` is the plain count, ``printed_line`` the edition's."""
        import pandas as pd

        columns = ["line", "printed_line", "offset", "token", "strength", "rank"]
        rows = [
            [
                *(getattr(s, name) for name in columns),
                excerpt(self.text, s.offset),
                ", ".join(s.reasons),
            ]
            for s in self.switches
        ]
        return pd.DataFrame(rows, columns=[*columns, "opens_with", "what_changed"])

    def plot(self) -> "Figure":
        """The curve, with the strongest switches labelled by line."""
        from workbench.display.figures import voices_figure

        return voices_figure(self._found)

    def _findings(self) -> dict[str, Any]:
        keys = ("offset", "line", "strength", "printed_line", "token", "rank")
        return {
            "switches": [
                {**{key: getattr(switch, key) for key in keys}, "reasons": list(switch.reasons)}
                for switch in self.switches
            ],
            "segments": [part._asdict() for part in self.segments],
        }

    def _reading_table(self, most: int | None = None) -> list[list[str]]:
        rows = [
            [
                str(s.printed_line),
                f"{s.strength:.2f}",
                excerpt(self.text, s.offset),
                ", ".join(s.reasons),
            ]
            for s in (self.strongest(most) if most else self.switches)
        ]
        return [[self.text.line_noun.title(), "Strength", "Opens with", "What changed"], *rows]


def _names(choices: list[str | Feature]) -> str:
    return ", ".join(item if isinstance(item, str) else item.name for item in choices)


def _own_notices(chosen: list[str | Feature], measures: list[Measure], window: int) -> list[str]:
    own = [item for item in chosen if isinstance(item, Feature)]
    notices = [notice for feature in own for notice in feature.notices]
    for measure in measures[len(measures) - len(own) :]:
        if standardised(measure.over_windows(window)) is None:
            notices.append(
                f"{measure.name!r} is the same all through this text, so it shows nothing."
            )
    return notices


def find_voices(
    text: Source = SAMPLE,
    *,
    method: str = "curve",
    window: int = DEFAULT_WINDOW,
    spacing: int | None = None,
    distance: str = "city-block",
    features: Choices = DEFAULT_SET,
    without: Choices = (),
    top: int | None = None,
    sentiment: str = "vader",
    vectors: Vectors | PathLike | None = None,
    tagger: Tagger | None = None,
) -> Voices:
    """Find where the voice changes in a text, a file or a catalogue name.

    The curve compares ``window`` tokens before each point with as many after it. A switch is the
    highest point within ``spacing`` tokens (half a window, if left out), and ``top`` keeps only
    the strongest. ``docs/voices.md`` lists the features and the other choices.

    >>> voices = find_voices("sample", method="curve", top=3)
    >>> [switch.rank for switch in voices.strongest()]
    [1, 2, 3]
    """
    require_choice("method", method, METHODS)
    require_whole("window", window, 1)
    require_choice("distance", distance, DISTANCES)
    require_choice("sentiment", sentiment, SENTIMENTS)
    spacing = max(1, window // 2) if spacing is None else spacing
    require_whole("spacing", spacing, 1)
    if top is not None:
        require_whole("top", top, 1)
    if vectors is not None and not isinstance(vectors, Vectors):
        vectors = load_vectors(vectors)
    chosen, left_out = listed(features), listed(without)
    text = as_text(text)
    tokens = tokenize(text)
    require_room(tokens, window)

    measures = measures_of(text, chosen, left_out, Resources(sentiment, vectors, tagger))
    settings = {
        "method": method,
        "window": int(window),
        "spacing": int(spacing),
        "distance": distance,
        "features": _names(chosen),
        "without": _names(left_out) or None,
        "top": None if top is None else int(top),
        "sentiment": sentiment,
        "vectors": vectors.name if vectors else "bundled",
        "tagger": "own" if tagger else "bundled",
    }
    notices = (*text.notices, *_own_notices(chosen, measures, window))
    return Voices(
        text, settings, notices, segment(tokens, measures, window, spacing, distance, top)
    )
