"""The figures of docs/accuracy/switches.md for the paper's curve, formality, tags and sentences."""

import numpy as np
from sklearn.metrics import f1_score

from benchmarks.splitting import boundary_accuracy
from notebooks.experiments.experiment_helpers.artificial import artificial_poems
from tools import treebank
from tools.anthology import other_poets
from workbench import Text, find_voices, read
from workbench.datasets.entries import entries, group
from workbench.datasets.fetching import fetch
from workbench.features.selection import measures_of
from workbench.metrics.breaks import score_breaks
from workbench.readers import treebank_documents
from workbench.text.tagger import spellings_of, tag_tokens
from workbench.text.tags import word_tag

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


def print_tag_accuracy(name, text, counted=slice(None)):
    """The share of the treebank's words that get its Penn tag, and F1 for three forms of verbs."""
    forms, index = spellings_of(text.tokens)
    ways = {
        "tagger": tag_tokens(text.tokens),
        "look-up": np.array([word_tag(*form) for form in forms])[index],
        "all nouns": np.full(len(index), "NN"),
    }
    true = text.tags[counted]
    print(f"tags of {len(true):,} words, {name}")
    for way, tags in ways.items():
        ours = tags[text.places][counted]
        scores = f1_score(true, ours, labels=["VBD", "VBN", "VBP"], average=None)
        print(f"  {way}: {np.mean(ours == true):.2%}; F1 for VBD, VBN, VBP {scores.round(3)}")


def print_tag_accuracies():
    test = treebank.documents("ewt-test")
    typed = treebank.tagged(test)
    print_tag_accuracy("spaced", treebank.tagged([treebank.spaced(words) for words in test]))
    print_tag_accuracy("as typed", typed)
    print_tag_accuracy("as typed, whole tokens", typed, typed.is_whole)


def main():
    twelve = [read(entry.name) for entry in group("poems")]
    for name, poems in (("twelve poems", twelve), ("other poets", other_poets("test"))):
        runs = np.array([curve_scores(poems, seed) for seed in SEEDS])
        print(f"{name}: WD, Pk, BD {runs.mean(axis=0).round(3)}; WD by seed {runs[:, 0].round(3)}")
    print("formality: {:.1%} of {} pairs".format(*formality_accuracy()))
    print_tag_accuracies()
    documents = treebank_documents(fetch(entries()["ewt-test"]))
    for genre in ("", "weblog"):
        paragraphs = [p for name, ps in documents.items() if name.startswith(genre) for p in ps]
        for punctuated in (True, False):
            print(genre or "whole", f"{punctuated=}", boundary_accuracy(paragraphs, punctuated))


if __name__ == "__main__":
    main()
