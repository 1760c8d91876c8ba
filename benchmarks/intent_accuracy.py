"""The figures of docs/accuracy.md for intent, on documents that the model was not fitted to."""

import numpy as np
import pandas as pd
from sklearn.metrics import log_loss

from benchmarks.judging import score_calls
from tools.intent_model import bundled_labels, cross_validated
from workbench import find_repetitions, train_classifier
from workbench.datasets.entries import group
from workbench.epanaphora.lists import kind_of_list
from workbench.epanaphora.rules import CONSTRAINTS
from workbench.metrics.labellings import agreement
from workbench.repetition.classifiers import KINDS
from workbench.repetition.explanations import MEANINGS
from workbench.repetition.judges import Rules, default_model


def show(title, rows):
    print(f"\n{title}\n{pd.DataFrame(rows).T.round(3).to_string()}")


def judged(judge, labelled):
    return judge.judge([item.candidate for item in labelled])


def scored(judge, labelled, **how):
    return score_calls(labelled, [j.intentional for j in judged(judge, labelled)], **how)


def of_kind(labelled, figure, unit=None):
    return [
        item
        for item in labelled
        if item.candidate.figure == figure and unit in (None, item.candidate.unit)
    ]


def simple_rules(labelled):
    rules = {
        "always": lambda c: True,
        "two shared words": lambda c: c.ngram > 1,
        "three members": lambda c: c.width > 2,
        "no gap": lambda c: not any(c.gaps),
        "two shared words and no gap": lambda c: c.ngram > 1 and not any(c.gaps),
    }
    return {
        n: score_calls(labelled, [rule(i.candidate) for i in labelled]) for n, rule in rules.items()
    }


def calibration(labelled):
    frame = pd.DataFrame(judged(default_model(), labelled))
    rows = {}
    for key, classes in (("score", ("designed", "secondary")), ("designed", ("designed",))):
        frame["true"] = [np.isin(item.labels, classes).mean() for item in labelled]
        for band, part in frame.groupby(pd.cut(frame[key], [-0.01, 0.1, 0.3, 0.5, 0.7, 0.9, 1])):
            rows[f"{key} {band}"] = {"n": len(part), "said": part[key].mean()}
            rows[f"{key} {band}"]["found"] = part["true"].mean()
    return rows


def ablation(training):
    truth = [item.labels[0] != "accidental" for item in training]
    rows = {}
    for left_out in ["nothing", *dict.fromkeys(meaning.group for meaning in MEANINGS.values())]:
        cues = [name for name, meaning in MEANINGS.items() if meaning.group != left_out]
        rows[left_out] = {"log loss": log_loss(truth, cross_validated(training, cues))}
    return rows


def main():
    labelled, model = bundled_labels(), default_model()
    passes = [{row: item.labels[n] for row, item in enumerate(labelled)} for n in (0, 1)]
    print(f"{len(labelled)} instances; the two passes: {agreement(passes)}")
    test = [item for item in labelled if item.split == "test"]
    sentences = of_kind(test, "epanaphora", "sentence")

    set_ups = {
        "a quarter designed": {},
        "first pass alone": {"reader": 0},
        "second pass alone": {"reader": 1},
        "secondary in, a quarter intentional": {"secondary": True},
        "natural rates": {"mix": "natural"},
        "secondary in, natural rates": {"secondary": True, "mix": "natural"},
    }
    show("Epanaphora by sentence", {k: scored(model, sentences, **v) for k, v in set_ups.items()})
    others = {f"epanaphora by {u}": of_kind(test, "epanaphora", u) for u in ("line", "clause")}
    others |= {name: of_kind(test, name) for name in ("epistrophe", "symploce", "anadiplosis")}
    show("Other figures and units", {name: scored(model, part) for name, part in others.items()})

    judges = [*map(Rules, CONSTRAINTS)]
    for kind in KINDS:
        judges += [
            train_classifier(kind=kind, balanced=balanced, length=length, secondary="left-out")
            for balanced in (False, True)
            for length in (True, False)
        ]
    show("The thesis, on the same sentences", {j.name: scored(j, sentences) for j in judges})
    show("Simple rules, on the same sentences", simple_rules(sentences))
    show("Calibration", calibration(test))

    in_lists = [item for item in test if all(item.in_list)]
    named = sum(kind_of_list(item.candidate) is not None for item in in_lists)
    called = sum(judgement.intentional for judgement in judged(model, in_lists))
    print(f"\nOf {len(in_lists)} instances in lists, {named} are named so, {called} intentional")
    training = [item for item in labelled if item.split == "train"]
    show("Left out, in cross-validation on the training documents", ablation(training))
    names = [*(entry.name for entry in group("speeches")), "postal-guide", "wacousta", "waste-land"]
    show("The metric", {name: find_repetitions(name).intent._asdict() for name in names})


if __name__ == "__main__":
    main()
