"""What ``find_voices`` gives."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from workbench.api.result import Result
from workbench.display.phrases import excerpt, one_line
from workbench.errors import WorkbenchError, require_whole
from workbench.features.measure import Floats
from workbench.text.model import Text, counted
from workbench.voices.reasons import Reason
from workbench.voices.segmentation import Segment, Segmentation, Switch

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

    from workbench.annotations.reading import Reading
    from workbench.voices.portraits import Portrait

_KEYS = ("line", "printed_line", "offset", "token", "strength", "confidence", "rank", "voice")


@dataclass(eq=False, repr=False)
class Voices(Result):
    """The switches, segments and voices of a text. ``find_voices`` makes it."""

    text: Text
    settings: dict[str, Any]
    notices: tuple[str, ...]
    _found: Segmentation
    _draw_curve: Callable[[], Floats]

    @property
    def switches(self) -> tuple[Switch, ...]:
        """Where each new voice begins, in the order of the text."""
        return self._found.switches

    @property
    def segments(self) -> list[Segment]:
        """The whole text, cut at each switch."""
        return self._found.segments

    @property
    def names(self) -> list[str]:
        """The voices in the order in which they enter. The curve names none."""
        return list(dict.fromkeys(part.voice for part in self.segments if part.voice))

    @cached_property
    def curve(self) -> Floats:
        """The paper's change curve at each token. It is NaN within a window of either end."""
        return self._draw_curve()

    def strongest(self, count: int | None = None) -> list[Switch]:
        """The switches, from the strongest down."""
        require_whole("count", 0 if count is None else count, 0)
        return sorted(self.switches, key=lambda switch: switch.rank)[:count]

    def evidence(self, switch: Switch) -> list[Reason]:
        """What changed most at a switch, and the words that carry each change."""
        if not isinstance(switch, Switch):
            raise WorkbenchError("evidence() takes one of the switches, such as .switches[0].")
        return self._found.evidence(switch)

    @cached_property
    def _portraits(self) -> list["Portrait"]:
        from workbench.voices.portraits import portraits_of

        found, names = self._found, [part.voice for part in self.segments if part.voice]
        starts = [0, *(switch.token for switch in self.switches)]
        return portraits_of(found.tokens, found.measures, starts, names) if names else []

    def portraits(self) -> "pd.DataFrame":
        """A row for each voice: how much it says, and its typical words, features and lines."""
        import pandas as pd

        text = self.text
        rows = [
            [
                *portrait[:3],
                ", ".join(portrait.words),
                ", ".join(portrait.features),
                " | ".join(
                    f"{one_line(text.string[a:b])} ({text.cite(a)})" for a, b in portrait.lines
                ),
            ]
            for portrait in self._portraits
        ]
        columns = ["voice", "passages", "share", "words", "features", "typical_lines"]
        return pd.DataFrame(rows, columns=columns)

    def summary(self) -> str:
        """What was found, in a sentence."""
        switches = counted(len(self.switches), "switch", "switches")
        size = f"{len(self._found.tokens):,} tokens"
        if not self.names:
            return f"{switches} in {size}, at a window of {self.settings['window']}"
        if not self.switches:
            return f"No switch in {size}: one voice throughout"
        sure = sum(switch.confidence == "high" for switch in self.switches)
        return (
            f"{switches} ({sure:,} with high confidence) among {len(self.names)} voices in {size}"
        )

    def to_frame(self) -> "pd.DataFrame":
        """A row for each switch. ``line`` is the plain count, ``printed_line`` the edition's."""
        import pandas as pd

        rows = [
            [
                *(getattr(s, name) for name in _KEYS),
                self.text.cite(s.offset),
                excerpt(self.text, s.offset),
                ", ".join(s.reasons),
            ]
            for s in self.switches
        ]
        return pd.DataFrame(rows, columns=[*_KEYS, "citation", "opens_with", "what_changed"])

    def plot(self, reading: "Reading | None" = None) -> "Figure":
        """The curve, with the strongest switches labelled by line, above a lane for each voice."""
        from workbench.display.figures import voices_figure

        if reading and reading.text.string != self.text.string:
            raise WorkbenchError("That reading is of another text.")
        drawn = reading.segments if reading else ()
        return voices_figure(self._found, self.curve, self.settings["window"], drawn)

    def _findings(self) -> dict[str, Any]:
        return {
            "switches": [
                {
                    **{key: getattr(switch, key) for key in _KEYS},
                    "citation": self.text.cite(switch.offset),
                    "reasons": list(switch.reasons),
                }
                for switch in self.switches
            ],
            "segments": [part._asdict() for part in self.segments],
            "voices": [portrait._asdict() | _as_lists(portrait) for portrait in self._portraits],
        }

    def _reading_table(self, most: int | None = None) -> list[list[str]]:
        is_named = bool(self.names)
        rows = [
            [
                self.text.cite(s.offset),
                *(
                    [f"{s.strength:.2f} {s.confidence}", str(s.voice)]
                    if is_named
                    else [f"{s.strength:.2f}"]
                ),
                excerpt(self.text, s.offset),
                ", ".join(s.reasons),
            ]
            for s in (self.strongest(most) if most else self.switches)
        ]
        measured = ["Confidence", "Voice"] if is_named else ["Strength"]
        return [[self.text.line_noun.title(), *measured, "Opens with", "What changed"], *rows]


def _as_lists(portrait: "Portrait") -> dict[str, list[Any]]:
    lines = [list(span) for span in portrait.lines]
    return {"words": list(portrait.words), "features": list(portrait.features), "lines": lines}
