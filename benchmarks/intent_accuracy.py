"""The figures of docs/accuracy/repetitions.md for intent.

python -m benchmarks.intent_accuracy [--ablation]
"""

import sys

import numpy as np
import pandas as pd
from sklearn.metrics import log_loss

from benchmarks.judging import score_calls
from tools.intent_model import bundled_labels, cross_validated, labelled_once
from workbench import find_repetitions, train_classifier
from workbench.datasets.entries import group
from workbench.epanaphora.lists import kind_of_list
from workbench.epanaphora.rules import CONSTRAINTS
from workbench.epanaphora.units import UNITS
from workbench.metrics.labellings import agreement
from workbench.repetition.classifiers import KINDS
from workbench.repetition.explanations import MEANINGS
from workbench.repetition.figures import FIGURES
from workbench.repetition.judges import Rules, default_model


def show(title, rows):
    print(f"\n{title}\n{pd.DataFrame.from_dict(rows, orient='index').round(2).to_string()}")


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


def each_author_left_out(labelled, model):
    scores = cross_validated(labelled, model.cues, len({item.author for item in labelled}))
    called = {
        id(item): score >= model.threshold and not kind_of_list(item.candidate)
        for item, score in zip(labelled, scores, strict=True)
    }
    stratified = [item for item in labelled if item.weight]
    sets = {"all": labelled, "the stratified sample": stratified}
    sets["the hard kinds"] = [item for item in labelled if not item.weight]
    sets |= {f"epanaphora by {u}": of_kind(labelled, "epanaphora", u) for u in UNITS}
    sets |= {name: of_kind(labelled, name) for name in ("epistrophe", "symploce", "anadiplosis")}
    for author in sorted({item.author for item in labelled}):
        own = [item for item in labelled if item.author == author]
        if min(sum(i.agreed == label for i in own) for label in ("designed", "accidental")) >= 10:
            sets[author[:30]] = own
    rows = {k: beside_the_best_rule(v, [called[id(i)] for i in v]) for k, v in sets.items()}
    rows["secondary in"] = beside_the_best_rule(labelled, [*called.values()], secondary=True)
    show("Each author left out in turn", rows)
    for kind in sorted({item.stratum for item in sets["the hard kinds"]}):
        for label in ("designed", "accidental"):
            calls = [called[id(i)] for i in labelled if (i.stratum, i.agreed) == (kind, label)]
            print(f"{kind}, {label}: {sum(calls)} of {len(calls)} called intentional")
    for name, part in (("all", labelled), ("test", [i for i in stratified if i.split == "test"])):
        calls = [called[id(item)] for item in part if all(item.in_list)]
        print(f"In lists, {name}: {sum(calls)} of {len(calls)} called intentional")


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
    passes = [
        {row: item.labels[n] for row, item in enumerate(labelled) if item.weight} for n in (0, 1)
    ]
    print(f"{len(passes[0])} instances; the two passes: {agreement(passes)}")
    each_author_left_out(labelled, model)
    unseen = labelled_once("unseen")
    called = [judgement.intentional for judgement in judged(model, unseen)]
    set_ups = {"designed": {}, "secondary in": {"secondary": True}}
    show("Unseen", {k: beside_the_best_rule(unseen, called, **v) for k, v in set_ups.items()})

    judges = [*map(Rules, CONSTRAINTS)]
    for kind in KINDS:
        judges += [
            train_classifier(kind=kind, balanced=balanced, length=length, secondary="left-out")
            for balanced in (False, True)
            for length in (True, False)
        ]
    show("The thesis, on the same", {judge.name: scored(judge, unseen) for judge in judges})
    show("Calibration, on the same", calibration(unseen))
    if "--ablation" in sys.argv:
        show("Left out, in cross-validation by author", ablation(labelled))
    names = [*(entry.name for entry in group("speeches")), "postal-guide", "wacousta", "waste-land"]
    for figure in (tuple(FIGURES), "epanaphora"):
        rates = {name: find_repetitions(name, figure=figure).intent._asdict() for name in names}
        show(f"The metric, for {figure}", rates)


if __name__ == "__main__":
    main()
