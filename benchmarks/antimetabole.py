"""Antimetabole against the human labels of Dubremetz and Nivre, from Europarl.

    python -m benchmarks.antimetabole [--fit]

``--fit`` prints the weights of ``figures/antimetabole.py`` and never reads the test file.
"""

import re
import sys
from typing import NamedTuple

import numpy as np
import pandas as pd
from lxml import etree
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score
from sklearn.model_selection import GroupKFold

from workbench import Text, find_repetitions
from workbench.datasets.entries import entries
from workbench.datasets.fetching import fetch
from workbench.metrics.intervals import bootstrap
from workbench.repetition.figures.antimetabole import crossings, cues_of
from workbench.repetition.word_index import WordIndex


class Labelled(NamedTuple):
    text: Text
    starts: list[int]
    is_true: bool
    place: int


def labelled(name):
    """Each true or false instance, with where its four words start in its sentences."""
    root = etree.fromstring(fetch(entries()[name]).encode())
    for category in root.iter("category"):
        for chi in category if category.get("name") in ("True", "False") else ():
            string, a, b = (
                chi.findtext("sent").replace("##N##", " "),
                chi.find("wA"),
                chi.find("wB"),
            )
            places = [int({**a.attrib, **b.attrib}[f"beg{word}"]) for word in "ABCD"]
            opening = chi.find("sent").get("ibeg")
            if opening is None:
                lead = rf"{re.escape(a.text)}.{{{places[1] - places[0] - len(a.text)}}}"
                found = re.search(lead + re.escape(b.text), string)
                opening = places[0] - (found.start() if found else 0)
            starts = [place - int(opening) for place in places]
            yield Labelled(Text(string, "prose"), starts, category.get("name") == "True", places[0])


def is_same(item, marks):
    return all(a <= start < b for (a, b), start in zip(marks, item.starts, strict=True))


def score(item):
    """What the product gives those four words, or 0 if they are no candidate."""
    found = find_repetitions(item.text, figure="antimetabole", all=True)
    return max((r.score for r in found if is_same(item, r.marks)), default=0)


def fit():
    items, rows = list(labelled("antimetabole-training")), {}
    for index, item in enumerate(items):
        words = WordIndex(item.text)
        for crossing in crossings(words):
            if is_same(item, [words.offsets((at, at + 1)) for at in crossing]):
                rows[index] = cues_of(words, crossing)
    # Crossed pronouns and mirrored pairs are rare in Europarl, so those weights were set on novels.
    cues = pd.DataFrame(rows).T.astype(float).drop(columns=["pronouns", "mirror"])
    truth, scores = np.array([item.is_true for item in items]), np.zeros(len(items))
    model, found = LogisticRegression(C=1, max_iter=1_000), cues.index.to_numpy()
    stretches = [items[index].place // 200_000 for index in found]
    for seen, unseen in GroupKFold(8).split(cues, groups=stretches):
        model.fit(cues.iloc[seen], truth[found[seen]])
        scores[found[unseen]] = model.predict_proba(cues.iloc[unseen])[:, 1]
    print(f"Candidates: {truth[found].sum()} of {truth.sum()} true, {len(found)} of {len(items)}")
    print(f"Average precision, cross-validated: {average_precision_score(truth, scores):.3f}")
    model.fit(cues, truth[found])
    print(pd.Series([*model.intercept_, *model.coef_[0]], ["bias", *cues]).round(2).to_string())


def report(name):
    items = list(labelled(name))
    truth = np.array([item.is_true for item in items])
    shortest = [-len(item.text.string[item.starts[0] : item.starts[3]].split()) for item in items]
    print(f"{name}: {truth.sum()} true of {len(items)}")
    for label, given in {"ours": [*map(score, items)], "shortest span": shortest}.items():
        scores = np.array(given)
        estimate = bootstrap(
            lambda rows, s=scores: average_precision_score(truth[rows], s[rows]), range(len(items))
        )
        print(
            f"  {label}: average precision {estimate[0]:.2f} ({estimate[1]:.2f}-{estimate[2]:.2f})"
        )


if __name__ == "__main__":
    fit() if "--fit" in sys.argv else report("antimetabole-test")
