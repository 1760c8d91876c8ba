"""Every action of the explorer after every other, on a poem, a dialogue, a play and two stories."""

import json
import re
import shlex
import shutil
from contextlib import chdir
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import mkdtemp

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test
from lxml import html
from test_explorer import Hand
from voiced_texts import DIALOGUE, FRAMED, PLAY, STORY, TWO_GALES

from workbench import cli, explore, find_voices, read, read_reading
from workbench.explorer.arguments import arguments_for
from workbench.speakers.mentions import name_key
from workbench.text.segments import innermost, segment_at

SAMPLE = read()
TEXTS = {
    "poem": SAMPLE.string[: SAMPLE.lines[52][1]],
    "dialogue": DIALOGUE,
    "play": PLAY,
    "story": STORY,
    "framed": f"{FRAMED}\n{TWO_GALES}",
}
FIT = "Fit the other switches to mine"
NAMES = st.sampled_from(["Ann", "ann", "Mary", "Miss Hale", "he", "Keeper", "A", "unnamed", "I"])
PICK = st.integers(0, 10_000)


def picked(options, pick):
    return options[pick % len(options)]


def shown(voices):
    lists = voices.segments, voices.speeches, voices.tellings, voices.free_indirect
    return [[(s.span, s.voice, s.teller, s.level) for s in each] for each in lists]


def voice_of_each_character(voices):
    return [s.voice for s in voices.segments for _ in range(*s.span)]


class Scholar(RuleBasedStateMachine):
    def __init__(self, string):
        super().__init__()
        self.folder = Path(mkdtemp())
        self.path = self.folder / "text.txt"
        self.path.write_text(string, "utf-8")
        self.hand = Hand(explore(self.path, folder=self.folder / "work"))
        self.text, self.history = self.voices.text, []

    @property
    def voices(self):
        return self.hand.explorer.voices

    @property
    def reading(self):
        return self.hand.explorer.reading

    @property
    def arguments(self):
        return arguments_for(self.text, self.hand.explorer._session.voice_settings)

    def links(self):
        self.hand.tab("Reading")
        listed = html.fromstring(f"<div>{self.hand.explorer._reading._changes.value}</div>")
        return {json.loads(b.get("data-send"))["cursor"] for b in listed.iter("button")}

    def edit(self, tab, action, may_change=None):
        """Do something to the reading. Give the pairs of an old and a new voice that it caused."""
        self.hand.tab(tab)
        before, reading = self.voices, self.reading
        path = self.hand.explorer._session.reading_file.path
        stored = path.exists() and path.read_bytes()
        action()
        self.has_no_fault()
        after = self.voices
        if self.hand.explorer.error:
            assert (path.exists() and path.read_bytes(), after) == (stored, before)
        if (path.exists() and path.read_bytes()) != stored:
            self.history.append((reading, self.arguments, shown(before)))
        old, new = voice_of_each_character(before), voice_of_each_character(after)
        old_starts, new_starts = ({s.start for s in v.segments} for v in (before, after))
        moved = {at for at in old_starts | new_starts if old[at] != new[at]}
        if changed := moved | (old_starts ^ new_starts):
            assert changed <= self.links()
        if may_change is not None:
            assert old_starts == new_starts
            assert {old[at] for at in moved} <= {*may_change}
        return changed

    def cast(self):
        is_open = self.voices.names and not self.voices.settings.get("voices")
        return list(self.voices.cast) if is_open else []

    def choose(self, character):
        self.hand.tab("Cast")
        self.hand.set("Character", character.name)

    @rule(pick=PICK, at_switch=st.booleans(), key=st.sampled_from(["b", "m", "x", "Backspace"]))
    def mark(self, pick, at_switch, key):
        starts = [s.start for s in self.voices.segments]
        self.hand.send(place=picked(starts if at_switch else range(len(self.text.string)), pick))
        was_fitted, cursor = self.reading.is_fitted, self.hand.explorer._session.selection.cursor
        is_own = cursor in {boundary.offset for boundary in self.reading.boundaries}
        changed = self.edit("Reading", lambda: self.hand.send(key=key))
        if not was_fitted:
            assert not changed
        elif key == "x" and not is_own:
            assert len(changed) <= 1

    @rule(name=NAMES, throughout=st.booleans())
    def name_a_passage(self, name, throughout):
        self.hand.set("Rename the voice in all its passages", throughout)
        was_fitted = self.reading.is_fitted
        assert not self.edit("Reading", lambda: self.hand.set("Voice", name)) or was_fitted

    @rule()
    def take_the_offer(self):
        was_fitted = self.reading.is_fitted
        assert not self.edit("Reading", lambda: self.hand.press("Name those ticked")) or was_fitted

    @rule(said=st.sampled_from([("Note", "A note"), ("Note", ""), ("Confidence", "low")]))
    def describe(self, said):
        self.edit("Reading", lambda: self.hand.set(*said), may_change=())

    @rule(label=st.sampled_from(["Take the proposal", "Take the proposal", "Clear"]))
    def propose_or_clear(self, label):
        self.edit("Reading", lambda: self.hand.press(label))

    @rule()
    def fit(self):
        self.edit("Reading", lambda: self.hand.set(FIT, not self.reading.is_fitted))

    @rule(name=NAMES, line=st.integers(1, 9))
    def import_a_reading(self, name, line):
        table = f"line,voice\n#{line},{name}".encode()
        self.edit("Reading", lambda: self.hand.upload("Import", "other.csv", table))

    @rule(pick=PICK, name=NAMES, is_asked=st.booleans())
    def answer(self, pick, name, is_asked):
        if self.cast() and self.voices.speeches:
            self.hand.tab("Cast")
            self.hand.send(place=picked(self.voices.speeches, pick).start)
            if is_asked:
                self.hand.press("Ask me")
            speech, expected = self.hand.explorer._cast._speech, self.voices.relabelling.name(name)
            self.edit("Cast", lambda: self.hand.set("Or", name))
            # An answer turns Fit on, and an earlier spelling in the reading then stands for both.
            own = [b.voice for b in self.reading.boundaries if name_key(b.voice) == name_key(name)]
            assert self.voices.segment_at(speech.start).voice in (expected, *own[:1])

    @rule(pick=PICK, name=NAMES | st.just("The Pilot"))
    def rename(self, pick, name):
        if self.cast():
            self.choose(character := picked(self.cast(), pick))
            old = voice_of_each_character(self.voices)
            self.edit("Cast", lambda: self.hand.set("Rename", name), [character.name])
            if not self.hand.explorer.error:
                renamed = [name if voice == character.name else voice for voice in old]
                assert voice_of_each_character(self.voices) == renamed

    @rule(pick=PICK, other=PICK)
    def merge(self, pick, other):
        if len(cast := self.cast()) > 1:
            self.choose(lost := cast.pop(pick % len(cast)))
            self.hand.set("Same as", kept := picked(cast, other).name)
            old = voice_of_each_character(self.voices)
            self.edit("Cast", lambda: self.hand.press("Merge"), [lost.name])
            merged = [kept if voice == lost.name else voice for voice in old]
            assert voice_of_each_character(self.voices) == merged

    @rule(pick=PICK, other=PICK)
    def split(self, pick, other):
        if cast := [each for each in self.cast() if each.aliases]:
            self.choose(character := picked(cast, pick))
            self.hand.set("Is not", picked(character.aliases, other))
            self.edit("Cast", lambda: self.hand.press("Split"), [character.name])

    @rule(pick=PICK, name=NAMES | st.just("Nelly"))
    def name_a_teller(self, pick, name):
        if self.cast():
            self.hand.send(place=picked(range(len(self.text.string)), pick))
            self.hand.send(key="t")
            self.edit("Cast", lambda: self.hand.set("Tells from here", name))
            if not self.hand.explorer.error:
                start = self.hand.explorer._cast.tellers._mark.offset
                teller = segment_at(innermost(self.voices.tellings), start).voice
                assert name_key(teller) == name_key(self.voices.relabelling.name(name))

    @rule(pick=PICK)
    def remove_a_teller(self, pick):
        if self.cast() and (marks := [*self.reading.tellers]):
            self.hand.send(place=marks.pop(pick % len(marks)).offset)
            self.edit("Cast", lambda: self.hand.press("Remove teller"))
            assert [*self.reading.tellers] == marks

    @rule(pick=PICK, name=NAMES | st.just("The Heir"))
    def split_in_time(self, pick, name):
        speeches = [each for each in self.voices.speeches if each.speaker]
        if characters := {each.name: each for each in self.cast() if speeches}:
            speech = picked(speeches, pick)
            self.choose(characters[speech.speaker])
            self.hand.send(place=speech.start)
            self.hand.set("Is", name)
            start, later = self.voices.segment_at(speech.start).start, self.voices.relabelling.name
            changed = self.edit("Cast", lambda: self.hand.press("Split there"), [speech.speaker])
            if not self.hand.explorer.error:
                assert min(changed) == start
                assert self.voices.segment_at(start).voice in (name, later(name))

    @rule(label=st.sampled_from(["Yes, one person", "No, two people", "Skip"]))
    def settle_a_doubtful_merge(self, label):
        if self.cast() and self.voices.doubtful_merges():
            self.hand.tab("Cast")
            one, other, *_ = self.hand.explorer._cast._doubt._asked()
            self.edit("Cast", lambda: self.hand.press(label), [other] * label.startswith("Yes"))
            left = [{each.one, each.other} for each in self.voices.doubtful_merges()]
            assert ({one, other} in left) == (label == "Skip")

    @rule(
        names=st.lists(st.sampled_from(["bob", "Warren", "RUTH", "widow"]), min_size=1, unique=True)
    )
    def import_a_cast(self, names):
        if self.cast():
            listed = "\n".join(names).encode()
            self.edit("Cast", lambda: self.hand.upload("Import a cast", "cast.txt", listed), ())

    @rule(pick=PICK, size=st.integers(0, 60), name=NAMES | st.none())
    def mark_free_indirect(self, pick, size, name):
        if self.voices.names:
            at = picked(range(len(self.text.string)), pick)
            self.hand.send(**{"passage": [at, at + size]} if size else {"place": at})
            act = partial(self.hand.set, "Whose", name) if name else self.hand.find("Unmark").click
            assert not self.edit("Evidence", act)

    @rule()
    def keep_all_free_indirect(self):
        assert not self.edit("Evidence", lambda: self.hand.press("Keep all"))

    @rule()
    def undo_and_redo(self):
        if self.history:
            reading = self.reading
            for label in ("Undo", "Redo"):
                self.hand.press(label)
            assert (self.hand.explorer.error, self.reading) == ("", reading)

    @rule(tab=st.sampled_from(["Cast", "Reading", "Evidence"]))
    def undo(self, tab):
        self.hand.tab(tab)
        self.hand.send(key="u")
        if self.history:
            reading, arguments, voices = self.history.pop()
            assert (self.hand.explorer.error, self.reading) == ("", reading)
            assert arguments != self.arguments or shown(self.voices) == voices

    @rule(change=st.sampled_from([("Detail", 0.0), ("Detail", 1.0), ("Switches", "2")]))
    def ask_for_more_or_fewer(self, change):
        before = self.voices
        self.hand.set(*change)
        assert shown(self.voices)[1] == shown(before)[1]

    @rule(change=st.sampled_from([("Voices", 2), ("Voices", 0), ("Method", "curve"), None, None]))
    def change_the_method(self, change):
        self.hand.set(*change) if change else self.hand.press("The usual settings")

    @rule()
    def hide_or_show_the_edition(self):
        if self.text.speakers and self.voices.names:
            self.hand.tab("Cast")
            self.hand.set("Use the edition's speakers", not self.voices.is_from_edition)

    @rule(
        tab=st.sampled_from(["Evidence", "Find", "Labels", "Publish"]),
        key=st.sampled_from(["n", "p", "r", "ArrowDown", "ArrowRight", "1", "3"]),
    )
    def look_around(self, tab, key):
        before = self.voices, self.reading
        self.hand.tab(tab)
        self.hand.send(part=0 if self.text.parts and key == "n" else None)
        self.hand.send(key=key)
        assert (self.voices, self.reading) == before

    @rule()
    def give_a_name(self):
        if self.reading.reader == "me":
            before, reading, arguments = self.voices, self.reading, self.arguments
            self.hand.set("Your name", "Jo")
            self.hand.press("Take them along")
            assert self.reading == replace(reading, reader="Jo")
            assert arguments != self.arguments or shown(self.voices) == shown(before)
            self.history = []

    @rule()
    def reopen(self):
        before, reading, arguments = self.voices, self.reading, self.arguments
        self.hand = Hand(explore(self.path, folder=self.folder / "work"))
        assert self.reading == reading
        assert arguments != self.arguments or shown(self.voices) == shown(before)

    @rule()
    def publish(self):
        shutil.rmtree(self.folder / "work/published", ignore_errors=True)
        self.hand.tab("Publish")
        self.hand.press("Save figures, tables, TEI and the report")
        [folder] = self.folder.glob("work/published/*")
        [methods], [tei] = folder.glob("*methods.txt"), folder.glob("*.tei.xml")
        if (command := re.search("`workbench (.*)`", methods.read_text("utf-8"))) is None:
            assert not self.voices.asked.corrections
            return
        with chdir(folder):
            assert cli.main([*shlex.split(command[1]), "--publish", "--out", "again"]) == 0
        for table in folder.glob("*.csv"):
            assert (folder / "again" / table.name).read_bytes() == table.read_bytes()
        again, own = read_reading(tei, self.text), self.reading
        assert [each.offset for each in again.boundaries] == [b.offset for b in own.boundaries]
        assert [each[:2] for each in again.tellers] == [each[:2] for each in own.tellers]
        assert again.namesakes == own.namesakes
        assert [p[2:4] for p in again.free_indirect] == [p[2:4] for p in own.free_indirect]

    @invariant()
    def has_no_fault(self):
        assert "has a fault" not in self.hand.sees()

    def teardown(self):
        """What is shown does not depend on the way by which it was reached."""
        if not self.hand.explorer._session._fault:
            afresh = replace(self.text, credit="No cache has seen this")
            found = find_voices(afresh, reading=self.reading, **self.arguments)
            assert shown(found) == shown(self.voices)
        shutil.rmtree(self.folder)


@pytest.mark.parametrize("kind", TEXTS)
def test_any_action_may_follow_any_other(kind, monkeypatch):
    monkeypatch.setattr("workbench.api.reporting.Report._figures", lambda _: {})
    quick = settings(max_examples=4, stateful_step_count=45, suppress_health_check=[*HealthCheck])
    run_state_machine_as_test(lambda: Scholar(TEXTS[kind]), settings=quick)
