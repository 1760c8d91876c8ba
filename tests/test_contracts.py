"""What every figure and every method must do, whichever file it is in."""

from itertools import pairwise

import numpy as np
import pytest

from workbench import Text, find_repetitions, find_voices, read, report
from workbench.epanaphora.candidate import Candidate
from workbench.repetition.figures import FIGURES
from workbench.text.segments import Segment
from workbench.text.words import words_in
from workbench.voices.methods import METHODS
from workbench.voices.methods.method import Findings, Method
from workbench.voices.switches import Switch

ECHOES = """We came for the boats. We left for the boats.
The boats were gone. Gone, gone.
And low lie the lamps of the harbour.

Salt will answer to salt, and rope and tar and twine and net.
We row to live and live to row, we dreamers of a dream.
Our bread is salt, our wells are salt.
And low lie the lamps of the harbour."""


class Doubling(Candidate):
    figure, edge, precedence = "doubling", "start", 9

    @classmethod
    def search(cls, paragraph, max_gap):
        for at, (one, other) in enumerate(pairwise(paragraph.words)):
            if one and one == other:
                yield cls(paragraph, (at, at + 1), len(one))


class Halving(Method):
    label, account, names_voices = "Halves", "The text was cut in half", False

    def find(self, task):
        half = len(task.tokens) // 2
        sides, changes = ((0, half), (half, 2 * half)), np.ones(len(task.measures))
        cut = int(task.tokens.starts[half])
        segments = [Segment(0, cut), Segment(cut, len(task.tokens.text.string))]
        switch = Switch(segments[1], half, 1.0, 1, task.tokens, sides, task.measures, changes.copy)
        return Findings(segments, [switch], task.measures)


@pytest.mark.parametrize("name", [*FIGURES, "doubling"])
def test_a_figure(name, monkeypatch):
    monkeypatch.setitem(FIGURES, "doubling", Doubling)
    text = Text(ECHOES, "verse", title=name)
    found = find_repetitions(text, figure=name, all=True)
    assert {r.figure for r in found} == {name}
    for r in found:
        assert r.spans == sorted(r.spans) and r.width == len(r.spans) > 1 and 0 <= r.score <= 1
        assert all(any(a <= start < end <= b for a, b in r.spans) for start, end in r.marks)
        marked = words_in(" ".join(text.string[start:end] for start, end in r.marks))
        if name in ("polyptoton", "antimetabole"):
            assert set(marked) >= set(words_in(r.words)) and len(marked) >= r.width
        else:
            assert marked == words_in(r.words) * r.width
        assert words_in(r.words)[0] in words_in(r.reasons[0])
        assert r.definition.endswith(".") or name == "doubling"
    assert len(found.to_frame()) == len(found.to_dict()["repetitions"]) == len(found)
    assert name in report(found).html
    assert not find_repetitions(Text("Rain fell. We left.", "prose"), figure=name, all=True)


@pytest.mark.parametrize("name", [*METHODS, "halving"])
def test_a_method(name, monkeypatch):
    monkeypatch.setitem(METHODS, "halving", Halving())
    text, found = read(), find_voices(method=name)
    assert "".join(text.string[s.start : s.end] for s in found.segments) == text.string
    assert [s.rank for s in found.strongest()] == [*range(1, len(found.switches) + 1)] != []
    assert all(0 <= s.strength <= 1 and found.evidence(s) for s in found.switches)
    assert bool(found.names) == METHODS[name].names_voices
    assert len(find_voices(method=name, top=1).switches) == 1
    assert found.to_dict()["settings"]["method"] == name
    assert METHODS[name].account in report(found).methods and found.plot().axes
