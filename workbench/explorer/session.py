"""What one explorer knows. The panels show it and change it, and hold nothing of their own."""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast
from uuid import uuid4

from workbench.annotations.applying import corrections_of
from workbench.annotations.editing import ReadingFile
from workbench.annotations.file_format import Items, placed, serialised
from workbench.annotations.labels import LabelFile, checked, label_frame
from workbench.annotations.reading import Reading, from_items, place_of, reading_of
from workbench.annotations.store import DEFAULT_READER, ConflictError, Store
from workbench.api.repetition_results import Repetitions, find_repetitions
from workbench.api.voice_results import Voices, find_voices
from workbench.arrays import Integers
from workbench.display.entries import with_variants
from workbench.display.headlines import Headline, headlines
from workbench.display.hues import hues_of
from workbench.display.tellers import Teller, Telling, shown_tellings, tellers_of
from workbench.errors import WorkbenchError
from workbench.explorer.arguments import arguments_for
from workbench.explorer.changes import Change, changes_between
from workbench.explorer.last_part import last_part
from workbench.files.writing import write_file
from workbench.memory import collector_paused
from workbench.repetition.search import Repetition
from workbench.speakers.merges import DoubtfulMerge
from workbench.text.model import Span, Text
from workbench.text.segments import Segment, segment_at
from workbench.text.tokens import Tokens, tokenize
from workbench.text.words import WORD_PATTERN
from workbench.voices.corrections import Corrections
from workbench.voices.methods import METHODS
from workbench.voices.methods.recurring import ONLY_THE_CURVE
from workbench.voices.switches import Switch

if TYPE_CHECKING:
    from workbench.api.character_results import Characters

WINDOWS_LANE = "windows"
_OF_ONE_TEXT = ("voices", "top", "window", "spacing", "speakers", "tellers")
_LONG = 120_000
_Kept = TypeVar("_Kept")
_STAGES = {"voices": "Finding the voices…", "repetitions": "Finding the repetitions…"}
_NOT_APPLIED = "The voices are shown without your reading, which is safe. {} Undo, or untick “Fit”."


def _explained(error: Exception) -> str:
    """What to tell the scholar. A fault of ours also goes to the log, with its traceback."""
    if isinstance(error, WorkbenchError):
        return str(error)
    logging.getLogger(__name__).error("A fault in the explorer", exc_info=error)
    return f"The workbench has a fault ({error!r}). Your saved work is safe."


@dataclass(frozen=True)
class Selection:
    """The word at the cursor, and what was last chosen, if anything.

    ``clue`` holds words that are brought into view while the cursor stays where it is.
    """

    cursor: int = 0
    switch: Switch | None = None
    repetition: Repetition | None = None
    passages: tuple[Span, ...] = ()
    voice: str = ""
    is_far: bool = field(default=False, compare=False)
    clue: Span | None = None


class Session:
    """A text with its results, the scholar's work on it, and what they have selected."""

    def __init__(self, text: Text, reader: str, folder: Path) -> None:
        self.folder, self.error, self.message, self.is_refusal = folder, "", "", False
        self.voice_settings: dict[str, Any] = {"method": "recurring"}
        self.repetition_settings: dict[str, Any] = {}
        self.redraw: Callable[[], None] = lambda: None
        self.show_status: Callable[[], None] = lambda: None
        self.announce: Callable[[str], None] = lambda words: None
        self._is_busy = False
        self.open(text, reader)

    def open(self, text: Text, reader: str) -> None:
        """Turn to a text or a reader. It is not analysed yet, so that it can be shown first."""
        is_same = text is getattr(self, "text", None)
        settings = {
            k: v for k, v in self.voice_settings.items() if is_same or k not in _OF_ONE_TEXT
        }
        if len(text.string) <= _LONG and len(tokenize(text)) < 2:
            raise WorkbenchError("A single word has no voices; give a longer text.")
        files = ReadingFile(self.folder, text, reader), LabelFile(self.folder, text, reader)
        for name in (*_STAGES, "to_label"):
            vars(self).pop(name, None)
        if not is_same:
            self.repetition_settings.pop("unit", None)
            self.part = last_part(self.folder, text)
        self.text, self.reader, self.voice_settings = text, reader, settings
        self.reading_file, self.label_file = files
        self.selection = Selection(place_of(text, self.part.start) if self.part else 0)
        self.in_view, self.also_shown = self.span, ""
        self.reading_file.try_out = self._try_out
        self._followed, self._fault, self.changes = Corrections(), "", list[Change]()
        self.marked: list[Span] = []
        self._derived: dict[str, tuple[object, Any]] = {}
        self.is_judged_by_labels, self._learnt = False, Items()
        self.offered = self._offered()

    @cached_property
    def voices(self) -> Voices:
        """The switches and voices, with the present settings."""
        with suppress(WorkbenchError):
            return self._find_despite_faults(self.voice_settings)
        self.voice_settings = {"method": self.voice_settings["method"]}
        return self._find_despite_faults(self.voice_settings)

    @cached_property
    def to_label(self) -> Repetitions:
        """The repetitions, whatever the scholar's labels say."""
        return find_repetitions(self.text, **self.repetition_settings)

    @cached_property
    def repetitions(self) -> Repetitions:
        """The repetitions, by the present judge."""
        return self.to_label

    def has(self, result: str) -> bool:
        """Whether the "voices" or the "repetitions" have been found yet."""
        return result in vars(self)

    def fill(self) -> None:
        """Find what is still to be found, and show a long text as each result comes."""
        for result, words in _STAGES.items():
            if self.is_long and not self.has(result):
                self.announce(words)
                self.redraw()
            getattr(self, result)

    @property
    def tokens(self) -> Tokens:
        """The text's tokens."""
        return tokenize(self.text)

    @property
    def is_long(self) -> bool:
        """Whether a new analysis takes long enough to be announced."""
        return len(self.text.string) > _LONG

    @property
    def span(self) -> Span:
        """The chosen part, or else the whole text."""
        return (self.part.start, self.part.end) if self.part else (0, len(self.text.string))

    def _cached(self, name: str, source: object, derive: Callable[[], _Kept]) -> _Kept:
        if self._derived.get(name, [None])[0] != source:
            self._derived[name] = source, derive()
        return cast(_Kept, self._derived[name][1])

    @property
    def hues(self) -> dict[str, str]:
        """The colour of each voice."""
        return self._cached("hues", self.voices, lambda: hues_of(self.voices.segments))

    @property
    def characters(self) -> "Characters":
        """The voices compared."""
        from workbench.api.comparing import characters

        return self._cached("characters", self.voices, lambda: characters(self.voices))

    @property
    def tellings(self) -> list[Telling]:
        """The tellings, if there are several tellers."""
        return self._cached("tellings", self.voices, lambda: shown_tellings(self.voices))

    @property
    def tellers(self) -> list[Teller]:
        """Those tellers, with their shares."""
        return self._cached("tellers", self.voices, lambda: tellers_of(self.voices))

    @property
    def free_indirect_here(self) -> Segment | None:
        """The passage of free indirect discourse that holds the word at the cursor."""
        passages, cursor = self.voices.free_indirect, self.selection.cursor
        word = WORD_PATTERN.search(self.text.string, cursor)
        return segment_at(passages, word.start() if word else cursor)

    @property
    def doubtful_merges(self) -> list[DoubtfulMerge]:
        """The pairs of characters who may be one person."""
        return self._cached("merges", self.voices, self.voices.doubtful_merges)

    @property
    def ranked(self) -> list[Repetition]:
        """The repetitions, from the most prominent down."""
        return self._cached("ranked", self.repetitions, self.repetitions.most_prominent)

    @property
    def numbered(self) -> list[Repetition]:
        """Those and then their variants. A message names one by its place here."""
        return self._cached("numbered", self.repetitions, lambda: with_variants(self.ranked))

    @property
    def headlines(self) -> list[Headline]:
        """What can be said of the text in a few sentences."""
        results = self.voices, self.repetitions
        return self._cached("headlines", results, lambda: headlines(*results))

    def _offered(self) -> list[tuple[Store, Path, bool]]:
        """Work that this reader may want here, and whether it was done before they had a name."""
        offered: list[tuple[Store, Path, bool]] = []
        for file in (self.reading_file, self.label_file):
            offered += [(file, file.newer, False)] if file.newer else []
            unnamed = type(file)(self.folder, self.text, DEFAULT_READER)
            with suppress(WorkbenchError):
                # Marks that were carried over from another version have no file of their own yet.
                is_there = unnamed.path.exists() or not file.current()
                if self.reader != DEFAULT_READER and is_there and unnamed.current():
                    offered.append((file, unnamed.path, True))
        return offered

    def take_offered(self) -> None:
        """Add that work to the reader's own."""
        said = []
        for file, path, is_unnamed in self.offered:
            if is_unnamed and not path.exists():
                items = type(file)(self.folder, self.text, DEFAULT_READER).current()
                write_file(path, serialised(file.kind, self.text, DEFAULT_READER, items))
            said.append(file.take(path))
            if is_unnamed:
                # Kept, but under a name that nobody is offered again and no class counts.
                path.rename(path.with_name(f"{path.name}.{uuid4().hex[:6]}.bak"))
        self.offered, self.message = [], " ".join(said)

    def _find(self, settings: dict[str, Any], reading: Reading | None) -> Voices:
        """The voices with some settings and corrections. The last that were found are kept."""
        reading = reading if METHODS[settings["method"]].names_voices else None

        def find() -> Voices:
            self.announce(_STAGES["voices"] * self.is_long)
            return find_voices(self.text, reading=reading, **arguments_for(self.text, settings))

        corrections = corrections_of(reading) if reading else Corrections()
        return self._cached("voices", (settings, corrections), find)

    def _find_despite_faults(self, settings: dict[str, Any]) -> Voices:
        """The voices with the scholar's corrections or, if those cannot be applied, without."""
        reading = self.reading()
        try:
            found, fault = self._find(settings, reading), ""
        except Exception as error:
            found, fault = self._find(settings, None), _NOT_APPLIED.format(_explained(error))
        self._fault, self._followed = fault, corrections_of(reading)
        return found

    def _try_out(self, items: Items) -> None:
        """Fail if a reading cannot be applied, unless that is so already: an edit may mend it."""
        if not self._fault:
            self._find(self.voice_settings, from_items(self.text, self.reader, items))

    def set_voices(self, **changed: Any) -> None:
        """Find the voices again with some settings changed."""
        settings = self.voice_settings | changed
        if not self._fault:
            self._find(settings, self.reading())
        self._show_voices(self._find_despite_faults(settings))
        self.voice_settings, self.changes = settings, []

    def _show_voices(self, voices: Voices) -> None:
        self.voices = voices
        if self.selection.voice not in ("", *self.voices.names):
            self.selection = replace(self.selection, voice="", is_far=False)
        if chosen := self.selection.switch:
            still = next((s for s in self.voices.switches if s.offset == chosen.offset), None)
            self.selection = replace(self.selection, switch=still, is_far=False)

    def set_repetitions(self, **changed: Any) -> None:
        """Find the repetitions again with some settings changed."""
        settings = self.repetition_settings | changed
        self.announce(_STAGES["repetitions"] * self.is_long)
        self.repetitions = self.to_label = find_repetitions(self.text, **settings)
        self.repetition_settings, self._learnt = settings, {}
        self.selection = replace(self.selection, repetition=None, is_far=False)

    def learn(self) -> None:
        """Judge the repetitions by the scholar's labels as they now stand."""
        if (labels := placed(self.labels())) != self._learnt or not labels:
            self.repetitions, self.is_judged_by_labels = self.to_label, False
            from workbench.api.classifying import train_classifier

            self.announce("Learning from your labels…")
            judge = train_classifier(label_frame(labels.values()), "logistic-regression")
            settings: dict[str, Any] = self.repetition_settings | {"judge": judge}
            self.repetitions, self._learnt = find_repetitions(self.text, **settings), labels
        self.is_judged_by_labels = True

    def _relearn(self) -> None:
        try:
            if self.is_judged_by_labels:
                self.learn()
        except WorkbenchError as error:
            self._learnt, self.message = {}, f"“My labels” is no longer the judge. {error}"

    def follow(self) -> None:
        """Bring the voices into line with the reading, and list what that changes."""
        if self.can_fit and corrections_of(self.reading()) != self._followed:
            before = self.voices
            self._show_voices(self._find_despite_faults(self.voice_settings))
            self.changes = changes_between(before, self.voices)

    @property
    def can_fit(self) -> bool:
        """Whether the present method can follow a reading."""
        return METHODS[self.voice_settings["method"]].names_voices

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
        results = [getattr(self, name) for name in _STAGES if self.has(name)] or [self.text]
        found = [n for result in results for n in result.notices if n != ONLY_THE_CURVE]
        found += filter(None, [self._fault, self.reading_file.notice, self.label_file.notice])
        return list(dict.fromkeys(found))

    def peaks_by_window(self) -> dict[int, Integers]:
        """The curve's peaks at several windows, with the present features and distance."""
        key = [self.voices.settings[name] for name in ("features", "distance")]
        return self._cached("peaks", key, self.voices.peaks_by_window)

    def select_passage(self, span: Span) -> None:
        """Keep a passage, beside the one selected just before it."""
        first, last = self.tokens.within((span[0], span[1]))
        first -= first > 0 and self.tokens.ends[first - 1] > span[0]
        if first < last:
            kept = self.selection.passages if len(self.selection.passages) == 1 else ()
            passage = self.tokens.characters((int(first), last))
            self.selection = Selection(passage[0], passages=(*kept, passage))

    def _attempt(self, step: Callable[[], object], is_asked: bool = False) -> bool:
        """Whether a step succeeds. If it does not, the scholar is told why."""
        try:
            step()
        except Exception as error:
            self.error = self.error if self.is_refusal else _explained(error)
            self.is_refusal |= is_asked and not isinstance(error, ConflictError)
            return False
        return True

    def guarded(self, action: Callable[..., object]) -> Callable[..., None]:
        """A handler that shows any error in the widget, and then redraws it.

        Redrawing sets controls, whose own handlers must not take that for the scholar's doing.
        """

        @collector_paused()
        def handle(*arguments: object) -> None:
            if self._is_busy:
                return
            self._is_busy, self.error, self.message, self.is_refusal = True, "", "", False
            try:
                self._attempt(partial(action, *arguments), is_asked=True)
                for step in (self.fill, self._relearn, self.follow):
                    self._attempt(step)
                if not self._attempt(self.redraw):
                    self.show_status()
            finally:
                self.announce("")
                self._is_busy = False

        return handle
