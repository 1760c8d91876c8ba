"""Write workbench/voices/linking/pairing.npz. It needs the catalogue, and a minute."""

import random

import numpy as np

from tools import fingerprints
from tools.linking_model.fitting import fit, pairs_of
from tools.linking_model.material import misheard, prose_cases, verse_cases
from workbench.bundled import MODEL_VERSION
from workbench.voices.linking.pairing import MODEL_FILE


def fitted(cases):
    rng = random.Random(0)
    return fit([pairs_of(each) for case in cases for each in (case, misheard(case, rng))])


if __name__ == "__main__":
    cases = {"verse": verse_cases(held_out=False, folds=4), "prose": prose_cases(held_out=False)}
    parts = {form: fitted(own) for form, own in cases.items()}
    parts["fingerprint"] = fingerprints.of_pairing()
    arrays = {f"{part}/{name}": own[name] for part, own in parts.items() for name in own}
    np.savez_compressed(MODEL_FILE, allow_pickle=False, version=MODEL_VERSION, **arrays)
