"""Fit the small network that says whether two names are one person's."""

from collections import Counter

import numpy as np
from sklearn.neural_network import MLPClassifier

from tools.speaker_model.novels import parsed
from workbench.arrays import columns_named
from workbench.speakers.aliases import AliasScorer

NETWORKS, WIDTH, DECAY = 4, 12, 1.5


def pairs_of(novel):
    """The cues of the pairs in which a name is a known character's, the answers, and weights."""
    scorer = AliasScorer([n for n in parsed(novel.text).names.values() if n.is_person])
    if not scorer.pairs:
        return None
    meanings = [[novel.meaning(name.key) for name in pair] for pair in scorer.pairs]
    same = np.array([bool(one & other) for one, other in meanings])
    # A rare name that the corpus does not list may well be an alias, so it teaches little.
    trust = np.array([[0, 0.3, 1][bool(one) + bool(other)] for one, other in meanings])
    weights = trust * np.log1p([len(other.places) for _, other in scorer.pairs])
    return scorer.cues(), same, weights


def fit_pairs(novels):
    made = [(novel, pairs) for novel in novels if (pairs := pairs_of(novel))]
    books = Counter(author for author, _ in {(novel.author, novel.title) for novel, _ in made})
    names = list(made[0][1][0])
    cues = np.vstack([columns_named(pairs[0], names) for _, pairs in made])
    same = np.concatenate([pairs[1] for _, pairs in made])
    weights = np.concatenate([pairs[2] / np.sqrt(books[novel.author]) for novel, pairs in made])
    used = weights > 0
    networks = [
        MLPClassifier([WIDTH], alpha=DECAY, solver="lbfgs", max_iter=150, random_state=seed).fit(
            cues[used], same[used], sample_weight=weights[used] / weights[used].mean()
        )
        for seed in range(NETWORKS)
    ]
    # Side by side, they are one network that gives their mean log-odds.
    return {
        "cues": np.array(names),
        "hidden": np.hstack([network.coefs_[0] for network in networks]),
        "hidden-bias": np.concatenate([network.intercepts_[0] for network in networks]),
        "output": np.concatenate([network.coefs_[1][:, 0] for network in networks]) / NETWORKS,
        "output-bias": np.mean([network.intercepts_[1] for network in networks]),
    }
