"""Write workbench/voices/free_indirect/model.npz. It takes two minutes."""

import numpy as np

from tools import fingerprints
from tools.free_indirect_model.examples import Example
from tools.free_indirect_model.excerpts import development_books
from tools.free_indirect_model.training import fit_model
from workbench.bundled import MODEL_VERSION
from workbench.voices.free_indirect.model import MODEL_FILE


def save(model):
    model = model | {"fingerprint": fingerprints.of_free_indirect_model()}
    stored = {f"{part}/{name}": own for part in model for name, own in model[part].items()}
    np.savez_compressed(MODEL_FILE, allow_pickle=False, version=MODEL_VERSION, **stored)


if __name__ == "__main__":
    save(fit_model(list(map(Example, development_books()))))
