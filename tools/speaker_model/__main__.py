"""Write workbench/speakers/model.npz. It needs the extra `fit`, and ten minutes.

The held-out authors are left out, so that benchmarks/speakers.py scores the model that ships.
"""

from collections import Counter

import numpy as np

from tools import fingerprints
from tools.speaker_model import litbank
from tools.speaker_model.examples import blocks_of, examples_of
from tools.speaker_model.novels import DEVELOPMENT, novel
from tools.speaker_model.openings import marked_opening
from tools.speaker_model.poems import labelled_poems
from tools.speaker_model.training import fit_network
from workbench.bundled import MODEL_VERSION
from workbench.speakers.attribution import MODEL_FILE

NETWORKS, EXCERPTS = 3, 110


def material(novels, short_texts):
    """The cues' names, the blocks, and the chance of drawing each.

    Each kind of ``short_texts`` counts as one author.
    """
    books = Counter(each.author for each in novels)
    made = [examples_of(n, round(EXCERPTS / books[n.author] ** 0.5)) for n in novels]
    names = [each.author for each in novels]
    for kind, texts in short_texts.items():
        made += filter(None, (blocks_of(text, ()) for text in texts))
        names += [kind] * (len(made) - len(names))
    arrays = [np.concatenate(each) for each in zip(*(own for _, own in made), strict=True)]
    authors = np.repeat(names, [len(own[0]) for _, own in made])
    _, numbers, sizes = np.unique(authors, return_inverse=True, return_counts=True)
    shares = sizes[numbers] ** -0.5
    return made[0][0], arrays, shares / shares.sum()


def save(path, names, networks):
    parts = {"names": {"people": names[0], "speeches": names[1]}}
    parts["fingerprint"] = fingerprints.of_speaker_model()
    parts |= dict(enumerate(networks))
    stored = {f"{part}/{name}": own[name] for part, own in parts.items() for name in own}
    np.savez_compressed(path, allow_pickle=False, version=MODEL_VERSION, **stored)


if __name__ == "__main__":
    books = list(map(novel, DEVELOPMENT))
    short_texts = {
        "verse": labelled_poems("dialogue-poems-training"),
        "openings": map(marked_opening, litbank.DEVELOPMENT),
    }
    names, *blocks = material(books, short_texts)
    networks = [fit_network(*blocks, seed) for seed in range(NETWORKS)]
    save(MODEL_FILE, names, networks)
