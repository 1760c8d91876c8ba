"""Write workbench/speakers/cast.npz, from the development authors alone. It takes a minute."""

import numpy as np

from tools import fingerprints
from tools.cast_model.choices import choices_in_novel, choices_in_opening, fit_aliases
from tools.cast_model.persons import fit_names, fit_nouns
from tools.speaker_model import litbank, novels
from workbench.bundled import MODEL_VERSION
from workbench.speakers.cast_model import CAST_FILE, cast_model


def save(model):
    stored = {f"fingerprint/{name}": own for name, own in fingerprints.of_cast_model().items()}
    for part, weights in model.items():
        stored[f"{part}/cues"] = np.array(list(weights))
        stored[f"{part}/weights"] = np.array(list(weights.values()), dtype="f4")
    np.savez_compressed(CAST_FILE, allow_pickle=False, version=MODEL_VERSION, **stored)


if __name__ == "__main__":
    # Each part's cues take the parts before it, so each is put to use as soon as it is fitted.
    model, openings = cast_model(), list(map(litbank.opening, litbank.DEVELOPMENT))
    model["nouns"] = fit_nouns(openings)
    model["names"] = fit_names(openings)
    choices = [each for opening in openings for each in choices_in_opening(opening)]
    choices += [
        each for title in novels.DEVELOPMENT for each in choices_in_novel(novels.novel(title))
    ]
    model["aliases"] = fit_aliases(choices)
    save(model)
