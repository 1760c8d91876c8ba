"""The figures of docs/accuracy/metric.md.

    NLTK_DATA=FOLDER python -m benchmarks.metric [calibration|forms|texts|chance|once|--fit]...

``--fit`` prints ``WORTHS`` of ``repetition/chance.py``, from texts that are not reported on.
"""

import random
import sys

import numpy as np
import pandas as pd
from scipy.optimize import lsq_linear

from benchmarks import intent_accuracy
from tools.anthology import other_poets
from tools.calibrate_figures import CLASSES, each_author_left_out, labelled_figures
from workbench import Text, find_repetitions, paste, read
from workbench.datasets.entries import group
from workbench.metrics.labellings import agreement
from workbench.repetition import chance
from workbench.repetition.intent_labels import label_rows
from workbench.repetition.judges import default_model
from workbench.repetition.search import WORTH_A_LOOK
from workbench.text.sentences import clauses
from workbench.text.tokens import tokenize

SHUFFLES = 8
BANDS = [0, 0.25, 0.5, 0.75, 1]


def show(title, rows, places=1):
    table = pd.DataFrame.from_dict(rows, orient="index") if isinstance(rows, dict) else rows
    print(f"\n{title}\n{table.round(places).to_string()}", flush=True)


def names_in(*groups):
    return [entry.name for name in groups for entry in group(name)]


def calibration():
    passes = [dict(enumerate(row["labels"][n] for row in label_rows("figures"))) for n in (0, 1)]
    print(f"{len(passes[0]):,} instances; the two passes: {agreement(passes)}")
    labelled = labelled_figures()
    said = each_author_left_out(labelled)
    counts = (labelled["rule"] >= WORTH_A_LOOK) & (said["score"] >= WORTH_A_LOOK)
    for key in CLASSES:
        table = labelled[["figure", "kind", "rule"]].assign(said=said[key], found=labelled[key])
        others = table["found"].groupby(labelled["author"]).transform
        table["constant"] = (table["found"].sum() - others("sum")) / (len(table) - others("size"))
        table = table[counts].assign(all="all")
        for name in ("said", "rule", "constant"):
            table[f"error of {name}"] = (table[name] - table["found"]) ** 2
        table["band"] = pd.cut(table["said"], BANDS)
        for by in (["figure", "band"], ["figure"], ["kind"], ["all"]):
            grouped = table.groupby(by, observed=True)
            means = grouped.mean(numeric_only=True).drop(columns="constant")
            show(f"{key}, each author left out", means.assign(n=grouped.size()), 2)
    intent_accuracy.calibration(default_model())


def forms():
    def both(poem):
        prose = paste(" ".join(poem.string.split()), form="prose")
        verse, run_on = (find_repetitions(text).intent.rate for text in (poem, prose))
        apart = abs(verse - run_on) / max(verse, run_on, 1e-9)
        return {"verse": verse, "prose": run_on, "per cent apart": 100 * apart}

    show("As verse and as prose", {n: both(read(n)) for n in [*names_in("poems"), "waste-land"]})
    others = pd.DataFrame(map(both, other_poets("test")))
    apart = others["per cent apart"]
    gap = (others["verse"] - others["prose"]).abs()[apart > 20]
    print(f"The anthology: {(apart <= 20).sum()} of {len(apart)} within a fifth;", end=" ")
    print(f"median {apart.median():.0f}%; the rest differ by a median {gap.median():.1f} echoes")


def texts():
    novels = [*names_in("novels", "narrators"), "wacousta", "persuasion", "mrs-dalloway"]
    others = ["mandalay", "prufrock", "lilacs", "waste-land", *names_in("speeches"), "macbeth"]
    names = [*others, *novels, "federalist", "upper-canada", "postal-guide"]
    rates = pd.DataFrame([find_repetitions(name).intent for name in names], names)
    show("Some texts", rates.sort_values("rate", ascending=False))
    above = rates.loc[novels, "rate"] > rates.loc["postal-guide", "rate"]
    print(f"The postal guide is below {above.sum()} of {len(novels)} novels.")


def shuffled(text, seed):
    """The text with its lines, or its clauses, dealt again into their places."""
    spans = text.lines if text.form == "verse" else [c for each in clauses(text) for c in each]
    pieces = random.Random(seed).sample([text.string[a:b] for a, b in spans], len(spans))
    starts = [*(start for start, _ in spans[1:]), len(text.string)]
    between = [text.string[end:start] for (_, end), start in zip(spans, starts, strict=True)]
    return Text("".join(map(str.__add__, pieces, between)), text.form)


def against_shuffles(text):
    own = find_repetitions(text).intent
    dealt = pd.DataFrame(find_repetitions(shuffled(text, seed)).intent for seed in range(SHUFFLES))
    row = {name: getattr(own, name) for name in ("rate", "chance", "excess")}
    row |= {"from": own.excess_low, "to": own.excess_high}
    return row | {"shuffles' rate": dealt["rate"].mean(), "their excess": dealt["excess"].mean()}


def chance_and_excess():
    names = ["prufrock", "waste-land", "lilacs", "mandalay", "gettysburg", "give-me-liberty"]
    names += ["lady-susan", "postal-guide"]
    show(f"Against {SHUFFLES} shuffles", {name: against_shuffles(read(name)) for name in names})
    poems = pd.DataFrame(map(against_shuffles, other_poets("test")[::2]))
    show(f"{len(poems)} poems of the anthology", poems.agg(["mean", "median"]))
    real = poems["shuffles' rate"]
    errors = [(real - guess).abs().mean() for guess in (poems["chance"], real.median())]
    print("Chance is out by {:.1f} on average; the best constant by {:.1f}.".format(*errors))


def once():
    """The words of Mandalay's line that most figures repeat, and what they count for."""
    found = find_repetitions("mandalay")
    every, tokens = find_repetitions(found.text, all=True, min_score=0.5), tokenize(found.text)

    def figures_in(line):
        returns = (r for r in every if r.figure != "keyword")
        return [r for r in returns if any(line[0] <= a < line[1] for a, _ in r.marks[1:])]

    line = max(found.text.lines, key=lambda line: len({r.figure for r in figures_in(line)}))
    intent = found.echoes.intent(slice(*tokens.starts.searchsorted(line)))
    print(f"\nMandalay, line {found.text.line_at(line[0])}, has {intent.words} words", end=" ")
    print(f"in {sorted({r.figure for r in figures_in(line)})}", end=" ")
    print(f"and counts for {intent.rate * intent.words / 1_000:.1f}.", end=" ")
    print(f"No word of the poem counts for more than {found.echoes.designed.max():.2f}.")


def fit():
    """The worths under which texts, and their shuffles, have the chance that the shuffles give."""
    samples = [*other_poets("tuning"), *map(read, ("epithalamion", "grantchester", "snap-dragon"))]
    for name in ("inaugurals", "alice-in-wonderland", "mnmlist", "federalist", "the-gambler"):
        text = read(name)
        samples += [text.cut((part.start, part.end)) for part in text.divisions()[2::7][:4]]
    estimates, real = [], []

    def estimate(found, worths):
        chance.WORTHS.update(zip(chance.WORTHS, worths.reshape(3, 2), strict=True))
        vars(found).pop("echoes", None)
        return found.echoes.intent().chance

    for text in samples:
        rates = []
        for each in (text, *(shuffled(text, seed) for seed in range(3))):
            found = find_repetitions(each)
            if len(rates) < 2:
                estimates.append([estimate(found, worths) for worths in np.eye(6)])
            rates.append(found.intent.rate)
        real += [np.mean(rates[1:])] * 2
    scales = np.sqrt(np.add(real, 5))
    worths = lsq_linear(estimates / scales[:, None], real / scales, (0, [1, 1, 5, 5, 5, 5])).x
    print(dict(zip(chance.WORTHS, worths.reshape(3, 2).round(2).tolist(), strict=True)))


if __name__ == "__main__":
    parts = {"calibration": calibration, "forms": forms, "texts": texts}
    parts |= {"chance": chance_and_excess, "once": once}
    for name in sys.argv[1:] or parts:
        (parts | {"--fit": fit})[name]()
