from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.verse_switches import switches, turns_found
from workbench import find_voices, read
from workbench.text.model import Text
from workbench.text.tokens import Tokens
from workbench.voices.model.units import Units
from workbench.voices.model.verse_cues import verse_cues

WALK = """I took the towpath down beside the mill,
And watched the barges settle in the reeds.
{}
And then I climbed the stile and crossed the field,
And came by dusk again to my own door."""


@pytest.mark.parametrize(
    ("lines", "spoken"),
    [
        ('I said, "The year is older than I thought."', []),
        ('"The year is old," I said, "and so am I."', []),
        ('My friends will say, "How slowly he walks home!"', []),
        ('It is no use to ask, "Where have they gone?"', []),
        ('The miller said, "The year is growing old."', ['"The year']),
        ("The miller said, 'It rains.'\nI said, 'I know.'", ["'It rains", "'I know.'"]),
    ],
)
def test_a_speaker_who_quotes_himself_goes_on(lines, spoken):
    text = Text(WALK.format(lines), "verse")
    found = find_voices(text)
    assert [text.string[speech.start :][:9] for speech in found.speeches] == spoken
    assert bool(found.switches) == bool(spoken)


@settings(max_examples=30)
@given(st.lists(st.sampled_from(["Go home", "go home!", "Go on", "Rain"]), min_size=1, max_size=20))
def test_a_line_that_returns_is_heard_whatever_its_case_and_marks(lines):
    cues = verse_cues(Units(Tokens(Text("\n".join(lines), "verse")), ()))
    plain = [line.lower().strip("!") for line in lines]
    assert cues["said-before"].tolist() == [line in plain[:n] for n, line in enumerate(plain)]
    assert cues["said-again"].tolist() == [line in plain[n + 1 :] for n, line in enumerate(plain)]
    assert np.isfinite([*cues.values()]).all()


@pytest.mark.parametrize("name", ["lilacs", "prufrock"])
def test_a_blank_line_alone_is_no_switch(need, name):
    need(name)
    assert len(switches(read(name))) <= 2


def test_the_turns_of_a_play_are_found_without_labels(need):
    need("tempest")
    assert turns_found("development").loc[("tempest", "ours"), "F1"] > 0.8


def test_a_summary_counts_no_voices_where_none_is_named(monkeypatch):
    voices = find_voices(Text("She went out.\nWould he come?", "verse"), boundaries=["2"])
    unnamed = [replace(each, voice="unnamed") for each in voices.segments]
    monkeypatch.setattr(type(voices), "segments", unnamed)
    assert "among 2 unnamed passages in" in voices.summary()


def test_odd_english_is_not_called_another_language():
    poem = "The boat came in at dusk\nAnd we went down to meet it\n\nGoonight goonight goonight"
    [*_, last] = find_voices(Text(poem, "verse"), boundaries=[3]).switches
    assert "foreign or unusual words begin" in last.signs
