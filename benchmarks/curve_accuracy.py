"""The figures of docs/accuracy/switches.md for the paper's curve, formality, tags and sentences."""

import numpy as np

from benchmarks.splitting import boundary_accuracy
from notebooks.experiments.experiment_helpers.artificial import artificial_poems
from tools.anthology import other_poets
from workbench import Text, find_voices, read
from workbench.datasets.entries import entries, group
from workbench.datasets.fetching import fetch
from workbench.features.selection import measures_of
from workbench.metrics.breaks import score_breaks
from workbench.readers import treebank_documents
from workbench.text.tags import word_tag
from workbench.text.words import normal_word

SEEDS = range(5)


def curve_scores(poems, seed):
    scores = []
    for mix in artificial_poems(poems, seed=seed):
        switches = find_voices(mix.text, method="curve", window=100).switches
        scores.append(score_breaks(mix.breaks, [s.token for s in switches], mix.length)[:3])
    return np.mean(scores, axis=0)


def formality(phrase):
    [measure] = measures_of(Text(phrase, "prose"), "formality")
    return np.nanmean(measure.values())


def formality_accuracy():
    pairs = [line.split("/") for line in fetch(entries()["formality-pairs"]).split()]
    return np.mean([formality(plain) < formality(formal) for plain, formal in pairs]), len(pairs)


def tag_accuracy():
    """The share of the treebank's words that get its Penn tag, and that of calling all nouns."""
    rows = [line.split("\t") for line in fetch(entries()["ewt-test"]).splitlines()]
    words = [row for row in rows if row[0].isdecimal() and row[1][0].isalnum()]
    ours = [word_tag(normal_word(row[1]), row[0] == "1") == row[4] for row in words]
    return np.mean(ours), len(words), np.mean([row[4] == "NN" for row in words])


def main():
    twelve = [read(entry.name) for entry in group("poems")]
    for name, poems in (("twelve poems", twelve), ("other poets", other_poets("test"))):
        runs = np.array([curve_scores(poems, seed) for seed in SEEDS])
        print(f"{name}: WD, Pk, BD {runs.mean(axis=0).round(3)}; WD by seed {runs[:, 0].round(3)}")
    print("formality: {:.1%} of {} pairs".format(*formality_accuracy()))
    print("tags: {:.1%} of {:,} words; all nouns: {:.1%}".format(*tag_accuracy()))
    documents = treebank_documents(fetch(entries()["ewt-test"]))
    for genre in ("", "weblog"):
        paragraphs = [p for name, ps in documents.items() if name.startswith(genre) for p in ps]
        for punctuated in (True, False):
            print(genre or "whole", f"{punctuated=}", boundary_accuracy(paragraphs, punctuated))


if __name__ == "__main__":
    main()
