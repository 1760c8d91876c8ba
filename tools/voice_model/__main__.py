"""Write workbench/voices/model/*.npz. It needs the extra `fit`, NLTK_DATA and twenty minutes."""

import sys
from dataclasses import fields

import numpy as np

from tools import fingerprints
from tools.voice_model.discriminants import fit_projection
from tools.voice_model.examples import examples
from tools.voice_model.sources import style_classes
from workbench.bundled import MODEL_VERSION
from workbench.text.model import FORMS
from workbench.voices.model.fitted import FOLDER, VoiceModel
from workbench.voices.model.style import Projection

NETWORKS = {"verse": 2, "prose": 3}


def save(model, form):
    """Write the arrays, and the name of each row that they were fitted to. There is no pickle."""
    projection = {field.name: getattr(model.projection, field.name) for field in fields(Projection)}
    names = {part: projection.pop(part) for part in ("traits", "shapes")} | {"inputs": model.inputs}
    parts = {"names": names, "projection": projection}
    parts["fingerprint"] = fingerprints.of_voice_model(form, model.projection)
    arrays = {
        f"{part}/{name}": np.asarray(values)
        for part, own in (parts | dict(enumerate(model.networks))).items()
        for name, values in own.items()
    }
    np.savez_compressed(FOLDER / f"{form}.npz", allow_pickle=False, version=MODEL_VERSION, **arrays)


def main(forms):
    prepared = {form: examples(form) for form in forms}
    # JAX starts threads, which must not exist when the processes above are forked.
    from tools.voice_model.training import fit_network

    for form, made in prepared.items():
        networks = [fit_network(made, seed) for seed in range(NETWORKS[form])]
        projection, inputs = fit_projection(style_classes(form)), [*made[0].names, "guidance"]
        save(VoiceModel(projection, inputs, networks), form)


if __name__ == "__main__":
    main(sys.argv[1:] or FORMS)
