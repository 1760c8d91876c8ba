"""Write pairing.npz: the weights that say whether two segments share a voice."""

import random
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np
from sklearn.linear_model import LogisticRegression

from tools.voice_model import material
from tools.voice_model.discriminants import units_of
from tools.voice_model.examples import projection_without
from tools.voice_model.sources import FOLDS
from workbench.bundled import MODEL_VERSION
from workbench.voices.model.evidence import Evidence
from workbench.voices.model.pairing import MODEL_FILE, Pairing

KINDS = {
    "verse": {material.poets_mixed: 110, material.one_poet_mixed: 40, material.collage: 50},
    "prose": {material.narrative: 70, material.documents_mixed: 70},
}


def _same(one, other):
    """Nobody has named the speakers, so speeches are taken to alternate, and else are unknown."""
    if not (one.startswith("speech") and other.startswith("speech")):
        return float(one == other)
    apart = abs(int(one.split()[1]) - int(other.split()[1]))
    return {0: 1, 1: 0, 2: 1, 3: 0, 4: 1}.get(apart, np.nan)


def _of_fold(form, fold):
    projection, rng, found = projection_without(form, fold), random.Random(fold + FOLDS), []
    for kind, count in KINDS[form].items():
        for case in (material.made(kind, fold, rng) for _ in range(count)):
            units = units_of(case.text, case.breaks)
            pairing = Pairing(Evidence(units, projection), units.of_token[[0, *case.breaks]])
            every, upper = np.arange(len(pairing)), np.triu_indices(len(pairing), 2)
            same = np.array([[_same(a, b) for a in case.voices] for b in case.voices])
            evidence = dict(pairing.evidence(every, every))
            columns = [*evidence.values(), same, np.full(same.shape, 1 / len(same))]
            found.append(np.column_stack([column[upper] for column in columns]))
    rows = np.vstack(found)
    return list(evidence), rows[~np.isnan(rows[:, -2])]


def fit_pairing(form, folds=range(FOLDS)):
    with ProcessPoolExecutor() as pool:
        names, parts = zip(*pool.map(partial(_of_fold, form), folds), strict=True)
    rows = np.vstack(parts)
    regression = LogisticRegression(fit_intercept=False, max_iter=1_000)
    weights = regression.fit(rows[:, :-2], rows[:, -2], rows[:, -1]).coef_[0]
    return dict(zip(names[0], weights, strict=True))


if __name__ == "__main__":
    weights = {f"{form}/{name}": own for form in KINDS for name, own in fit_pairing(form).items()}
    np.savez_compressed(MODEL_FILE, allow_pickle=False, version=MODEL_VERSION, **weights)
