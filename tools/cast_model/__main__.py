"""Write workbench/speakers/cast.npz, from the development authors alone."""

import numpy as np

from tools import fingerprints
from tools.cast_model.pairs import fit_pairs
from tools.speaker_model.novels import DEVELOPMENT, novel
from workbench.bundled import MODEL_VERSION
from workbench.speakers.cast_model import CAST_FILE

if __name__ == "__main__":
    parts = {"aliases": fit_pairs(list(map(novel, DEVELOPMENT)))}
    parts["fingerprint"] = fingerprints.of_cast_model()
    stored = {f"{part}/{name}": own[name] for part, own in parts.items() for name in own}
    np.savez_compressed(CAST_FILE, allow_pickle=False, version=MODEL_VERSION, **stored)
