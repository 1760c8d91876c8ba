"""The figures of docs/accuracy/repetitions.md for intent.

NLTK_DATA=FOLDER python -m benchmarks.intent_accuracy [unseen|calibration|development|ablation]...
"""

import sys
from collections import defaultdict
from itertools import compress, product

import numpy as np
import pandas as pd

from benchmarks.judging import score_calls
from tools.intent_model import cross_validated, in_lists, labelled_in, shares, training_set
from workbench import train_classifier
from workbench.epanaphora.rules import CONSTRAINTS
from workbench.metrics.labellings import agreement
from workbench.repetition.classifiers import KINDS
from workbench.repetition.explanations import MEANINGS
from workbench.repetition.intent_labels import label_rows
from workbench.repetition.judges import INTENTIONAL, Rules, chances_of, default_model
from workbench.repetition.search import WORTH_A_LOOK

BANDS = [0, 0.25, 0.5, 0.75, 1]


def show(title, rows):
    print(f"\n{title}\n{pd.DataFrame.from_dict(rows, orient='index').round(2).to_string()}")


def calls_of(judge, labelled):
    return np.array([j.intentional for j in judge.judge([item.candidate for item in labelled])])


def held_out(*names):
    return [item for name in names for item in labelled_in(name) if item.is_held_out]


RULES = {
    "always": lambda c: True,
    "two shared words": lambda c: c.ngram > 1,
    "three shared words": lambda c: c.ngram > 2,
    "three members": lambda c: c.width > 2,
    "no gap": lambda c: not any(c.gaps),
    "two shared words and no gap": lambda c: c.ngram > 1 and not any(c.gaps),
    "three shared words, or two and no gap": lambda c: c.ngram > 2 - (not any(c.gaps)),
}


def beside_the_best_rule(labelled, called, **how):
    """The rule is the best on these very instances, which favours it."""
    rules = {
        name: score_calls(labelled, [rule(i.candidate) for i in labelled], interval=False, **how)[
            "f1"
        ]
        for name, rule in RULES.items()
    }
    best = max(rules, key=rules.get)
    return score_calls(labelled, called, **how) | {"rule_f1": rules[best], "rule": best}


def scores_by(labelled, called, *keys):
    """A row for all, one with secondary counted in, and one for each value of each key."""
    rows = {"all": beside_the_best_rule(labelled, called)}
    rows["secondary in"] = beside_the_best_rule(labelled, called, secondary=True)
    for key in keys:
        values = np.array([key(item) for item in labelled])
        for value in sorted(set(values)):
            own = [item for item in labelled if key(item) == value]
            rows[value] = beside_the_best_rule(own, called[values == value])
    return rows


def figure_of(item):
    return item.candidate.figure


def development(model):
    real = np.array([item.stratum != "invented" for item in training_set()])
    labelled = list(compress(training_set(), real))
    scores, _ = chances_of(cross_validated(training_set())[real], model.curves)
    called = (scores >= INTENTIONAL) & ~in_lists(labelled)
    show("Cross-validation by author", scores_by(labelled, called, figure_of))
    hard = defaultdict(list)
    for item, call in zip(labelled, called, strict=True):
        if item.is_entry or (item.agreed and "/" not in item.stratum):
            hard["entries of lists" if item.is_entry else f"{item.stratum}, {item.agreed}"] += [
                call
            ]
    show("Hard kinds", {k: {"n": len(v), "intentional": sum(v)} for k, v in sorted(hard.items())})


def calibration(model):
    """What is said against what is found, in the held-out instances that the metric would count."""
    labelled = held_out("labels", "kinds", "authors", "unseen")
    said = pd.DataFrame(model.judge([item.candidate for item in labelled]))
    constants = shares(training_set()).mean(axis=1)
    for key, found, usual in zip(("score", "designed"), shares(labelled), constants, strict=True):
        table = pd.DataFrame({"said": said[key], "found": found, "error": (said[key] - found) ** 2})
        table["constant's error"] = (usual - found) ** 2
        table["figure"], table["band"] = [*map(figure_of, labelled)], pd.cut(said[key], BANDS)
        counted = table[said["score"] >= WORTH_A_LOOK]
        for rows, by in ((table, "band"), (counted, "figure"), (counted, ["figure", "band"])):
            grouped = rows.groupby(by, observed=True)
            means = grouped.mean(numeric_only=True).assign(n=grouped.size())
            show(f"Calibration of {key}, held out", means.to_dict("index"))


def ablation(_):
    training = training_set()
    targets, rows = shares(training).mean(axis=0), {}
    for group in ["nothing", *dict.fromkeys(meaning.group for meaning in MEANINGS.values())]:
        without = [name for name, meaning in MEANINGS.items() if meaning.group == group]
        sums = cross_validated(training, without)[:, 0]
        rows[group] = {"log loss x 100": 100 * np.mean(np.logaddexp(0, sums) - targets * sums)}
    show("Left out, in cross-validation by author", rows)


def unseen(model):
    for name in ("labels", "authors"):
        passes = [dict(enumerate(row["labels"][n] for row in label_rows(name))) for n in (0, 1)]
        print(f"{name}: {len(passes[0])} instances; the two passes: {agreement(passes)}")
    authors, books = held_out("authors"), held_out("unseen")
    keys = figure_of, lambda item: item.stratum.partition("/")[0]
    show("Held-out authors", scores_by(authors, calls_of(model, authors), *keys))
    show("Four unseen books", scores_by(books, calls_of(model, books)))
    judges = [*map(Rules, CONSTRAINTS)]
    judges += [
        train_classifier(kind=kind, balanced=balanced, length=length, secondary="left-out")
        for kind, balanced, length in product(KINDS, (False, True), (True, False))
    ]
    sets = {"authors": authors, "books": books}
    show(
        "The thesis's methods: F1",
        {
            judge.name: {
                name: score_calls(own, calls_of(judge, own), interval=False)["f1"]
                for name, own in sets.items()
            }
            for judge in judges
        },
    )


if __name__ == "__main__":
    parts = {each.__name__: each for each in (unseen, calibration, development, ablation)}
    for part in sys.argv[1:] or parts:
        parts[part](default_model())
