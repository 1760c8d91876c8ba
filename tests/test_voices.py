import json
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import multivariate_normal

from notebooks.experiments.experiment_helpers.artificial import artificial_poems
from notebooks.experiments.experiment_helpers.cases import CUES, case_of, without_cues
from tools.anthology import other_poets, places_of_test_poems, training_poems
from workbench import WorkbenchError, find_voices, paste, read
from workbench.bundled import bundled
from workbench.datasets.texts import texts_of
from workbench.features.grammar import PERSONS
from workbench.features.selection import measures_of
from workbench.metrics.breaks import errors_by_stretch, score_breaks
from workbench.text.model import Text
from workbench.voices.model import contrasts, cues, style
from workbench.voices.model.style import Points

# The sample was written in five voices, which take up at these lines.
WRITTEN = "ABCDAEBCADEBCA"
STARTS = [
    read().lines[n - 1][0] for n in (1, 13, 23, 31, 43, 54, 71, 81, 89, 101, 113, 130, 140, 148)
]


def voice_of(found, line):
    offset = found.text.lines[line - 1][0]
    return next(part.voice for part in found.segments if part.start <= offset < part.end)


def test_the_samples_voices_come_back_by_name():
    found = find_voices()
    assert [part.start for part in found.segments] == STARTS
    assert "".join(part.voice for part in found.segments) == WRITTEN
    assert found.switches[3].reasons[:2] == ("a new stanza", "voice A returns")


def test_portraits_describe_their_own_voice():
    found = find_voices()
    table = found.portraits().set_index("voice")
    assert table["share"].sum() == pytest.approx(1, abs=0.001)
    assert table["passages"].tolist() == [WRITTEN.count(name) for name in "ABCDE"]
    assert "passengers" in table.loc["C", "words"]
    assert "shorter lines" in table.loc["E", "features"]
    for portrait in found.to_dict()["voices"]:
        lines = [found.text.line_at(start) for start, _ in portrait["lines"]]
        assert {voice_of(found, line) for line in lines} == {portrait["voice"]}


def test_it_works_without_cues():
    text = read()
    case = without_cues(case_of(text, zip(STARTS, WRITTEN, strict=True)), *CUES)
    found = [switch.token for switch in find_voices(case.text).switches]
    assert score_breaks(case.breaks, found, case.length).wd < 0.2


def test_one_voice_is_a_possible_answer():
    text = read()
    own = [text.string[a:b].strip() for a, b in pairwise([*STARTS, None])][::4][:3]
    found = find_voices(paste("\n\n".join(own)))
    assert (found.switches, found.names) == ((), ["A"])
    assert found.summary().startswith("No switch")


def test_a_speech_in_prose_is_found_at_its_marks():
    told = "The clerk shut the ledger and walked slowly to the window, where the rain had begun. "
    text = paste(f"{told}\"Oh, you can't mean it! I won't go!\" {told}", form="prose")
    offsets = [switch.offset for switch in find_voices(text).switches]
    assert offsets == [len(told), text.string.rindex("The clerk")]


def test_detail_runs_from_few_to_many():
    runs = [find_voices(detail=detail) for detail in (0, 0.5, 1)]
    assert len(runs[0].names) <= len(runs[1].names) < len(runs[2].names)


@settings(max_examples=25)
@given(st.integers(1, 25))
def test_a_given_number_of_voices_is_met(count):
    found = find_voices(voices=count)
    assert len(found.names) == count
    assert all(a.voice != b.voice for a, b in pairwise(found.segments))


@settings(max_examples=30)
@given(
    st.sets(st.integers(1, 39), max_size=4),
    st.dictionaries(st.integers(0, 38), st.sampled_from(["Ann", "Bo", "A"]), max_size=4),
)
def test_what_the_scholar_fixes_holds(boundaries, names):
    passages = {}
    for block, name in names.items():
        passages.setdefault(name, []).append(f"{4 * block + 1}-{4 * block + 2}")
    found = find_voices(boundaries=[4 * b for b in boundaries], passages=passages)
    assert {4 * b for b in boundaries} <= {s.line for s in found.switches if s.strength == 1}
    for block, name in names.items():
        assert [voice_of(found, 4 * block + line) for line in (1, 2)] == [name, name]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"boundaries": [999]}, "no line '999'; this text runs from 1 to 158"),
        ({"boundaries": 5, "passages": {"Ann": "1-9"}}, "inside a passage of 'Ann'"),
        ({"passages": {"Ann": "1-9", "Bo": "9-12"}}, "overlap at The Quay, line 9"),
        ({"passages": {"Ann": (1, 9)}}, 'as "8-18"'),
        ({"passages": {"Ann": "19-9"}}, "runs backwards"),
        ({"boundaries": 5, "voices": 1}, "needs 2 voices"),
        ({"detail": 2}, "from 0 to 1"),
        ({"method": "curve", "voices": 3}, "The curve takes no"),
    ],
)
def test_contradictions_are_named(settings, message):
    with pytest.raises(WorkbenchError, match=message):
        find_voices(**settings)


def test_guidance_at_the_command_line(run):
    [found] = run("voices", "--boundary", 5, "--passage", "Tannoy:23-25", "--json").objects
    by_line = {switch["line"]: switch for switch in found["switches"]}
    assert (by_line[5]["strength"], by_line[81]["voice"]) == (1, "Tannoy")


def test_a_setting_that_moves_no_switch_says_so():
    assert "only if the method is 'curve'" in find_voices(features="pronouns").notices[0]
    assert find_voices().notices == ()


@given(st.text(alphabet="ab I.,!“”\"'(\n—é1", min_size=3, max_size=80), st.booleans())
def test_segments_tile_any_text(string, is_verse):
    text = Text(f"So {string.strip()} on", "verse" if is_verse else "prose")
    found = find_voices(text, detail=1)
    assert "".join(text.string[s.start : s.end] for s in found.segments) == text.string
    assert all(0 <= switch.strength <= 1 for switch in found.switches)
    assert len(found.to_dict()["voices"]) == len(found.names)


def test_a_long_text_is_judged_in_blocks_without_a_seam():
    text = Text("\n\n".join([read().string] * 8), "verse")
    offsets = {switch.offset for switch in find_voices(text).switches}
    assert {n * (len(read().string) + 2) + at for n in range(8) for at in STARTS[1:]} <= offsets


def test_poetry_features_hear_what_they_name():
    def mean(lines, name):
        [measure] = measures_of(Text(lines, "verse"), name)
        return np.nanmean(measure.values())

    assert mean("We came by night\nAnd saw the light", "rhyme") == 1
    assert mean("We came by night\nAnd saw the door", "rhyme") == 0
    assert mean("Five fat phantoms fled", "alliteration") > mean(
        "Five cats chose cities", "alliteration"
    )
    even, uneven = "The window opened slowly on the river", "Cold black rain of an indifferent sky"
    assert mean(even, "stress-regularity") > mean(uneven, "stress-regularity")


def test_the_gaussian_table_is_a_likelihood_ratio():
    values, weights = np.array([[0.3], [-1.2], [2.0]]), np.array([1.0, 2.0, 0.5])
    table = contrasts.gaussian_table(Points(values, weights, np.array([0.7])))
    own, average = (multivariate_normal(cov=np.diag(1 / weights) + s) for s in (0.7, 0))
    assert table[0, 3] == pytest.approx(own.logpdf(values.T) - average.logpdf(values.T), abs=1e-5)


@given(st.lists(st.integers(0, 3), min_size=4, max_size=12))
def test_the_cache_table_is_a_polya_urn(words):
    base, units = np.array([0.1, 0.2, 0.3, 0.4]), np.arange(len(words)) // 2
    table = contrasts.word_reuse_table(np.array(words), units, units[-1] + 1, base[words], alpha=5)
    seen = words[2:]
    urn = [(seen[:i].count(w) + 5 * base[w]) / (i + 5) / base[w] for i, w in enumerate(seen)]
    assert table[1, units[-1]] == pytest.approx(np.log(urn).sum())


@given(st.sets(st.integers(1, 199), min_size=1), st.sets(st.integers(1, 199), min_size=1))
def test_stretches_average_to_the_whole(true, found):
    parts = errors_by_stretch(true, found, 200)
    assert parts.mean(axis=0) == pytest.approx(score_breaks(true, found, 200)[:3])


def test_no_test_poet_was_fitted_to(need):
    need("english-verse")
    scored = {poem.credit for poem in other_poets("test")}
    assert scored and scored.isdisjoint(poem.credit for poem in training_poems())
    stored = json.loads((bundled("corpora") / "anthology-poems.json").read_bytes())
    assert stored["test"] == places_of_test_poems()


def test_it_beats_the_curve_on_the_twelve_poems(need):
    need("poems")
    errors = np.zeros(2)
    for case in artificial_poems([*texts_of("poems")], 6, shortest=30, longest=300, cut="line"):
        for row, how in enumerate(({}, {"method": "curve", "window": 100})):
            found = [switch.token for switch in find_voices(case.text, **how).switches]
            errors[row] += score_breaks(case.breaks, found, case.length).wd
    assert errors[0] < errors[1] * 3 / 4


def test_one_more_cue_moves_no_switch(monkeypatch):
    expected = find_voices().to_dict()
    monkeypatch.setattr(cues, "PERSONS", {"fourth-person": "one oneself", **PERSONS})
    monkeypatch.setattr(style, "_LAST_MARKS", (")", *style._LAST_MARKS))
    found = find_voices(replace(read(), credit="read afresh")).to_dict()
    assert [s["strength"] for s in found["switches"]] == [
        s["strength"] for s in expected["switches"]
    ]
    assert found["segments"] == expected["segments"]
