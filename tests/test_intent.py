import json
import os

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.metrics import f1_score

from tools.intent_model import (
    IN_CATALOGUE,
    cross_validated,
    export_trees,
    fit_intent_model,
    training_digest,
    training_set,
)
from tools.labelled_texts import author_of
from workbench import WorkbenchError, find_repetitions, paste, train_classifier
from workbench.repetition.classifiers import KINDS
from workbench.repetition.figures import UNIT_FIGURES
from workbench.repetition.intent_labels import label_rows
from workbench.repetition.judges import (
    INTENTIONAL,
    MODEL_FILE,
    IntentModel,
    chances_of,
    default_model,
)
from workbench.repetition.trees import Trees

LITANY = "They took the boats. They took the nets. They took the names."
STORY = (
    "The coach stopped at the inn a little after six. We got down and asked for a room at the "
    "back. The landlord said that he had none to spare until the fair was over."
)


def widest(string, **settings):
    text = paste(string, form="prose")
    found = find_repetitions(text, all=True, unit="sentence", figure="epanaphora", **settings)
    return max(found, key=lambda repetition: repetition.width)


def test_attributes_by_hand():
    found = widest("If you go, go! If you go by sea, write! Rain fell. If not, stay here?")
    assert found.attributes._asdict() == pytest.approx(
        {
            **{"width": 3, "keyword": "if", "category": "conditional", "terminator": "?!"},
            **{"ngram_min": 1, "ngram_max": 3, "ngram_median": 2, "ngram_mean": 2},
            **{"gap_min": 0, "gap_max": 1, "gap_median": 0.5, "gap_mean": 0.5},
            **{"length_min": 4, "length_max": 6, "length_median": 4, "length_mean": 14 / 3},
            **{"verbatim": False, "length_spread": 8**0.5 / 14, "even_lengths": False},
        }
    )


@pytest.mark.parametrize(
    ("string", "verdicts"),
    [
        (LITANY, ["+no rule", "+no rule", "+even"]),
        ("Why now? Why us?", ["-median n-gram", "-minimum n-gram", "+all end"]),
        ("We must go. We must run.", ["-only two", "-only two", "+even"]),
        ("The sea is wide. The sea is old. The sea is ours.", ["-opens", "+no rule", "-opens"]),
        ("If we go. If we run. If we stay.", ["+no rule", "-one shared word", "+even"]),
        ("And we go. And we run. And we stay.", ["+no rule", "-opens with a conj", "+even"]),
        ("We go up. We go on. We go by. No. We go in.", ["+no rule", "-maximum gap", "+even"]),
        ("Two kegs of tar. Two kegs of rum. Two kegs of ale.", ["+no", "+no", "-entries"]),
    ],
)
def test_each_set_of_constraints_names_its_rule(string, verdicts):
    for name, verdict in zip(["5.1.4", "5.2.1", "5.3"], verdicts, strict=True):
        found = widest(string, judge=name)
        [rule] = found.reasons + found.against
        assert f"{'-+'[found.intentional]}{rule}".startswith(verdict)


def test_the_model_tells_a_litany_from_a_story_and_says_why():
    litany, story = widest(LITANY), widest(STORY)
    assert (litany.intentional, story.intentional) == (True, False)
    assert litany.reasons[0] == (
        "Three sentences in a row open with “they took the” and run to the same length"
    )
    assert story.against


@pytest.mark.parametrize("form", [None, "verse", "prose"])
@pytest.mark.parametrize(
    "string",
    [
        "The Rise of Ports ..... 1\nThe Rise of Guilds ..... 19\nThe Rise of Banks ..... 44",
        "Chapter 1. The quay\nChapter 2. The bar\nChapter 3. The crossing",
        "Notes on Northern Ports. Notes on Southern Ports. Notes on Inland Ports.",
        "Two barrels of flour. Two barrels of pork. Two barrels of tar.",
        "One copy to the mayor.\nOne copy to the clerk.\nOne copy to the library.",
        "Shopping:\n- Buy some milk\n- Buy some eggs\n- Buy some bread",
        "• Check the oil.\n• Check the tyres.\n• Check the lamps.",
        "1. Check the oil daily.\n2. Check the tyres daily.\n3. Check the lamps daily.",
        "Resolved, that the pier be mended. Resolved, that the toll be raised.",
    ],
)
def test_records_are_not_deliberate(string, form):
    found = find_repetitions(paste(string, form=form), all=True)
    # As prose, a table of contents with no full stops is one sentence.
    assert found or (form == "prose" and "....." in string)
    assert not any(repetition.intentional for repetition in found)


def test_a_list_in_running_prose_is_not_deliberate():
    things = "Rope, tarred. Rope, white cotton. Rope, old. Oars, ash. Oars, spruce. Lamp, brass."
    found = find_repetitions(paste(f"{things} Lamp, tin. Nets, herring. Nets, torn.", form="prose"))
    assert not any(repetition.intentional for repetition in found)


def test_a_shared_frame_tells_where_one_word_would_not():
    opening = "When the harvest failed in the north, so did the banks that had lent on it. When"
    framed = widest(f"{opening} mills closed along the river, so did the shops that had fed them.")
    bare = widest(f"{opening} mills closed along the river my uncle went to live with his sister.")
    assert (framed.intentional, bare.intentional) == (True, False)


def test_one_nation_is_no_inventory():
    assert find_repetitions(paste("We ask for this: one people, one harbour, one law!"))[
        0
    ].intentional


def test_exported_trees_answer_as_scikit_learn_does():
    matrix = np.random.default_rng(0).random((300, 4)).round(2)
    booster = HistGradientBoostingClassifier(max_iter=20).fit(matrix, matrix[:, 0] > matrix[:, 2])
    trees = Trees(json.loads(json.dumps(export_trees(booster))))
    assert trees.log_odds(matrix) == pytest.approx(booster.decision_function(matrix), abs=1e-3)
    assert set(np.argsort(np.abs(trees.contributions(matrix)).sum(axis=0))[2:]) == {0, 2}


def test_the_curve_puts_the_litany_first():
    text = paste("\n\n".join([STORY] * 4 + [LITANY] + [STORY] * 4))
    found = find_repetitions(text, unit="sentence", max_gap=0)
    assert found.passages().loc[0, ["first_line", "repeats"]].tolist() == [5, "they took the"]
    assert found.curve.mean() == pytest.approx(found.intent.rate)


@pytest.fixture(scope="module")
def own_labels():
    table = find_repetitions(all=True).to_frame()
    return table.assign(label=np.where(table["ngram_min"] > 1, "designed", "accidental"))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("variant", [{}, {"balanced": True, "length": False}])
def test_each_classifier_learns_a_scholars_rule(own_labels, kind, variant):
    judge = train_classifier(own_labels, kind, **variant)
    assert [widest(s, judge=judge).intentional for s in (LITANY, STORY)] == [True, False]


@pytest.mark.parametrize("kind", KINDS)
def test_a_scholar_who_labels_nothing_designed_finds_no_designed_echo(own_labels, kind):
    half = own_labels.replace({"label": {"designed": "secondary"}})[::2]
    found = find_repetitions(all=True, judge=train_classifier(half, kind))
    assert any(each.intentional for each in found)
    assert {each.designed for each in found} == {0}
    assert found.intent.rate == found.intent.chance == found.intent.excess == 0


@pytest.mark.parametrize(
    ("secondary", "scores"),
    [("intentional", [1, 1, 0]), ("accidental", [1, 0, 0]), ("left-out", [1, None, 0])],
)
def test_secondary_counts_in_the_score_as_asked_and_never_as_designed(secondary, scores):
    strings = {"designed": LITANY, "secondary": "If it rains, stay. If it clears, go."}
    strings["accidental"] = STORY
    rows = [widest(string).attributes._asdict() | {"label": k} for k, string in strings.items()]
    judge = train_classifier(pd.DataFrame(rows * 4), secondary=secondary)
    for string, score, designed in zip(strings.values(), scores, [1, 0, 0], strict=True):
        if score is not None:
            found = widest(string, judge=judge)
            assert (found.score, found.designed) == (score, designed)


def test_too_few_secondary_labels_to_learn_from_count_by_their_share():
    given = [(LITANY, "designed")] * 3 + [(LITANY, "secondary")] + [(STORY, "accidental")] * 4
    rows = [widest(string).attributes._asdict() | {"label": label} for string, label in given]
    found = widest(LITANY, judge=train_classifier(pd.DataFrame(rows)))
    assert (found.score, found.designed) == (1, 0.75)


def test_an_instance_labelled_secondary_is_intentional_and_not_designed(own_labels):
    labels = own_labels["label"].mask(own_labels["ngram_min"] == 2, "secondary")
    found = find_repetitions(all=True, judge=train_classifier(own_labels.assign(label=labels)))
    verdicts = {"designed": (1, 1), "secondary": (1, 0), "accidental": (0, 0)}
    assert [(each.score, each.designed) for each in found] == [verdicts[k] for k in labels]


def test_labels_from_a_spreadsheet(own_labels, save):
    typed = own_labels.assign(label=own_labels["label"].str[0].str.upper())
    typed.loc[:9, "label"] = ""
    path = save(typed.rename(columns=str.title).to_csv(sep=";", decimal=",", index=False), "l.csv")
    chances = [
        train_classifier(labels, "logistic-regression").chances(own_labels)
        for labels in (path, own_labels[10:])
    ]
    assert chances[0] == pytest.approx(chances[1])
    with pytest.raises(WorkbenchError, match="Row 0 has the label 'maybe'"):
        train_classifier(own_labels.assign(label="maybe"))
    with pytest.raises(WorkbenchError, match="label some more"):
        train_classifier(own_labels.assign(label="designed"))


def test_no_document_is_on_both_sides_of_the_split():
    rows = label_rows("labels")
    sides = [{row["document"] for row in rows if row["split"] == s} for s in ("train", "test")]
    assert len(rows) >= 1500
    assert sides[0].isdisjoint(sides[1])


@pytest.fixture
def training(need):
    need("blogs", "literature", "speeches", "poems", "volumes", "novels", "tempest")
    return training_set(IN_CATALOGUE)


def test_no_author_is_on_both_sides_of_the_later_split(training):
    sides = {"train": {item.author for item in training}, "test": set()}
    for row in label_rows("authors"):
        sides[row["split"]].add(author_of(row["source"]))
    assert len(sides["test"]) > 100
    assert sides["train"].isdisjoint(sides["test"])


@pytest.mark.usefixtures("training")
def test_the_model_was_fitted_to_these_labels_and_cues():
    stored = json.loads(MODEL_FILE.read_text("utf-8"))
    assert stored["training_digest"] == training_digest(), "Run python -m tools.intent_model"


@pytest.mark.skipif("NLTK_DATA" not in os.environ, reason="Some labels point into NLTK's corpora")
@pytest.mark.usefixtures("training")
def test_the_model_is_what_the_labels_give():
    stored, rebuilt = json.loads(MODEL_FILE.read_text("utf-8")), fit_intent_model(training_set())
    for key in ("cues", "list_factor"):
        assert stored[key] == rebuilt[key]
    candidates = [item.candidate for item in training_set(["kinds"])]
    shipped, fresh = ([j[:2] for j in IntentModel(m).judge(candidates)] for m in (stored, rebuilt))
    assert np.abs(np.subtract(shipped, fresh)).mean(axis=0).max() < 0.02


def test_the_model_holds_in_cross_validation(training):
    model, labels = default_model(), np.array([item.agreed for item in training])
    scores, _ = chances_of(cross_validated(training), model.curves)
    clear = np.isin(labels, ["designed", "accidental"])
    assert f1_score(labels[clear] == "designed", scores[clear] >= INTENTIONAL) >= 0.8


def test_gettysburg_and_the_postal_guide(need):
    need("speeches", "postal-guide")
    speech = find_repetitions("gettysburg")
    meant = {(r.figure, r.words, r.width) for r in speech if r.intentional}
    assert {("epanaphora", "we cannot", 3), ("epistrophe", "the people", 3)} <= meant
    assert 5 * find_repetitions("postal-guide").intent.rate < speech.intent.rate
    guide, address = (
        find_repetitions(name, figure=UNIT_FIGURES).intent.rate
        for name in ("postal-guide", "gettysburg")
    )
    assert 10 * guide < address
