"""The panel in which a scholar says who speaks and who tells, and corrects the cast."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import zip_longest
from pathlib import Path

import ipywidgets as ui

from workbench.annotations.casting import (
    add_characters,
    merge_characters,
    rename_character,
    split_character,
)
from workbench.annotations.file_format import NO_SWITCH
from workbench.annotations.reading import offset_in, place_of
from workbench.display.rendering import render
from workbench.errors import WorkbenchError
from workbench.explorer.merge_question import MergeQuestion
from workbench.explorer.session import Selection, Session
from workbench.explorer.teller_box import TellerBox
from workbench.explorer.widgets import (
    ChangeList,
    Html,
    button,
    column,
    file_taker,
    offer,
    row,
    wired,
)
from workbench.speakers.cast import Character
from workbench.speakers.cast_lists import read_cast
from workbench.speakers.mentions import name_key
from workbench.text.citations import shortened
from workbench.text.marked_voices import plays_in
from workbench.text.model import counted
from workbench.text.segments import UNNAMED, Segment
from workbench.voices.settings import EDITION, FOUND

_MOST_CHOICES, _LONGEST = 3, 300
_LATER = "From there on, this name belongs to a later person"


def with_guess(name: str, speakers: set[str]) -> str:
    """A name that no speaker has, with any speakers whose names hold it or lie within it."""
    own = {*name_key(name).split()}
    words = {other: {*name_key(other).split()} for other in sorted(speakers)}
    alike = [other for other in words if own <= words[other] or words[other] <= own]
    return f"{name} ({' or '.join(alike[:_MOST_CHOICES])}?)" if alike else name


class CastPanel:
    """Each correction is stored with the reading. Only an answer or a teller asks a model again."""

    def __init__(self, session: Session) -> None:
        self._session, self._about, self._said = session, Html(), Html()
        self._changes = ChangeList()
        self._speech: Segment | None = None
        self._asked: list[Segment] = []
        self._edition = ui.Checkbox(description="Use the edition's speakers", indent=False)
        wired(session, self._edition, self._use_edition)
        self._names: list[str] = []
        self._choices = [
            button(session, "Choice", partial(self._choose, n)) for n in range(_MOST_CHOICES)
        ]
        self._speaker = ui.Combobox(description="Or", continuous_update=False)
        self._speaker.placeholder = "Another name, then Enter"
        wired(session, self._speaker, self._answer)
        self._answers = column(row(*self._choices), row(self._speaker))
        self._character = wired(session, ui.Dropdown(description="Character"), lambda _: None)
        self._name = ui.Text(description="Rename", continuous_update=False)
        wired(session, self._name, self._rename)
        self._other, self._alias = (ui.Dropdown(description=d) for d in ("Same as", "Is not"))
        self._from = ui.Dropdown(description="From")
        self._later = ui.Combobox(description="Is", placeholder="A later person")
        fields = (self._name, self._other, self._alias, self._from, self._later)
        for field in (self._speaker, self._character, *fields):
            field.add_class("wb-grows")
        self._splitting = row(self._alias, button(session, "Split", self._split))
        self._characters = column(
            Html("<h3>The characters</h3>"),
            row(self._character),
            self._about,
            row(self._name),
            row(self._other, button(session, "Merge", self._merge)),
            self._splitting,
            row(self._from, self._later, button(session, "Split there", self._split_from, _LATER)),
        )
        self.tellers, self._doubt = TellerBox(session), MergeQuestion(session, self._merge_into)
        self._ask = button(session, "Ask me", self._ask_next, "The speech that would settle most")
        undo = button(session, "Undo correction", self.undo, "Take back the last change (u)")
        listed = file_taker(session, "Import a cast", self._take_cast)
        self._editing = column(
            row(self._ask, undo, listed),
            self._said,
            self._answers,
            self.tellers.widget,
            self._doubt.widget,
            self._changes,
            self._characters,
        )
        self._note = Html()
        self.widget = column(self._edition, self._note, self._editing).add_class("wb-cast")

    def _use_edition(self, is_on: bool) -> None:
        wanted = None if plays_in(self._session.text) else EDITION
        self._session.set_voices(speakers=wanted if is_on else FOUND)

    def _ask_next(self) -> None:
        """A question that was passed over is not asked again until the others have been."""
        session, seen = self._session, {speech.start for speech in self._asked}
        questions = session.voices.questions(len(seen) + 1)
        if not questions:
            self._asked, session.message = [], "No speech is left in doubt."
            return
        if all(speech.start in seen for speech in questions):
            self._asked, seen = [], set()
        self._asked.append(next(speech for speech in questions if speech.start not in seen))
        session.selection = Selection(self._asked[-1].start, is_far=True)

    def _choose(self, number: int) -> None:
        self._answer(self._names[number])

    def _answer(self, name: str) -> None:
        session, speech = self._session, self._speech
        if speech is None:
            raise WorkbenchError("Click a speech in the text first.")
        name = session.voices.relabelling.name(" ".join(name.split()))
        session.reading_file.name_speech(speech, name)
        session.follow()
        session.message = f"The speech at {session.text.place(speech.start)} is given to {name}."
        if self._asked and self._asked[-1].start == speech.start:
            self._asked.pop()
            self._ask_next()

    def _found(self) -> list[Character]:
        return [*self._session.voices.relabelling.found, *self._session.voices.silent]

    def _recast(self, correct: Callable[..., list[Character]], *names: object) -> None:
        self._session.reading_file.recast(self._found(), lambda now: correct(now, *names))

    def _rename(self, name: str) -> None:
        name = " ".join(name.split())
        self._recast(rename_character, self._character.value, name, self._session.voices.names)
        self._keep_chosen(name)

    def _merge(self) -> None:
        name, into = self._character.value, self._other.value
        if into is None:
            raise WorkbenchError(f"Under “Same as”, choose who {name} is.")
        self._merge_into(name, into)

    def _merge_into(self, name: str, into: str) -> None:
        self._recast(merge_characters, name, into)
        self._session.message = f"{name} is now another name of {into}."
        self._keep_chosen(into)

    def _split(self) -> None:
        name, alias = self._character.value, self._alias.value
        self._recast(split_character, name, alias)
        self._session.message = f"{alias} and {name} are now two characters."

    def _split_from(self) -> None:
        session, voices, name = self._session, self._session.voices, self._character.value
        at = session.selection.cursor if self._from.value is None else self._from.value
        here = voices.segment_at(place_of(session.text, at))
        if here.teller == name:
            raise WorkbenchError(f"{name} is telling there; use “Tells from here” instead.")
        at = here.start if here.kind == "speech" and self._from.value is None else at
        place, later = session.text.place(at), " ".join(self._later.value.split())
        starts = [each.start for each in voices.segments if name in each.speakers]
        starts += [each.start for each in voices.free_indirect if each.voice == name]
        if not starts or not min(starts) < at <= max(starts):
            raise WorkbenchError(f"{name} is not heard both before and after {place}.")
        session.reading_file.split_from(self._found(), name, later, at)
        session.message, self._later.value = f"From {place} on, {name} is {later}.", ""

    def _keep_chosen(self, name: str) -> None:
        self._character.options = [name]
        self._character.value = name

    def _take_cast(self, path: Path) -> str:
        session, cast = self._session, read_cast(path)
        self._recast(add_characters, cast)
        session.follow()
        heard = {name for segment in session.voices.segments for name in segment.speakers}
        shown = {each.name: session.voices.relabelling.name(each.name) for each in cast}
        kept = [
            f"{name} is {now}" for name, now in shown.items() if name_key(name) != name_key(now)
        ]
        silent = [with_guess(name, heard) for name, now in shown.items() if now not in heard]
        sentences = {
            f"Took {counted(len(cast), 'character')} from {path.name}.": True,
            f"By your corrections, {shortened('; '.join(kept), _LONGEST)}.": kept,
            f"No speech goes by the name of {shortened(', '.join(silent), _LONGEST)}: use “Same "
            "as” for any who are here under another.": silent,
        }
        return " ".join(sentence for sentence, is_due in sentences.items() if is_due)

    def undo(self) -> None:
        """Take back the last change to the reading, and return to its place if it had one."""
        keys = [key for key in self._session.reading_file.undo() if key[0] != NO_SWITCH]
        if places := [at for at in map(offset_in, keys) if at is not None]:
            self._session.selection = Selection(min(places), is_far=True)

    def _show_speech(self) -> None:
        session, cursor = self._session, self._session.selection.cursor
        speeches = session.voices.speeches
        near = speeches[: bisect_right(speeches, cursor, key=lambda speech: speech.start)][-1:]
        self._speech = speech = near[0] if near and cursor < near[0].end else None
        self._said.value = render("explorer/speech.html", session=session, speech=speech)
        self._answers.layout.display = None if speech else "none"
        self._ask.layout.display = (
            None if speeches and not session.voices.is_from_edition else "none"
        )
        if speech:
            session.marked = [(speech.start, speech.end)]
            likely = [(speech.speaker, speech.confidence), *speech.rivals]
            chances = {name: p for name, p in likely if name and name != UNNAMED and p}
            self._names = list(chances)[:_MOST_CHOICES]
            for choice, name in zip_longest(self._choices, self._names):
                choice.layout.display = None if name else "none"
                choice.description = f"{name} {chances[name]:.2f}" if name else ""
                choice.tooltip = f"{name} speaks this"
        self._speaker.options = [*sorted(each.name for each in session.voices.cast), UNNAMED]
        self._speaker.value = ""

    def _show_characters(self) -> None:
        session = self._session
        cast = {each.name: each for each in (*session.voices.cast, *session.voices.silent)}
        said = Counter(speech.speaker for speech in session.voices.speeches)
        indirect = Counter(passage.voice for passage in session.voices.free_indirect)
        names = sorted(cast, key=lambda name: (-said[name], -indirect[name]))
        more = {name: f", {count:,} free indirect" for name, count in indirect.items()}
        more |= {each.teller: more.get(each.teller, "") + ", tells" for each in session.tellings}
        offer(self._character, [(f"{n} ({said[n]:,}{more.get(n, '')})", n) for n in names])
        parts = [(part.name, part.start) for part in session.text.divisions()[1:]]
        offer(self._from, [("the cursor", None), *parts])
        self._characters.layout.display = None if cast else "none"
        if chosen := cast.get(self._character.value):
            self._name.value = chosen.name
            others = [(name, name) for name in sorted(cast) if name != chosen.name]
            offer(self._other, [("Choose…", None), *others])
            offer(self._alias, [(alias, alias) for alias in chosen.aliases])
            self._splitting.layout.display = None if chosen.aliases else "none"
            self._later.options = [name for name, _ in others]
            self._about.value = render("explorer/character.html", session=session, character=chosen)

    def show(self) -> None:
        """Show the speech at the cursor, and the characters from the one who speaks most."""
        session, used = self._session, self._session.voices.settings
        self._edition.value = session.voices.has_edition
        self._edition.layout.display = (
            None if session.text.speakers and session.voices.names else "none"
        )
        is_open = session.voices.names and not used.get("voices")
        self._editing.layout.display = None if is_open else "none"
        self._note.value = "" if is_open else render("explorer/no_cast.html", session=session)
        if is_open:
            self._show_speech()
            self.tellers.show()
            self._changes.show(session)
            self._doubt.show()
            self._show_characters()
