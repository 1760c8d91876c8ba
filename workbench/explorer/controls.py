"""The controls of the analysis."""

from collections.abc import Callable
from typing import Any

import ipywidgets as ui

from workbench.curve import DISTANCES
from workbench.epanaphora.paragraphs import UNITS
from workbench.epanaphora.rules import CONSTRAINTS
from workbench.explorer.linked import WINDOWS_LANE
from workbench.explorer.session import Session
from workbench.explorer.widgets import Html, button, column, row, wired
from workbench.features.families import DEFAULT_SET, FAMILIES, OF_VERSE, RANKED, SETS
from workbench.repetition.figures import FIGURES
from workbench.repetition.search import WORTH_A_LOOK
from workbench.voices.methods import METHODS

_METHODS = {method.label: name for name, method in METHODS.items()}
_TOPS = {**{str(n): n for n in (1, 2, 3, 5, 8, 12, 20, 30, 50, 100, 200)}, "all": None}
_JUDGES = {"The model": "model", **{f"The thesis, {name}": name for name in CONSTRAINTS}}
_OWN, _WIDEST, _LIVE_TOKENS = "My labels", 300, 30_000


def _lanes(session: Session) -> dict[str, str]:
    families = {name: family for name, family in FAMILIES.items() if name not in RANKED}
    names = [member for name, family in families.items() for member in family.members or [name]]
    usable = [name for name in names if session.text.form == "verse" or name not in OF_VERSE]
    features = {name.replace("-", " "): name for name in usable}
    return {"nothing more": "", "peaks at each window": WINDOWS_LANE, **features}


class Controls:
    """The few that matter most in ``main``, and the others in ``more``."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._of_voices: dict[str, Any] = {
            "method": ui.Dropdown(description="Method", options=_METHODS),
            "detail": ui.FloatSlider(0.5, max=1, step=0.05, description="Detail"),
            "window": ui.IntSlider(50, min=1, max=_WIDEST, description="Window"),
            "top": ui.SelectionSlider(options=_TOPS, label="all", description="Switches"),
            "voices": ui.Dropdown(
                description="Voices", options={"estimated": 0, **{str(n): n for n in range(1, 21)}}
            ),
            "spacing": ui.IntSlider(25, min=1, max=_WIDEST, description="Spacing"),
            "distance": ui.Dropdown(description="Distance", options=DISTANCES),
        }
        for name, control in self._of_voices.items():
            wired(session, control, self._setter(name))
        self._families = self._boxes(FAMILIES, lambda on: session.set_voices(features=on))
        self._figures = self._boxes(FIGURES, lambda on: session.set_repetitions(figure=on))
        self._units = self._boxes(UNITS, lambda on: session.set_repetitions(unit=on))
        self._score = ui.FloatSlider(WORTH_A_LOOK, max=1, step=0.05, description="Least score")
        wired(session, self._score, lambda score: session.set_repetitions(min_score=score))
        self._judge = ui.Dropdown(description="Judge", options=[*_JUDGES, _OWN])
        wired(session, self._judge, self._set_judge)
        self._lane = ui.Dropdown(description="Also show", options=_lanes(session))
        wired(session, self._lane, lambda name: setattr(session, "also_shown", name))
        self._hint = Html()

        first, second = list(self._of_voices.values())[:4], list(self._of_voices.values())[4:]
        usual = button(
            session, "The usual features", lambda: session.set_voices(features=DEFAULT_SET)
        )
        self.main = row(*first)
        self.more = column(
            row(*second, self._lane),
            self._hint,
            row(*self._families.values(), usual),
            Html("<h4>Repetitions</h4>"),
            row(*self._figures.values(), *self._units.values()),
            row(self._score, self._judge),
        )

    def _setter(self, name: str) -> Callable[[Any], None]:
        def set_value(value: Any) -> None:
            # As in the paper, the spacing follows the window until it is set again.
            changed = {"spacing": None} if name == "window" else {}
            self._session.set_voices(
                **changed, **{name: value or None if name == "voices" else value}
            )

        return set_value

    def _boxes(self, names: Any, action: Callable[[list[str]], None]) -> dict[str, Any]:
        boxes = {n: ui.Checkbox(description=n.replace("-", " "), indent=False) for n in names}
        for box in boxes.values():
            wired(self._session, box, lambda _: action([n for n, b in boxes.items() if b.value]))
        return boxes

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
                control.index = list(_TOPS.values()).index(used["top"])
            elif name in used:
                control.value = used[name] or 0
        for control in (self._score, *self._of_voices.values()):
            if control.has_trait("continuous_update"):
                control.continuous_update = len(session.tokens) <= _LIVE_TOKENS
        for name in ("detail", "voices", "spacing"):
            self._of_voices[name].disabled = is_curve != (name == "spacing")
        found = session.repetitions.settings
        ticked = [used["features"], found["figures"], found["units"]]
        for boxes, names in zip((self._families, self._figures, self._units), ticked, strict=True):
            for name, box in boxes.items():
                box.value = name in SETS.get(names, names.split(", "))
        self._units["line"].disabled = session.text.form == "prose"
        self._score.value = found["min_score"]
        self._judge.value = next((n for n, j in _JUDGES.items() if j == found["judge"]), _OWN)
        if len(self._lane.options) != len(lanes := _lanes(session)):
            self._lane.options = lanes
        self._lane.value = session.also_shown
        self._hint.value = "<h4>Features of the curve</h4>" + (
            "" if is_curve else "<small>With recurring voices, the window and the features shape "
            "the curve and the reasons. They do not move the switches.</small>"
        )  # fmt: skip
