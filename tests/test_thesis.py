"""The helpers by which the thesis's two notebooks take labels, give verdicts and show posts."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from notebooks.experiments.experiment_helpers.article import Article
from notebooks.experiments.experiment_helpers.instances import class_shares, instances_in, share_of
from notebooks.experiments.experiment_helpers.posts import post_pages
from notebooks.experiments.experiment_helpers.trials import Trial, gain
from notebooks.experiments.experiment_helpers.verdicts import judge_share
from workbench import WorkbenchError, find_repetitions, read
from workbench.annotations.labels import LabelFile
from workbench.display.xml_export import labels_bytes

POSTS = """# Bread

We asked for bread. We asked for coal. Nobody came.

# Night

Rain fell. The door shut. The lamp went out.

Who paid? Who swept it?
"""


def label(path, folder, reader, given):
    """Label a text's instances by their words, and give the saved file and the exported one."""
    text = read(path)
    file = LabelFile(folder, text, reader)
    for each in find_repetitions(text, figure="epanaphora", unit="sentence", all=True):
        if each.words in given:
            file.label(each, given[each.words])
    (exported := folder / f"{reader}.xml").write_bytes(labels_bytes(text, reader, file.items()))
    return str(file.path), str(exported)


@pytest.fixture
def posts(save):
    return str(save(POSTS, "texts/posts.md"))


@pytest.mark.parametrize("kind", [0, 1], ids=["saved", "exported"])
def test_a_scholars_labels_take_the_place_of_ours(posts, tmp_path, kind):
    given = {"we asked for": "designed", "the": "garbage", "who": "secondary"}
    table, note = instances_in([posts], labels=[label(posts, tmp_path, "ann", given)[kind]])
    assert table["label"].tolist() == ["designed", "unlabelled", "secondary"]
    shown = table[["meant", "designed", "weight"]].fillna(-1).to_numpy().tolist()
    assert shown == [[1, 1, 1], [-1, -1, 0], [1, 0, 1]]
    assert "2 of them have a label, out of 3" in note


def test_two_readers_are_averaged_and_a_file_with_its_export_counts_once(posts, tmp_path):
    ann = label(posts, tmp_path, "ann", {"we asked for": "designed", "who": "designed"})
    bo = label(posts, tmp_path, "bo", {"who": "accidental"})
    table = instances_in([posts], labels=[*ann, bo[0]])[0].dropna(subset="meant")
    assert table[["meant", "second"]].fillna(-1).to_numpy().tolist() == [[1, -1], [0.5, 0]]


def test_labels_stay_when_a_large_corpus_is_sampled(posts, tmp_path, monkeypatch):
    monkeypatch.setattr(f"{instances_in.__module__}.MOST_INSTANCES", 1)
    table, _ = instances_in([posts], labels=label(posts, tmp_path, "ann", {"who": "designed"}))
    assert table.set_index("label")["stands_for"].to_dict() == {"unlabelled": 2, "designed": 1}


def test_a_folder_of_labels_may_cover_other_texts_too(posts, tmp_path, save):
    label(posts, tmp_path, "ann", {"who": "designed"})
    label(save("# Tide\n\nGo now. Go far.", "tide.md"), tmp_path, "ann", {"go": "designed"})
    table, note = instances_in([posts], labels=[str(tmp_path)])
    assert (table["meant"].count(), "Labels of 'Tide' fit no text" in note) == (1, True)


def test_labels_that_cannot_be_used_are_refused(posts, tmp_path, save):
    saved, _ = label(posts, tmp_path, "ann", {"who": "designed"})
    for source, message in [
        (saved, "fit no text in sample"),
        (save("[1]", "list.json"), "holds no labels"),
        (save("<a>", "cut.xml"), "holds no labels"),
        (tmp_path / "absent", "is no file"),
    ]:
        with pytest.raises(WorkbenchError, match=message):
            instances_in(["sample"], labels=[str(source)])


def test_the_chosen_post_comes_first_with_its_verdicts(posts):
    table = instances_in([posts])[0].assign(kept=[True, False, False], chance=[0.9, 0.2, 0.7])
    night, bread = post_pages([posts], table, table["section"].iloc[-1])
    assert [night.text.string[a:b] for a, b in night.marks[1].spans] == ["Who", "Who"]
    assert night.marks[1].note.endswith("rules: discard; classifier: intentional (0.70)")
    assert (bread.title.endswith("Bread"), "rules: keep" in bread.marks[0].note) == (True, True)
    with pytest.raises(WorkbenchError, match="No post called 'noon'"):
        post_pages([posts], table, "noon")


def test_the_roc_area_is_scikit_learns():
    rng = np.random.default_rng(0)
    rows = pd.DataFrame({"section": range(60), "weight": rng.uniform(1, 9, 60)})
    truth, scores, drawn = rng.random(60) < 0.4, rng.random(60).round(1), rng.integers(60, size=60)
    theirs = roc_auc_score(truth[drawn], scores[drawn], sample_weight=rows["weight"][drawn])
    assert Trial(rows, truth, scores, weighted=True).roc_area(drawn) == pytest.approx(theirs)


def test_a_gain_in_one_post_is_undecided_however_many_set_ups_show_it():
    rows = pd.DataFrame({"section": np.repeat(range(10), 10)})
    better, worse = (Trial(rows, [1] * 100, calls) for calls in ([1] * 100, rows["section"] > 0))
    rise = gain(Trial.recall, [better] * 10, [worse] * 10)
    assert (rise.value, rise.above(0)) == (pytest.approx(0.1), None)


def test_a_share_is_no_surer_than_its_documents():
    rows = pd.DataFrame({"section": np.repeat(range(6), 100)})
    assert share_of(rows["section"] < 4, rows).above(0.5) is None
    assert share_of(rows["section"] >= 0, rows).low < 1


def test_the_classes_are_given_apart_at_natural_rates():
    columns = {"meant": [1, 1, 0, None], "designed": [1, 0, 0, None], "weight": [1, 3, 6, 0]}
    shares = class_shares(pd.DataFrame(columns).assign(section="a"))
    found = [shares[name] for name in ("intentional", "designed", "secondary")]
    assert found == pytest.approx([0.4, 0.1, 0.3])


@pytest.mark.parametrize(
    ("posts", "meant", "designed", "verdict"),
    [
        (20, 1, 1, "Holds"),
        (20, 1, 0, "Undecided"),
        (20, 0, 0, "Does not hold"),
        (4, 1, 1, "Not tested"),
    ],
)
def test_a_verdict_needs_both_readings_and_enough_posts(tmp_path, posts, meant, designed, verdict):
    rows = pd.DataFrame({"section": np.arange(20) % posts, "meant": meant, "designed": designed})
    judge_share(Article("trec", str(tmp_path)), "Most", rows, lambda share: share.above(0.5))
    assert pd.read_csv(tmp_path / "trec/claims.csv")["verdict"].tolist() == [verdict]
