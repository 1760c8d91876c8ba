"""The commonest words, Delta, and the notebook that attributes parts."""

import re
from collections import Counter
from math import sqrt

import numpy as np
import pandas as pd
import papermill
import pytest

from workbench import WorkbenchError, features, paste, read
from workbench.bundled import bundled

# Means 4 and 5, deviations 2 and 3, so the z-scores are (-1, 1), (0, -1) and (1, 0).
WORKED = pd.DataFrame({"the": [2, 4, 6], "of": [8, 2, 5], "never": [1, 1, 1]}, index=[*"abc"])


def test_a_worked_answer():
    assert features.delta(WORKED, kind="burrows").to_numpy().tolist() == [
        [0, 1.5, 1.5], [1.5, 0, 1], [1.5, 1, 0]
    ]  # fmt: skip
    obtuse = 1 + 1 / sqrt(2)
    expected = [[0, obtuse, obtuse], [obtuse, 0, 1], [obtuse, 1, 0]]
    assert features.delta(WORKED).to_numpy() == pytest.approx(np.array(expected))


def test_a_new_row_against_hands_that_weigh_the_same():
    new = pd.DataFrame({"of": [5], "never": [9], "the": [2.5]})
    hands = pd.Series({"c": "Bo", "a": "Ann", "b": "Ann"})
    # Ann is (3, 5) and Bo (6, 5), about a mean of (4.5, 5): z is -1, and theirs -0.75 and 0.75.
    assert features.delta(new, WORKED, hands, "burrows").iloc[0].to_dict() == {
        "Ann": 0.125, "Bo": 0.875
    }  # fmt: skip
    assert features.delta(new, WORKED, hands).iloc[0].tolist() == pytest.approx([0, 2])


@pytest.mark.parametrize("kind", ["cosine", "burrows"])
def test_delta_is_blind_to_the_scale_and_order_of_columns(kind):
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.random((7, 12)))
    other = (table * random.uniform(1, 900, 12) + 3).iloc[:, ::-1]
    assert np.allclose(features.delta(table, kind=kind), features.delta(other, kind=kind).T)


def test_the_commonest_words_against_a_plain_count():
    texts = [read(), paste("The the THE 12 12 12 12 gulls, gulls.", title="Gulls")]
    words = [re.findall(r"\w+(?:['-]\w+)*", text.string.lower()) for text in texts]
    table = features.by_part(texts, "common-words:5", level=0)
    commonest = Counter(word for each in words for word in each).most_common(5)
    assert list(table.index) == ["The Night Ferry", "Gulls"]
    assert set(table.columns) == {f"word:{word}" for word, _ in commonest}
    assert table["word:the"].tolist() == pytest.approx([w.count("the") / len(w) for w in words])
    assert list(features.by_part(texts[1], "common-words").columns) == ["word:the", "word:gulls"]


@pytest.mark.parametrize("kind", ["cosine", "burrows"])
def test_two_texts_alone_are_refused(kind):
    table = pd.DataFrame(np.random.default_rng(0).random((3, 12)), index=[*"abc"])
    two, hands = table[:2], pd.Series({"a": "Ann", "b": "Bo"})
    for given in [[two], [table.iloc[[0, 1, 0]]], [two[:1], two], [two, table, hands]]:
        with pytest.raises(WorkbenchError, match="Add a third text"):
            features.delta(*given, kind=kind)


def test_two_hands_alone_have_a_distance_only_by_burrows():
    hands = pd.Series({"a": "Ann", "b": "Bo", "c": "Bo"})
    means = WORKED.groupby(hands).mean()
    with pytest.raises(WorkbenchError, match="Add a third text"):
        features.delta(means, WORKED, hands)
    # Ann is (2, 8) and Bo (5, 3.5): 1.5 deviations apart in each word.
    assert features.delta(means, WORKED, hands, "burrows").loc["Ann", "Bo"] == pytest.approx(1.5)
    assert features.delta(WORKED[:0], WORKED, hands).shape == (0, 2)


def test_a_third_text_against_two():
    # The deviations of a and b are 2 and 6 over the root of 2, and c is (4, 3) and (2, 3) away.
    found = features.delta(WORKED[2:], WORKED[:2], kind="burrows")
    assert found.iloc[0].tolist() == pytest.approx([1.25 * sqrt(2), 0.75 * sqrt(2)])


STORIES = [
    "Oh, I saw Emma, and Emma's dog saw it. Oh! She said I'm late, and Emma said so.",
    "Oh, the dog and I met Mr. Rose, and Rose said it will rain. Will it? It will.",
    "The rain and the dog, the rain and Will. They saw it.",
    "And so it ends, and they said so.",
]


@pytest.mark.parametrize(
    ("options", "left_out"),
    [
        ({}, ""),
        ({"culling": 50}, "emma emma's she i'm late met mr rose ends"),
        (
            {"culling": 51},
            "emma emma's she i'm late met mr rose ends oh i saw so the will rain they",
        ),
        ({"keep_pronouns": False}, "i i'm she they"),
        ({"keep_names": False}, "emma emma's mr rose"),
        ({"stop_words": "And, I’m said"}, "and i'm said"),
        ({"stop_words": ["dog"], "keep_names": False}, "dog emma emma's mr rose"),
    ],
)
@pytest.mark.parametrize("count", [3, 100])
def test_words_left_out_against_a_plain_count(options, left_out, count):
    words = [re.findall(r"[a-z']+", story.lower()) for story in STORIES]
    kept = Counter(word for each in words for word in each if word not in left_out.split())
    chosen = sorted(kept, key=lambda word: (-kept[word], word))[:count]
    table = features.commonest_words([paste(story) for story in STORIES], count, **options)
    assert list(table) == [f"word:{word}" for word in chosen]
    assert np.allclose(table, [[each.count(word) / len(each) for word in chosen] for each in words])


def test_a_capital_at_the_head_of_a_line_makes_no_name():
    poem = paste("Gulls cry, O gulls,\nWhere Ann waits,\nWhere rain falls", form="verse")
    gone = set(features.by_part(poem, "common-words"))
    assert gone - set(features.commonest_words(poem, keep_names=False)) == {"word:ann"}


def test_windows_by_steps_take_the_columns_of_a_table():
    columns = features.by_part("sample", "common-words:8").columns
    every = features.windows("sample", 50, "common-words:8")
    assert features.windows("sample", 50, columns, step=40).equals(every.iloc[::40])


def test_rows_are_named_so_that_they_differ():
    play = "".join(
        f"ACT {act}\n\nSCENE {scene}\n\nCold rain falls\nOn the quay\n\n"
        for act in "12"
        for scene in "12"
    )
    table = features.by_part([paste(play, title="Rain")] * 2, "word:rain")
    assert (table.index[1], table.index[7]) == ("Rain: Act 1, Scene 2", "Rain (2): Act 2, Scene 2")
    assert list(features.by_part(paste(play), "word:rain", level=1).index) == ["ACT 1", "ACT 2"]
    assert features.known_hands(table, "A: act 1 scene 2; B: 3-4").tolist() == [*"ABBA"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: features.delta(WORKED, kind="eder"), "cosine"),
        (lambda: features.delta(WORKED[:1]), "two known parts"),
        (lambda: features.delta(WORKED[["of"]], WORKED), "no column 'the'"),
        (lambda: features.delta(WORKED.replace(4, np.nan)), "every cell"),
        (lambda: features.delta(WORKED[["of", "never"]]), "one column varies"),
        (lambda: features.commonest_words("sample", culling=0.5), "percentage"),
        (lambda: features.commonest_words("sample", culling=101), "percentage"),
        (lambda: features.commonest_words("sample", stop_words="my/stop.txt"), "takes words"),
        (lambda: features.commonest_words([paste("Ebb"), paste("Fog")], culling=100), "No word"),
        (lambda: features.delta("sample"), "takes tables"),
        (lambda: features.delta(WORKED, hands=pd.Series({"a": "A", "b": "A"})), "parts of two"),
        (lambda: features.known_hands(WORKED, "Ann: 1-9"), "from 1 to 3"),
        (lambda: features.known_hands(WORKED, "Ann: 1; Bo: a"), "both Ann and Bo"),
        (lambda: features.known_hands(WORKED, "Ann 1"), "a colon"),
        (lambda: features.known_hands(WORKED, "Ann: quay"), "No row"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(WorkbenchError, match=message):
        call()


def test_the_federalist_hides_its_bylines(need):
    need("federalist")
    papers = read("federalist")
    assert [part.number for part in papers.parts] == [str(number) for number in range(1, 86)]
    assert not re.search("HAMILTON|MADISON|JAY|PUBLIUS", papers.string)


def test_the_notebook_on_files_of_ones_own(save):
    random, said = np.random.default_rng(0), ["upon the quay", "while a gull", "and so on", "of it"]
    shares = {"ann": [0.4, 0.1, 0.25, 0.25], "bo": [0.1, 0.4, 0.25, 0.25]}
    files = [
        str(save(" ".join(random.choice(said, 300, p=shares[hand])) + ".", f"{name}.txt"))
        for name, hand in [("$x^", "bo"), *((f"{h}_{n}", h) for h in shares for n in range(3))]
    ]
    parameters = {"texts": files, "known": "Ann: ann; Bo: bo", "window": 90}
    parameters |= {"stop_words": "quay, gull", "culling": 100, "keep_names": "false"}
    run = papermill.execute_notebook(
        bundled("notebooks") / "hands.ipynb", None, parameters, progress_bar=False
    )
    outputs = [output for cell in run.cells for output in cell.get("outputs", [])]
    shown = "\n".join(output.get("data", {}).get("text/plain", "") for output in outputs)
    assert any("and 9 words" in output.get("text", "") for output in outputs)
    assert re.search(r"Cosine Delta +6 +6", shown)
    assert re.search(r"\$x\^ +[\d.]+ +[\d.]+ +Bo", shown)
