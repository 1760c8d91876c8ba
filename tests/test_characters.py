import json
from collections import Counter
from dataclasses import replace
from itertools import accumulate

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree
from scipy import stats

from workbench import (
    Text,
    WorkbenchError,
    characters,
    features,
    find_repetitions,
    find_voices,
    paste,
    read,
    read_reading,
)
from workbench.dialogue.shuffles import shuffled
from workbench.display.plots import figure_bytes
from workbench.metrics.keyness import keyness
from workbench.text.model import Mark
from workbench.text.parts import Part
from workbench.text.words import words_in

N = "Narrator"


def marked(*passages, form="prose"):
    starts = np.cumsum([0, *(len(words) for _, words in passages)]).tolist()
    speakers = tuple(Mark(at, name) for at, (name, _) in zip(starts, passages, strict=False))
    return Text("".join(words for _, words in passages).rstrip(), form, speakers=speakers)


def turns(cast):
    table = cast.speeches().fillna("").query("voice != @N")
    return table[["voice", "words", "to", "answers"]].to_numpy().tolist()


STORY = marked(
    (N, "The door opened.\n\n"),
    ("Ann", "“Is it you,” "),
    (N, "said Ann, "),
    ("Ann", "“at this hour?”\n\n"),
    ("Bo", "“It is.”\n\n"),
    (N, "He shook the rain from his coat.\n\n"),
    ("Bo", "“And you, Cy?”\n\n"),
    ("Cy", "“Cold.”\n\n"),
    (N, "The night went by. " * 26 + "\n\n"),
    ("Ann", "“Morning at last.”"),
)


def test_speeches_and_their_hearers():
    assert turns(characters(STORY)) == [
        ["Ann", 6, "Bo", ""],
        ["Bo", 2, "Ann", "Ann"],
        ["Bo", 3, "Cy", ""],
        ["Cy", 1, "Bo", "Bo"],
        ["Ann", 3, "", ""],
    ]


def test_no_speech_or_answer_runs_into_the_next_scene():
    play = marked(("Ann", "Go\n\n"), ("Bo", "I go\n\nAlone now\n\n"), ("Cy", "No"), form="verse")
    scenes = Part("One", 1, 0, 8, "One"), Part("Two", 1, 10, len(play.string), "Two")
    cast = characters(replace(play, parts=scenes))
    assert cast.speeches()["answers"].fillna("").tolist() == ["", "Ann", "", "Bo"]
    assert cast.by_part().to_dict("index") == {
        "One": {"Bo": 2, "Ann": 1, "Cy": 0},
        "Two": {"Bo": 2, "Ann": 0, "Cy": 1},
    }


def test_a_narrator_who_speaks_is_in_the_conversation_and_the_unnamed_are_not():
    told = ("Ann", "“Well?”\n\n"), (N, "“No,” "), (N, "I said.\n\n"), ("unnamed", "“Hush.”\n\n")
    cast = characters(marked(*told, ("Bo", "“Why?”")))
    assert cast.names == ["Ann", "Narrator (speaking)", "Bo"]
    assert cast.exchanges().query("answers > 0")[["voice", "to"]].to_numpy().tolist() == [
        ["Narrator (speaking)", "Ann"]
    ]


def test_our_own_result_knows_a_narrators_speech_without_quotation_marks():
    story = "I went down to the quay.\n\n— Is the boat in? said Mary.\n\n— Not yet, I said."
    cast = characters(paste(story, form="prose"))
    assert [turn[:3] for turn in turns(cast)] == [
        ["Mary", 4, "Narrator (speaking)"],
        ["Narrator (speaking)", 2, "Mary"],
    ]


PASSAGES = st.tuples(
    st.sampled_from(["Ann", "Bo", N, "unnamed"]),
    st.sampled_from(["Rain falls. ", "“Go, go,” ", "No.\n\n", "we wait and we wait; "]),
)


@given(st.lists(PASSAGES, max_size=9))
def test_every_word_is_counted_once_for_its_own_voice(passages):
    passages = [*passages, ("Cy", "The end.")]
    cast, said = characters(marked(*passages)), {}
    for name, words in passages:
        said[name] = said.get(name, 0) + len(words_in(words))
    found = cast.by_part().sum().rename(lambda name: name.removesuffix(" (speaking)"))
    assert found.groupby(level=0).sum().to_dict() == said
    assert cast.speeches()["words"].sum() == sum(said.values())


def test_the_three_kinds_of_reading_agree(save):
    voices = find_voices("sample")
    ours = characters(voices)
    edition = replace(read(), speakers=tuple(Mark(s.start, s.voice) for s in voices.segments))
    rows = pd.DataFrame([(s.start, s.voice) for s in voices.segments], columns=["offset", "voice"])
    rows.insert(0, "line", [read().cite(offset) for offset in rows["offset"]])
    mine = read_reading(save(rows.to_csv(index=False), "mine.csv"), "sample")
    for other in (characters(edition), characters(mine)):
        pd.testing.assert_frame_equal(other.to_frame(), ours.to_frame())
        assert ("inferred" in ours.notices[-1], other.notices) == (True, ())
    assert (
        characters(find_voices(STORY, speakers="edition")).to_dict() == characters(STORY).to_dict()
    )


@pytest.fixture(scope="module")
def ferry():
    """The sample, with its stanzas given to two speakers in turn."""
    starts = [start for start, _ in read().stanzas]
    return characters(replace(read(), speakers=tuple(map(Mark, starts, ["Ann", "Bo"] * 99))))


def test_the_voices_intent_adds_up_to_the_texts(ferry):
    table, whole = ferry.to_frame(), find_repetitions("sample").intent
    assert np.average(table["intent"], weights=table["words"]) == pytest.approx(whole.rate)


def test_an_echo_is_its_speakers():
    oath = "We will keep the boats. We will keep the nets. We will keep the names.\n\n"
    table = characters(marked(("Ann", oath), ("Bo", "Then nobody eats."))).to_frame()
    assert (table["intent"] > 0).tolist() == [True, False]


def test_features_are_means_over_a_voices_tokens(ferry):
    found = ferry.features()
    means = features.per_token("sample").groupby(ferry.tokens()["voice"].to_numpy()).mean()
    assert found.to_numpy() == pytest.approx(means.T.loc[found.index, list(found)].to_numpy(), 1e-4)


def test_a_distinctive_word_has_its_ratio_and_narration_is_no_rival():
    talk = ("Ann", "Aye, aye, the tide.\n\n"), ("Bo", "The wind, the rain, the cold and aye.\n\n")
    cast = characters(marked(*talk * 3, (N, "Aye " * 50)))
    top = cast.words("Ann").loc["aye"]
    assert top[["uses", "speeches", "per_1000", "times"]].tolist() == [6, 3, 500, 4]
    assert "the" not in cast.words("Ann").index


def test_p_is_that_of_an_exact_permutation_test():
    first, second = np.array([3.0, 5, 4, 7, 9]), np.array([1.0, 4, 2, 3, 5])
    exact = stats.permutation_test((first, second), lambda a, b: a.mean() - b.mean()).pvalue
    found = shuffled(np.r_[first, second][:, None], np.ones((10, 1)), np.arange(10) < 5, 20_000)
    assert found.p == found.p_of_each[0] == pytest.approx(exact, abs=0.01)


def test_speakers_who_differ_only_by_chance_seldom_seem_to_differ():
    random, found = np.random.default_rng(1), []
    for _ in range(200):
        # Each speech has its own favourite words, which would mislead a test of single words.
        sizes = random.integers(3, 80, 40)
        counts = np.array([random.multinomial(n, random.dirichlet([0.5] * 10)) for n in sizes])
        found.append(shuffled(counts, sizes[:, None], np.arange(40) < 10, 99))
    assert 0.02 <= np.mean([one.p <= 0.05 for one in found]) <= 0.09
    assert np.mean([one.p_of_each.min() <= 0.05 for one in found]) <= 0.09


@pytest.mark.parametrize("speeches", [200, 5_000])
def test_the_effect_is_the_true_one_whatever_the_amount_of_text(speeches):
    random, is_first = np.random.default_rng(2), np.arange(speeches) % 4 == 0
    values = random.normal(size=(speeches, 300)) + 0.15 * is_first[:, None]
    found = shuffled(values, np.ones((speeches, 1)), is_first, 99)
    assert found.effect(values.std(axis=0)) == pytest.approx(0.15, abs=0.03)


def test_a_real_difference_is_found_and_a_twin_shows_none():
    lines = ["I see.", "I do not know.", "I shall go home now.", "So I said.", "Then I will wait."]
    said = [(name, f"{line}\n\n") for line in lines * 3 for name in ("Ann", "Twin")]
    said += [("Bo", f"{line.replace('I ', 'you ')}\n\n") for line in lines * 3]
    cast = characters(marked(*said))
    table = cast.differences(["Ann", "Twin", "Bo"], shuffles=199)
    assert (table["q"] < 0.05).tolist() == [False, False, True, True, True, True]
    effects = cast.contrast("Ann", "Bo", 199).query("p < 0.05")["effect"]
    assert effects["first-person"] > 0 > effects["second-person"]


def test_names_stay_text_in_every_file(tmp_path):
    odd = "=<b>$x_$ & \x01"
    cast = characters(STORY, rename={"Bo": odd, "Cy": "Ann"})
    graph = etree.parse(cast.save(tmp_path / "a.graphml"))
    labels = {node.get("id"): node[0].text for node in graph.iter("{*}node")}
    edges = [
        (labels[e.get("source")], labels[e.get("target")], e[0].text) for e in graph.iter("{*}edge")
    ]
    shown = odd.replace("\x01", "\ufffd")
    assert edges == [(shown, "Ann", "1"), ("Ann", shown, "1")]
    assert f"'{odd}" in cast.save(tmp_path / "a.csv").read_text("utf-8-sig")
    assert json.loads(cast.save(tmp_path / "a.json").read_text())["characters"][2]["voice"] == odd
    assert "<b>$x" not in cast._repr_html_()
    assert figure_bytes(cast.plot_network(), "png", dpi=20)


def test_publishing_spares_the_report_and_draws_a_lane_for_each(tmp_path, monkeypatch, run):
    monkeypatch.setattr("workbench.display.plots.figure_bytes", lambda *_: b"a figure")
    run("report", "--out", tmp_path)
    before = {*tmp_path.iterdir()}
    paths = characters("sample").publish(tmp_path)
    assert {*tmp_path.iterdir()} == before | {*paths}
    lanes = characters(STORY).plot(1).axes[0].get_yticklabels()
    assert [label.get_text() for label in lanes] == ["Narration", "Ann", "2 others"]


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda: characters(STORY).words("ann"), "did you mean 'Ann'"),
        (lambda: characters(STORY).contrast("Ann", "Ann"), "needs 2 speakers"),
        (lambda: characters(STORY).differences(shuffles=0), "whole number"),
        (lambda: characters(STORY, rename={"Anne": "Bo"}), "did you mean 'Ann'"),
        (lambda: characters(STORY, rename="Ann"), "dictionary"),
        (lambda: characters(STORY, repetitions=find_repetitions("sample")), "same text"),
        (lambda: characters(find_voices(method="curve")), "No voice has a name"),
    ],
)
def test_a_slip_gets_a_sentence(slip, message):
    with pytest.raises(WorkbenchError, match=message):
        slip()


@pytest.mark.parametrize("name", ["Ann", "Bo", "Narrator"])
def test_distinctive_words_are_those_of_a_count_of_every_word(name):
    lines = {
        "Ann": "rain rain rain on the quay",
        "Bo": "the sun the sun and a gull",
        "Ann & Cy": "rain and sun and salt",
        "Narrator": "the night came on the night wore on",
    }
    starts = accumulate((len(line) + 1 for line in lines.values()), initial=0)
    text = Text(
        "\n".join(lines.values()), "verse", speakers=tuple(zip(starts, lines, strict=False))
    )
    own, others = Counter(), Counter()
    for voice, line in lines.items():
        if name in voice or voice != "Narrator":
            (own if name in voice else others).update(line.split())
    every = list(own + others)
    scores = keyness(*(np.array([float(side[word]) for word in every]) for side in (own, others)))
    expected = {word: z for word, z in zip(every, scores, strict=True) if z > 0 and own[word]}
    assert characters(text).words(name)["z"].to_dict() == pytest.approx(expected)


def test_two_copies_of_a_text_are_equal_only_if_all_their_marks_are():
    first, second = (Text("Rain\nSun", "verse", speakers=((0, "Ann"), (5, "Bo"))) for _ in "12")
    assert first == second and first != replace(second, speakers=((0, "Ann"), (5, "Cy")))
    assert first != replace(second, form="prose") and first != first.string
