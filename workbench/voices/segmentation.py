"""A text's switches and segments, by any method."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from operator import attrgetter
from typing import Any

from workbench.arrays import Floats, Integers, standardised
from workbench.curve import DISTANCES, peaks
from workbench.errors import WorkbenchError, require_choice, require_share, require_whole
from workbench.features.custom import Feature
from workbench.features.measure import Measure
from workbench.features.selection import LaterMeasures, measures_of, require_room
from workbench.memory import collector_paused
from workbench.speakers.cast import Character
from workbench.speakers.merges import DoubtfulMerge
from workbench.speakers.relabelling import Relabelling
from workbench.text.citations import excerpt
from workbench.text.model import Text, counted
from workbench.text.segments import JOINT_SPEAKERS, UNNAMED, Segment
from workbench.text.tokens import Tokens, tokenize
from workbench.voices.constraints import constraints_of, given_tellers
from workbench.voices.corrections import Corrections
from workbench.voices.methods import METHODS
from workbench.voices.methods.method import Findings, Method, Task
from workbench.voices.portraits import Portrait, portraits_of
from workbench.voices.reasons import Reason, reasons_between
from workbench.voices.settings import DEFAULT_WINDOW, EDITION, FOUND, VoiceSettings
from workbench.voices.strengths import DEFAULT_DETAIL
from workbench.voices.switches import Switch

SWITCH_KEYS = ("line", "printed_line", "offset", "token", "strength", "confidence", "rank", "voice")
_USUAL_WINDOWS = (25, 35, 50, 70, 100, 150)


@dataclass(eq=False, repr=False)
class Segmentation:
    """The voices of one text, and the ``settings`` with which they were found."""

    text: Text
    settings: dict[str, Any]
    notices: tuple[str, ...]
    _task: Task
    _found: Findings

    @property
    def segments(self) -> list[Segment]:
        """The whole text, in passages of one voice each."""
        return self._found.segments

    @cached_property
    def switches(self) -> tuple[Switch, ...]:
        """Where each later segment begins, or with ``top`` the strongest of those, in order."""
        return tuple(self._found.switches)

    @cached_property
    def speeches(self) -> list[Segment]:
        """Each speech, with its speaker, clues and rivals. It lies in a segment of that voice."""
        return list(self._found.speeches())

    @cached_property
    def free_indirect(self) -> list[Segment]:
        """The narration that takes on a character's voice, in order. It makes no switch.

        Each passage has its ``chance``, its ``clues`` and, if we can tell whose, its ``voice``.
        """
        return self._found.free_indirect()

    @cached_property
    def tellings(self) -> list[Segment]:
        """Each teller's stretches, by start and level. A tale lies within the telling around it."""
        return list(self._found.tellings)

    @cached_property
    def tellers(self) -> list[str]:
        """Those who tell, in the order in which they begin. The curve names none."""
        return list(dict.fromkeys(str(telling.voice) for telling in self.tellings))

    @property
    def tokens(self) -> Tokens:
        """The words and marks of the text."""
        return self._task.tokens

    @property
    def measures(self) -> list[Measure]:
        """The features by which the switches are explained."""
        return list(self._found.measures)

    @property
    def asked(self) -> VoiceSettings:
        """The arguments as they were given."""
        return self._task.settings

    @property
    def is_fitted(self) -> bool:
        """Whether the scholar gave marks, to which the rest was fitted."""
        corrections = self.asked.corrections
        return bool(self._task.constraints or corrections.starts or corrections.no_switch)

    @property
    def is_from_edition(self) -> bool:
        """Whether the speakers are those that the edition marks."""
        return self.settings.get("speakers") == EDITION

    @property
    def has_edition(self) -> bool:
        """Whether any of them are, as those of a play in a volume."""
        return self.settings.get("speakers") not in (None, FOUND)

    @cached_property
    def without_edition(self) -> "Segmentation":
        """What the models find when the edition's speakers, and any reading, are hidden."""
        return segment_text(
            self.text, replace(self.asked, speakers=FOUND, corrections=Corrections())
        )

    @property
    def relabelling(self) -> Relabelling:
        """How the scholar's characters stand to those who were found."""
        return self._found.relabelling

    @cached_property
    def names(self) -> list[str]:
        """The voices in the order in which they enter. The curve names none."""
        return list(dict.fromkeys(part.voice for part in self.segments if part.voice))

    def segment_at(self, offset: int) -> Segment:
        """The segment that holds an offset."""
        return self.segments[bisect_right(self.segments, offset, key=attrgetter("start")) - 1]

    @cached_property
    def cast(self) -> tuple[Character, ...]:
        """The speakers in order of entry, with their aliases, and then the rest of a given cast."""
        heard = {name: Character(name) for part in self.segments for name in part.speakers}
        return tuple((heard | self.relabelling.cast()).values())

    @cached_property
    def silent(self) -> tuple[Character, ...]:
        """Those who have free indirect passages, but are not in the ``cast``."""
        names = (n for p in self.free_indirect if p.voice for n in p.voice.split(JOINT_SPEAKERS))
        others = {UNNAMED, *(each.name for each in self.cast)}
        return tuple(Character(name) for name in dict.fromkeys(names) if name not in others)

    def questions(self, count: int = 10) -> list[Segment]:
        """The doubtful speeches whose answers should settle most others, the best first."""
        require_whole("count", count, 0)
        return self._found.questions(count) if self._found.questions else []

    def doubtful_merges(self) -> list[DoubtfulMerge]:
        """Pairs of speakers who may be one person, by how many speeches a merge should put right.

        Two characters whom the scholar has listed are taken to be two people.
        """
        return self._found.doubtful_merges()

    @property
    def chances(self) -> Floats | None:
        """The model's probability of a switch at each token. The curve and an edition have none."""
        return self._found.chances

    @property
    def curve(self) -> Floats:
        """The paper's change curve at each token. It is NaN within a window of either end."""
        return self._task.curve

    def peaks_by_window(self) -> dict[int, Integers]:
        """Where that curve peaks, at each of six windows that the text has room for."""
        windows = (window for window in _USUAL_WINDOWS if 2 * window <= len(self.tokens))
        return {window: peaks(self._task.curve_at(window), window // 2) for window in windows}

    def strongest(self, count: int | None = None) -> list[Switch]:
        """The switches, from the strongest down."""
        require_whole("count", 0 if count is None else count, 0)
        return sorted(self.switches, key=attrgetter("rank"))[:count]

    def evidence(self, switch: Switch, most: int = 3) -> list[Reason]:
        """What changed most at a switch, and the words that carry each change."""
        if not isinstance(switch, Switch):
            raise WorkbenchError("evidence() takes one of the switches, such as .switches[0].")
        return reasons_between(self.tokens, self.measures, switch.changes, switch.sides, most)

    @cached_property
    def typical(self) -> list[Portrait]:
        """What is typical of each voice, in order of entry."""
        return portraits_of(self.tokens, self.measures, self.segments) if self.names else []

    def summary(self) -> str:
        """What was found, in a sentence."""
        switches = counted(len(self.switches), "switch", "switches")
        size = f"{len(self.tokens):,} tokens"
        if not self.names:
            return f"{switches} in {size}, at a window of {self.settings['window']}"
        if not self.switches:
            return f"No switch in {size}: one voice throughout"
        sure = sum(switch.confidence == "high" for switch in self.switches)
        counts = {
            "voice": len(self.names) - (UNNAMED in self.names),
            "unnamed passage": sum(part.voice == UNNAMED for part in self.segments),
        }
        voices = " and ".join(counted(count, noun) for noun, count in counts.items() if count)
        how = (
            "as the edition marks them"
            if self.is_from_edition
            else f"{sure:,} with high confidence"
        )
        return f"{switches} ({how}) among {voices} in {size}"

    def records(self) -> Iterator[dict[str, Any]]:
        """Each switch as the cells of a table."""
        for switch in self.switches:
            segment = switch.segment
            yield {
                **{key: getattr(switch, key) for key in SWITCH_KEYS},
                "citation": self.text.cite(switch.offset),
                "opens_with": excerpt(self.text, switch.offset),
                "what_changed": ", ".join(switch.reasons),
                "speaker": segment.speaker,
                "speaker_confidence": segment.speaker_confidence,
                "speaker_evidence": "; ".join(clue.phrase for clue in segment.clues),
                "teller": segment.teller,
                "level": segment.level,
                "marked": segment.marked,
            }


def check_settings(settings: VoiceSettings) -> Method:
    """Refuse settings that would suit no text, and give the method that they name."""
    require_choice("method", settings.method, METHODS)
    require_choice("distance", settings.distance, DISTANCES)
    require_share("detail", settings.detail)
    for name in ("window", "spacing", "top", "voices"):
        if (number := getattr(settings, name)) is not None:
            require_whole(name, number, 1)
    method = METHODS[settings.method]
    if not method.names_voices and (settings.voices or settings.detail != DEFAULT_DETAIL):
        raise WorkbenchError(f"The {settings.method} takes no detail and no number of voices.")
    if settings.speakers is not None:
        require_choice("speakers", settings.speakers, [EDITION, FOUND])
    if not method.names_voices and (settings.cast or settings.speakers == EDITION):
        raise WorkbenchError(f"The {settings.method} names no speakers.")
    if settings.tellers and (settings.voices or not method.names_voices):
        raise WorkbenchError("Tellers need the default method, without a number of voices.")
    return method


def _names(choices: Sequence[str | Feature]) -> str:
    return ", ".join(item if isinstance(item, str) else item.name for item in choices)


def _notices_of_own_features(task: Task) -> Iterator[str]:
    own = [item for item in task.settings.features if isinstance(item, Feature)]
    yield from (notice for feature in own for notice in feature.notices)
    for measure in task.measures[-len(own) :] if own else ():
        if not standardised(measure.over_windows(task.window)).any():
            yield f"{measure.name!r} is the same all through this text, so it shows nothing."


@collector_paused()
def segment_text(text: Text, settings: VoiceSettings) -> Segmentation:
    """Find the switches of a text."""
    method, tokens, resources = check_settings(settings), tokenize(text), settings.resources
    constraints = constraints_of(tokens, settings.boundaries, settings.passages or {})
    if not method.names_voices and constraints:
        raise WorkbenchError(f"The {settings.method} takes no boundaries or passages.")
    if not method.names_voices:
        settings = replace(settings, corrections=Corrections())
    # Where the curve is only drawn, a short text gets a window that fits.
    fitting = max(1, min(DEFAULT_WINDOW, len(tokens) // 4))
    window = int(settings.window or (fitting if method.names_voices else DEFAULT_WINDOW))
    require_room(tokens, window)
    measure = partial(measures_of, text, settings.features, settings.without, resources)
    # Features that the scholar chose are measured at once, to find any fault in them.
    measures = measure() if settings.changes_the_curve else LaterMeasures(measure)
    spacing = int(settings.spacing or max(1, window // 2))
    tellers = (*given_tellers(tokens, settings.tellers or {}), *settings.corrections.tellers)
    task = Task(tokens, settings, constraints, measures, window, spacing, tellers)
    found = method.find(task)
    used = {
        "method": settings.method,
        **found.settings,
        **({"reading": settings.corrections.reader} if settings.corrections else {}),
        "window": window,
        "spacing": spacing,
        "distance": settings.distance,
        "features": _names(settings.features),
        "without": _names(settings.without) or None,
        "top": settings.top and int(settings.top),
        "sentiment": resources.sentiment.name if resources.sentiment else "vader",
        "vectors": resources.vectors.name if resources.vectors else "bundled",
        "tagger": "own" if resources.tagger else "bundled",
    }
    notices = (*text.notices, *_notices_of_own_features(task), *found.notices)
    return Segmentation(text, used, notices, task, found)
