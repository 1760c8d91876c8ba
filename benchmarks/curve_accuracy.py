"""The figures of docs/accuracy.md for the paper's curve, formality and the sentence splitter."""

import numpy as np

from workbench import Text, find_voices, read
from workbench.evaluation import artificial_poems, score_breaks
from workbench.evaluation.anthology import other_poets
from workbench.evaluation.splitting import boundary_accuracy
from workbench.features.selection import measures_of
from workbench.readers.conllu import treebank_documents
from workbench.sources.entries import entries, group
from workbench.sources.fetching import fetch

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


def main():
    twelve = [read(entry.name) for entry in group("poems")]
    for name, poems in (("twelve poems", twelve), ("other poets", other_poets("test"))):
        runs = np.array([curve_scores(poems, seed) for seed in SEEDS])
        print(f"{name}: WD, Pk, BD {runs.mean(axis=0).round(3)}; WD by seed {runs[:, 0].round(3)}")
    print("formality: {:.1%} of {} pairs".format(*formality_accuracy()))
    documents = treebank_documents(fetch(entries()["ewt-test"]))
    for genre in ("", "weblog"):
        paragraphs = [p for name, ps in documents.items() if name.startswith(genre) for p in ps]
        for punctuated in (True, False):
            print(genre or "whole", f"{punctuated=}", boundary_accuracy(paragraphs, punctuated))


if __name__ == "__main__":
    main()
