"""What one explorer knows. The panels show it and change it, and hold nothing of their own."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from uuid import uuid4

from workbench.annotations.editing import ReadingFile
from workbench.annotations.file_format import Items, placed
from workbench.annotations.labels import LabelFile, checked, label_frame
from workbench.annotations.reading import Reading, guidance_from, reading_of
from workbench.annotations.store import UNNAMED, ConflictError, Store
from workbench.api.repetition_results import find_repetitions
from workbench.api.voice_results import find_voices
from workbench.arrays import Integers
from workbench.errors import WorkbenchError
from workbench.repetition.search import Repetition
from workbench.text.model import Span, Text
from workbench.text.tokens import tokenize
from workbench.voices.methods import METHODS
from workbench.voices.methods.recurring import ONLY_THE_CURVE
from workbench.voices.switches import Switch

_OF_THE_MODEL = ("detail", "voices")


@dataclass(frozen=True)
class Selection:
    """The word at the cursor, and what was last chosen: a switch, a repetition or passages."""

    cursor: int = 0
    switch: Switch | None = None
    repetition: Repetition | None = None
    passages: tuple[Span, ...] = ()
    is_far: bool = field(default=False, compare=False)


class Session:
    """A text with its results, the scholar's work on it, and what they have selected."""

    def __init__(self, text: Text, reader: str, folder: Path) -> None:
        self.folder, self.error, self.message, self.is_refusal = folder, "", "", False
        self.voice_settings: dict[str, Any] = {"method": "recurring"}
        self.repetition_settings: dict[str, Any] = {}
        self.redraw: Callable[[], None] = lambda: None
        self._is_busy = False
        self.open(text, reader)

    def open(self, text: Text, reader: str) -> None:
        """Turn to a text or a reader. If that fails, everything stays as it was."""
        settings = dict(self.voice_settings)
        if 2 * settings.get("window", 0) > len(tokenize(text)):
            del settings["window"]
        voices = find_voices(text, **self._arguments(settings))
        self.repetitions = self.to_label = find_repetitions(text, **self.repetition_settings)
        self.text, self.reader, self.voices, self.voice_settings = text, reader, voices, settings
        self.tokens, self.selection, self.is_guided = tokenize(text), Selection(), False
        self.reading_file = ReadingFile(self.folder, text, reader)
        self.label_file = LabelFile(self.folder, text, reader)
        self.also_shown = ""
        self._peaks: tuple[object, dict[int, Integers]] = (None, {})
        self.is_judged_by_labels, self._learnt = False, Items()
        self.offered = self._offered()

    def _offered(self) -> list[tuple[Store, Path, bool]]:
        """Work that this reader may want here, and whether it was done before they had a name."""
        offered: list[tuple[Store, Path, bool]] = []
        for file in (self.reading_file, self.label_file):
            offered += [(file, file.newer, False)] if file.newer else []
            unnamed = type(file)(self.folder, self.text, UNNAMED)
            with suppress(WorkbenchError):
                if self.reader != UNNAMED and unnamed.path.exists() and unnamed.current():
                    offered.append((file, unnamed.path, True))
        return offered

    def take_offered(self) -> None:
        """Add that work to the reader's own."""
        said = []
        for file, path, is_unnamed in self.offered:
            said.append(file.take(path))
            if is_unnamed:
                # Kept, but under a name that nobody is offered again and no class counts.
                path.rename(path.with_name(f"{path.name}.{uuid4().hex[:6]}.bak"))
        self.offered, self.message = [], " ".join(said)

    @staticmethod
    def _arguments(settings: dict[str, Any]) -> dict[str, Any]:
        takes_all = METHODS[settings["method"]].names_voices
        return {k: v for k, v in settings.items() if takes_all or k not in _OF_THE_MODEL}

    def set_voices(self, **changed: Any) -> None:
        """Find the voices again with some settings changed."""
        settings = self.voice_settings | changed
        arguments = self._arguments(settings)
        if self.is_guided and METHODS[settings["method"]].names_voices:
            arguments["boundaries"] = guidance_from(self.reading_file.reading())
        self.voices, self.voice_settings = find_voices(self.text, **arguments), settings
        if chosen := self.selection.switch:
            still = next((s for s in self.voices.switches if s.offset == chosen.offset), None)
            self.selection = replace(self.selection, switch=still, is_far=False)

    def set_repetitions(self, **changed: Any) -> None:
        """Find the repetitions again with some settings changed."""
        settings = self.repetition_settings | changed
        self.repetitions = self.to_label = find_repetitions(self.text, **settings)
        self.repetition_settings, self._learnt = settings, {}
        self.selection = replace(self.selection, repetition=None, is_far=False)

    def learn(self) -> None:
        """Judge the repetitions by the scholar's labels as they now stand."""
        if (labels := placed(self.labels())) != self._learnt or not labels:
            self.repetitions, self.is_judged_by_labels = self.to_label, False
            from workbench.api.classifying import train_classifier

            judge = train_classifier(label_frame(labels.values()), "logistic-regression")
            settings: dict[str, Any] = self.repetition_settings | {"judge": judge}
            self.repetitions, self._learnt = find_repetitions(self.text, **settings), labels
        self.is_judged_by_labels = True

    def _keep_up(self) -> None:
        """Fit again what follows the scholar's work, which is saved whatever comes of this."""
        try:
            if self.is_judged_by_labels:
                self.learn()
        except WorkbenchError as error:
            self._learnt, self.message = {}, f"“My labels” is no longer the judge. {error}"
        try:
            if self.is_fitted and guidance_from(self.reading()) != self.voices.task.guidance:
                self.set_voices()
        except WorkbenchError as error:
            self.message = (
                f"Your reading is saved, but the switches cannot be fitted to it. {error}"
            )
            self.is_guided = False
            self.set_voices()

    @property
    def is_fitted(self) -> bool:
        """Whether the switches follow the scholar's reading."""
        return self.is_guided and METHODS[self.voice_settings["method"]].names_voices

    def reading(self) -> Reading:
        """The scholar's reading. A file that cannot be read is reported, and shown as blank."""
        try:
            return self.reading_file.reading()
        except WorkbenchError as error:
            self.error = str(error)
            return reading_of(self.text, self.reader, [])

    def labels(self) -> Items:
        """The scholar's labels, likewise."""
        try:
            return checked(self.label_file.items(), self.label_file.path)
        except WorkbenchError as error:
            self.error = str(error)
            return {}

    def notices(self) -> list[str]:
        """What the scholar should know of this text and of their earlier work."""
        found = [
            n for n in (*self.voices.notices, *self.repetitions.notices) if n != ONLY_THE_CURVE
        ]
        found += filter(None, [self.reading_file.notice, self.label_file.notice])
        return list(dict.fromkeys(found))

    def peaks_by_window(self) -> dict[int, Integers]:
        """The curve's peaks at several windows, with the present features and distance."""
        key = [self.voices.settings[name] for name in ("features", "distance")]
        if self._peaks[0] != key:
            self._peaks = key, self.voices.task.peaks_by_window()
        return self._peaks[1]

    def select_passage(self, span: Span) -> None:
        """Keep a passage, beside the one selected just before it."""
        first, last = self.tokens.within((span[0], span[1]))
        first -= first > 0 and self.tokens.ends[first - 1] > span[0]
        if first < last:
            kept = self.selection.passages if len(self.selection.passages) == 1 else ()
            passage = self.tokens.characters((int(first), last))
            self.selection = Selection(passage[0], passages=(*kept, passage))

    def guarded(self, action: Callable[..., object]) -> Callable[..., None]:
        """A handler that shows any error in the widget, and then redraws it.

        Redrawing sets controls, whose own handlers must not take that for the scholar's doing.
        """

        def handle(*arguments: object) -> None:
            if self._is_busy:
                return
            self._is_busy, self.error, self.message, self.is_refusal = True, "", "", False
            try:
                action(*arguments)
            except WorkbenchError as error:
                self.error, self.is_refusal = str(error), not isinstance(error, ConflictError)
            except Exception as error:
                self.error = f"The workbench has a fault ({error!r}). Your saved work is safe."
                raise
            finally:
                try:
                    self._keep_up()
                    self.redraw()
                finally:
                    self._is_busy = False

        return handle
