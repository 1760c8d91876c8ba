"""Sections 5.1.3 and 5.1.4 of Strommer (2011): the classifiers."""

from functools import partial
from itertools import product

import numpy as np
import pandas as pd
from matplotlib.backends.backend_agg import FigureCanvasAgg
from sklearn.tree import plot_tree

from workbench.display.figures import new_figure
from workbench.experiments import weka
from workbench.experiments.accuracy import (
    FOLDS,
    Fit,
    Trial,
    class_table,
    held_out_scores,
    roc_figure,
    trial_of,
)
from workbench.experiments.article import Shown, progress
from workbench.experiments.instances import LABELLED, share_meant
from workbench.experiments.segment_scores import estimate
from workbench.experiments.trec import Study
from workbench.features.measure import Floats
from workbench.repetition.classifiers import KINDS, Classifier

# The F and ROC area of the intentional class, by kind, balance and length.
_PILOT = {
    ("decision-tree", False, False): (0.0, 0.606),
    ("svm", False, False): (0.0, 0.5),
    ("logistic-regression", False, False): (0.0, 0.734),
    ("naive-bayes", False, False): (0.182, 0.759),
    ("naive-bayes", False, True): (0.2, 0.763),
    ("decision-tree", True, True): (0.222, 0.682),
    ("svm", True, True): (0.167, 0.518),
    ("logistic-regression", True, True): (0.308, 0.648),
    ("naive-bayes", True, True): (0.273, 0.798),
    ("naive-bayes", True, False): (0.389, 0.755),
    ("logistic-regression", True, False): (0.313, 0.721),
}
_UNREAD = "naive-bayes, trained on the constraints alone"
_CONSTRAINED = {
    "naive-bayes": (0.054, 0.955),
    _UNREAD: (0.108, 0.972),
    "BayesNet": (0.229, 0.999),
    "M5P by regression": (0.727, 0.999),
    "Grafted J48": (0.732, 0.999),
    "NNge": (0.533, 0.71),
}
_THESIS_WAY, _ALL_READ = "all, as in the thesis", "read, kept or not"
_HOW = f"Each is scored by {FOLDS}-fold cross-validation, with a post in one fold."
_STAND_IN = "scikit-learn's classifiers stand in for Weka's."


def clear(table: pd.DataFrame) -> pd.DataFrame:
    """The instances of the stratified sample on whose intent the passes agree."""
    return table[(table["weight"] > 0) & table["meant"].isin([0, 1])]


def constraint_corpus(table: pd.DataFrame) -> pd.DataFrame:
    """The ``target`` is 0 for what section 5.1.4 discards, and as read for the rest."""
    read = table["meant"].where(table["meant"] != 0.5)
    return table.assign(target=read.where(table["kept 5.1.4"], 0.0))


def fitted(kind: str, training: pd.DataFrame, seed: int) -> Classifier:
    """A classifier of the rows that have a target."""
    known = training[training["target"].notna()]
    return Classifier(kind, known, (known["target"] == 1).tolist(), seed=seed)


def _pilot_classifier(
    kind: str, balanced: bool, length: bool, seed: int, rows: pd.DataFrame
) -> Classifier:
    # The sample is richer in figures than the blogs are, so it is drawn again at natural rates.
    natural = rows.sample(len(rows), replace=True, weights=rows["weight"], random_state=seed)
    return Classifier(kind, natural, (natural["meant"] == 1).tolist(), balanced, length, seed)


def _pilot_scores(
    set_up: tuple[str, bool, bool], seed: int, seen: pd.DataFrame, unseen: pd.DataFrame
) -> Floats:
    return _pilot_classifier(*set_up, seed, seen).chances(unseen)


def pilot(study: Study) -> Shown:
    """Every classifier, balanced or not, with length or without."""
    sample, trials = clear(study.labelled), {}
    for set_up in progress(list(product(KINDS, (False, True), (False, True))), "Classifiers"):
        fit = partial(_pilot_scores, set_up, study.seed)
        trials[set_up] = trial_of(
            sample, sample["meant"] == 1, held_out_scores(sample, fit, study.seed), weighted=True
        )
    keys = ("classifier", "balanced", "length")
    table = pd.DataFrame(
        [dict(zip(keys, k, strict=True)) | t.summary(_PILOT.get(k)) for k, t in trials.items()]
    )
    panels: dict[str, dict[str, Trial]] = {}
    for (kind, balanced, length), trial in trials.items():
        panels.setdefault(
            f"{'Balanced' if balanced else 'Unbalanced'}, {'with' if length else 'no'} length", {}
        )[kind] = trial
    study.table(
        "pilot-by-class",
        class_table(
            {f"{kind}; {name}": t for name, own in panels.items() for kind, t in own.items()}
        ),
    )

    def raises(words: str, switch: str, measure: str) -> str:
        on, off = (table[table[switch] == state][measure].to_numpy() for state in (True, False))
        rise = estimate(on - off)
        return study.claim(
            words,
            rise.exceeds(),
            f"Over {len(on)} pairs of set-ups, {measure.replace('_', ' ')} rises by {rise}.",
        )

    areas = table.groupby("classifier")["ROC_area"].mean()
    ranking = ", ".join(
        f"{kind} {area:.3f}" for kind, area in areas.sort_values(ascending=False).items()
    )
    return Shown(
        study.table("pilot", table.drop(columns=["yes", "no"]), f"{study.note} {_HOW} {_STAND_IN}"),
        study.figure("pilot-roc", roc_figure(panels)),
        raises("Balancing finds more of the intentional instances", "balanced", "recall"),
        raises("Sentence length helps", "length", "ROC_area"),
        study.claim(
            "Naive Bayes does best", areas.idxmax() == "naive-bayes", f"Mean ROC area: {ranking}."
        ),
    )


def trees(study: Study) -> Shown:
    """The decision trees of figures 5.12 and 5.24, to a depth of three."""
    parts = []
    for name, is_on in {"tree-unbalanced": False, "tree-balanced": True}.items():
        tree = _pilot_classifier(
            "decision-tree", is_on, is_on, study.seed, clear(study.labelled)
        ).estimator
        axes = (figure := new_figure(height=3.8)).add_subplot()
        FigureCanvasAgg(figure)  # plot_tree measures its boxes.
        names = {
            "feature_names": list(tree.feature_names_in_),
            "class_names": ["accidental", "intentional"],
        }
        plot_tree(
            tree,
            max_depth=3,
            ax=axes,
            impurity=False,
            label="none",
            fontsize=6,
            precision=1,
            **names,
        )
        axes.set_title(
            f"{name[5:].title()}: instances, then accidental and intentional ones",
            loc="left",
            fontsize=9,
        )
        parts.append(study.figure(name, figure))
    return Shown(*parts)


def _corpus(study: Study) -> pd.DataFrame:
    """A scholar's own corpus has no labels, so it adds only what the constraints discard."""
    own = [] if study.is_ours else [study.corpus[~study.corpus["kept 5.1.4"]].assign(weight=0.0)]
    return constraint_corpus(pd.concat([study.labelled, *own], ignore_index=True))


def _scored(
    study: Study, name: str, fits: dict[str, Fit], note: str
) -> tuple[pd.DataFrame, list[str]]:
    corpus = _corpus(study)
    known, kept = corpus["target"].notna(), corpus["kept 5.1.4"].astype(bool)
    trials: dict[str, dict[str, Trial]] = {}
    for kind in progress(list(fits), "Classifiers"):
        scores = pd.Series(held_out_scores(corpus, fits[kind], study.seed))
        truth = kept if kind == _UNREAD else corpus["target"] == 1
        parts = {_THESIS_WAY: known, "constraint-labelled": ~kept, "read and kept": known & kept}
        for part, rows in parts.items():
            is_meant = truth if part == _THESIS_WAY else corpus["target"] == 1
            trials.setdefault(part, {})[kind] = trial_of(
                corpus[rows], is_meant[rows], scores[rows].to_numpy()
            )
        read = clear(corpus)
        trials.setdefault(_ALL_READ, {})[kind] = trial_of(
            read, read["meant"] == 1, scores[read.index].to_numpy(), weighted=True
        )
    rows_of_table = [
        {"scored_on": part, "classifier": kind}
        | trial.summary(_CONSTRAINED.get(kind) if part == _THESIS_WAY else None)
        for part, own in trials.items()
        for kind, trial in own.items()
    ]
    table = pd.DataFrame(rows_of_table)
    study.table(
        f"{name}-by-class",
        class_table({f"{k}; {part}": t for part, own in trials.items() for k, t in own.items()}),
    )
    drawn = roc_figure({f"Scored on: {part}": trials[part] for part in (_THESIS_WAY, _ALL_READ)})
    return table, [
        study.table(name, table, f"{LABELLED} {_HOW} {note}"),
        study.figure(f"{name}-roc", drawn),
    ]


def constrained(study: Study) -> Shown:
    """The constraint corpus, scored as the thesis did and on each kind of label apart."""
    corpus = _corpus(study)
    study.save("constraint-corpus.arff", weka.arff(corpus))
    study.save("read-instances.arff", weka.arff(clear(corpus).assign(target=corpus["meant"])))

    def fit(kind: str, seen: pd.DataFrame, unseen: pd.DataFrame) -> Floats:
        seen = seen.assign(target=seen["kept 5.1.4"] * 1.0) if kind == _UNREAD else seen
        return fitted(kind.partition(",")[0], seen, study.seed).chances(unseen)

    table, shown = _scored(
        study, "constrained", {kind: partial(fit, kind) for kind in (*KINDS, _UNREAD)}, _STAND_IN
    )
    kept = corpus["kept 5.1.4"].astype(bool)
    counts = [(~kept).sum(), *((kept & (corpus["target"] == side)).sum() for side in (0, 1))]
    labels = ["accidental, by constraint", "accidental, as read", "intentional, as read"]
    sizes = pd.DataFrame(
        {
            "label": labels,
            "instances": counts,
            "share": np.divide(counts, sum(counts)),
            "thesis": [0.990, 0.005, 0.005],
        }
    )
    best = (
        table[table["scored_on"] == _THESIS_WAY]
        .iloc[: len(KINDS)]
        .sort_values("F", kind="stable")
        .iloc[-1]
    )
    there = table[
        (table["scored_on"] == _ALL_READ) & (table["classifier"] == best["classifier"])
    ].iloc[0]
    discarded = share_meant(study.labelled[~study.labelled["kept 5.1.4"]])
    return Shown(
        study.table("constraint-corpus", sizes),
        *shown,
        study.claim(
            "On the constraint corpus, the best classifier reaches F 0.73",
            best["F_high"] >= 0.732,
            f"{best['classifier']} has {best['F']:.3f} ({best['F_low']:.3f} to "
            f"{best['F_high']:.3f}).",
        ),
        study.claim(
            "That score carries over to instances that were all read",
            there["F_high"] >= 0.732,
            f"Its F there is {there['F']:.3f} ({there['F_low']:.3f} to {there['F_high']:.3f}).",
        ),
        study.claim(
            "What the constraints discard is accidental, 19 times in 20",
            discarded.low <= 0.05,
            f"The share of it that was read as intentional is {discarded}.",
        ),
    )


def with_weka(study: Study) -> Shown:
    """The thesis's own five classifiers on the constraint corpus."""
    words = "Of Weka's five, a tree does best"
    if weka.weka_jar() is None:
        return Shown(study.claim(words, None, "Weka is not installed; Debian's package is weka."))

    def fit(name: str, seen: pd.DataFrame, unseen: pd.DataFrame) -> Floats:
        return weka.weka_scores(name, seen[seen["target"].notna()], unseen)

    table, shown = _scored(
        study, "weka", {name: partial(fit, name) for name in weka.CLASSIFIERS}, ""
    )
    best = table[table["scored_on"] == _THESIS_WAY].sort_values("F", kind="stable").iloc[-1]
    is_tree = best["classifier"] not in ("BayesNet", "NNge")
    return Shown(
        *shown,
        study.claim(words, is_tree, f"{best['classifier']} has the highest F, {best['F']:.3f}."),
    )
