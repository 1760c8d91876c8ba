"""The controls of the analysis."""

import re
from collections.abc import Callable
from typing import Any

import ipywidgets as ui

from workbench.curve import DISTANCES
from workbench.epanaphora.rules import CONSTRAINTS
from workbench.errors import WorkbenchError
from workbench.explorer.linked import CURVE_LANE, RETURNS_LANE
from workbench.explorer.session import WINDOWS_LANE, Session
from workbench.explorer.widgets import Html, button, column, row, wired
from workbench.features.families import CHOSEN_BY_TEXT, DEFAULT_SET, FAMILIES, SETS, VERSE_ONLY
from workbench.repetition.figures import FIGURES, UNITS, units_for
from workbench.repetition.search import WORTH_A_LOOK
from workbench.text.model import counted
from workbench.text.segments import UNNAMED
from workbench.voices.methods import METHODS
from workbench.voices.settings import VoiceSettings

_METHODS = {method.label: name for name, method in METHODS.items()}
_JUDGES = {"The model": "model", **{f"The thesis, {name}": name for name in CONSTRAINTS}}
_OWN, _WIDEST, _ALL = "My labels", 300, "all"


def _lanes(session: Session) -> dict[str, str]:
    families = {name: family for name, family in FAMILIES.items() if name not in CHOSEN_BY_TEXT}
    names = [member for name, family in families.items() for member in family.members or [name]]
    usable = [name for name in names if session.text.form == "verse" or name not in VERSE_ONLY]
    features = {name.replace("-", " "): name for name in usable}
    return {
        "nothing more": "",
        "the map of returns": RETURNS_LANE,
        "the paper's curve": CURVE_LANE,
        "peaks at each window": WINDOWS_LANE,
        **features,
    }


def _top(typed: str) -> int | None:
    if typed.strip().lower() in ("", _ALL):
        return None
    if not re.fullmatch(r"0*[1-9][0-9]{0,8}", digits := typed.strip().replace(",", "")):
        raise WorkbenchError("Give the number of switches to keep, such as 12, or “all”.")
    return int(digits)


class Controls:
    """The few that matter most in ``main``, and the others in ``more``."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._of_voices: dict[str, Any] = {
            "method": ui.Dropdown(description="Method", options=_METHODS),
            "detail": ui.FloatSlider(0.5, max=1, step=0.05, description="Detail"),
            "window": ui.IntSlider(50, min=1, max=_WIDEST, description="Window"),
            "top": ui.Text(
                description="Switches",
                tooltip="Keep only so many of the strongest, or all",
                continuous_update=False,
                layout={"width": "120px"},
            ),
            "voices": ui.Dropdown(
                description="Voices", options={"estimated": 0, **{str(n): n for n in range(1, 21)}}
            ),
            "spacing": ui.IntSlider(25, min=1, max=_WIDEST, description="Spacing"),
            "distance": ui.Dropdown(description="Distance", options=DISTANCES),
        }
        for name, control in self._of_voices.items():
            wired(session, control, self._setter(name))
        self._families = self._boxes(
            FAMILIES, "feature", lambda on: session.set_voices(features=on)
        )
        self._figures = self._boxes(
            FIGURES, "figure", lambda on: session.set_repetitions(figure=on)
        )
        self._units = self._boxes(UNITS, "unit", lambda on: session.set_repetitions(unit=on))
        for name, box in self._figures.items():
            box.tooltip = FIGURES[name].definition
        self._score = ui.FloatSlider(WORTH_A_LOOK, max=1, step=0.05, description="Least score")
        wired(session, self._score, lambda score: session.set_repetitions(min_score=score))
        self._judge = ui.Dropdown(description="Judge", options=[*_JUDGES, _OWN])
        wired(session, self._judge, self._set_judge)
        self._lane = ui.Dropdown(description="Also show", options=_lanes(session))
        wired(session, self._lane, lambda name: setattr(session, "also_shown", name))
        self._hint = Html()

        first, second = list(self._of_voices.values())[:4], list(self._of_voices.values())[4:]
        self._counts = Html().add_class("wb-grows")
        self.main = row(*first, self._counts)
        self.more = column(
            row(self._lane, *second),
            Html("<h3>Repetitions</h3>"),
            row(self._score, self._judge),
            row(*self._figures.values()),
            Html("<small>Sought in each</small>"),
            row(*self._units.values()),
            self._hint,
            row(*self._families.values()),
            row(
                button(
                    session, "The usual features", lambda: session.set_voices(features=DEFAULT_SET)
                ),
                button(session, "The usual settings", self._reset, "Put every setting back"),
            ),
        )

    def _reset(self) -> None:
        session = self._session
        session.voice_settings, session.repetition_settings = {"method": "recurring"}, {}
        session.open(session.text, session.reader)

    def _setter(self, name: str) -> Callable[[Any], None]:
        def set_value(value: Any) -> None:
            value = _top(value) if name == "top" else value or None if name == "voices" else value
            # As in the paper, the spacing follows the window until it is set again.
            changed = {"spacing": None} if name == "window" else {}
            self._session.set_voices(**changed, **{name: value})

        return set_value

    def _boxes(self, names: Any, noun: str, action: Callable[[list[str]], None]) -> dict[str, Any]:
        boxes = {n: ui.Checkbox(description=n.replace("-", " "), indent=False) for n in names}

        def set_ticked(_: bool) -> None:
            if not (ticked := [n for n, box in boxes.items() if box.value]):
                raise WorkbenchError(f"Leave at least one {noun} ticked.")
            action(ticked)

        for box in boxes.values():
            wired(self._session, box, set_ticked)
        return boxes

    @property
    def changed(self) -> int:
        """How many of the settings in ``more`` are not the usual ones."""
        session, used = self._session, self._session.voices.settings
        features = {name for name, box in self._families.items() if box.value}
        return sum(
            [
                bool(used.get("voices")),
                used["spacing"] != max(1, used["window"] // 2) and not session.voices.names,
                used["distance"] != VoiceSettings.distance,
                features != set(SETS[DEFAULT_SET]),
                not all(box.value for box in self._figures.values()),
                {n for n, box in self._units.items() if box.value} != {*units_for(session.text)},
                self._score.value != WORTH_A_LOOK,
                _JUDGES.get(self._judge.value) != "model",
            ]
        )

    def _set_judge(self, name: str) -> None:
        if name == _OWN:
            self._session.learn()
        else:
            self._session.set_repetitions(judge=_JUDGES[name])
            self._session.is_judged_by_labels = False

    def show(self) -> None:
        """Set each control to what is in force, which undoes a setting that was refused."""
        session, used = self._session, self._session.voices.settings
        is_curve = not METHODS[used["method"]].names_voices
        self._of_voices["window"].max = max(used["window"], min(_WIDEST, len(session.tokens) // 2))
        for name, control in self._of_voices.items():
            if name == "top":
                control.value = str(used["top"] or _ALL)
            elif name in used:
                control.value = used[name] or 0
        for control in (self._score, *self._of_voices.values()):
            if control.has_trait("step"):
                control.continuous_update = not session.is_long
        has_window = is_curve or session.also_shown not in ("", WINDOWS_LANE, RETURNS_LANE)
        is_ours = not is_curve and not session.voices.is_from_edition
        applies = {
            "detail": is_ours,
            "voices": is_ours,
            "spacing": is_curve,
            "top": is_curve or is_ours,
        }
        for name, is_shown in (applies | {"window": has_window}).items():
            self._of_voices[name].layout.display = None if is_shown else "none"
        found = session.repetitions.settings
        # What was asked for: a figure that is ticked may still have no unit to be sought in.
        ticked = (
            SETS.get(used["features"], used["features"].split(", ")),
            session.repetition_settings.get("figure", FIGURES),
            session.repetition_settings.get("unit", units_for(session.text)),
        )
        for boxes, names in zip((self._families, self._figures, self._units), ticked, strict=True):
            for name, box in boxes.items():
                box.value = name in names
        for name, box in self._units.items():
            box.layout.display = None if name in units_for(session.text) else "none"
        self._score.value = found["min_score"]
        self._judge.value = next((n for n, j in _JUDGES.items() if j == found["judge"]), _OWN)
        if len(self._lane.options) != len(lanes := _lanes(session)):
            self._lane.options = lanes
        self._lane.value = session.also_shown
        self._hint.value = "<h3>Features</h3>" + (
            "" if is_curve else "<small>With this method they shape the reasons and the paper's "
            "curve. They do not move the switches.</small>"
        )  # fmt: skip
        counts = [
            counted(len(session.voices.switches), "switch", "switches"),
            *([counted(named, "voice")] if (named := len(session.hues.keys() - {UNNAMED})) else []),
            counted(len(session.repetitions), "repetition"),
        ]
        self._counts.value = f"<small>{' · '.join(counts)}</small>"
