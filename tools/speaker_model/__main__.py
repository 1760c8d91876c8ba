"""Write workbench/voices/models/speakers.npz. It needs the extra `fit`, and ten minutes.

Given a path, it leaves the held-out authors out and writes there, for benchmarks/speakers.py.
"""

import sys
from collections import Counter

import numpy as np

from tools.speaker_model.examples import examples_of
from tools.speaker_model.novels import DEVELOPMENT, HELD_OUT, novel
from tools.speaker_model.pairs import fit_pairs
from tools.speaker_model.training import fit_network
from workbench.voices.voice_model import FOLDER, MODEL_VERSION

NETWORKS, EXCERPTS_OF_AN_AUTHOR = 2, 110


def main(titles, path):
    novels = list(map(novel, titles))
    books, aliases = Counter(each.author for each in novels), fit_pairs(novels)
    made = [
        examples_of(n, aliases, EXCERPTS_OF_AN_AUTHOR // round(books[n.author] ** 0.5))
        for n in novels
    ]
    arrays = [np.concatenate(each) for each in zip(*(own for _, own in made), strict=True)]
    authors = np.repeat([each.author for each in novels], [len(own[0]) for _, own in made])
    _, numbers, sizes = np.unique(authors, return_inverse=True, return_counts=True)
    shares = sizes[numbers] ** -0.5
    parts = {
        "aliases": aliases,
        "names": dict(zip(["people", "speeches"], made[0][0], strict=True)),
    }
    parts |= {seed: fit_network(arrays, shares / shares.sum(), seed) for seed in range(NETWORKS)}
    stored = {f"{part}/{name}": own[name] for part, own in parts.items() for name in own}
    np.savez_compressed(path, allow_pickle=False, version=MODEL_VERSION, **stored)


if __name__ == "__main__":
    if sys.argv[1:]:
        main(DEVELOPMENT, sys.argv[1])
    else:
        main(DEVELOPMENT + HELD_OUT, FOLDER / "speakers.npz")
