"""Write workbench/voices/models. It needs the extra `fit`, NLTK_DATA and a quarter of an hour."""

import sys

from tools.voice_model.discriminants import fit_projection
from tools.voice_model.examples import examples
from tools.voice_model.pairs import fit_pairing
from tools.voice_model.sources import style_classes
from workbench.text.model import FORMS
from workbench.voices.model import FOLDER, VoiceModel

NETWORKS = 3


def main(forms):
    prepared = {form: (examples(form), fit_pairing(form)) for form in forms}
    # JAX starts threads, which must not exist when the processes above are forked.
    from tools.voice_model.training import fit_network

    for form, (made, pairing) in prepared.items():
        networks = [fit_network(made, seed) for seed in range(NETWORKS)]
        model = VoiceModel(fit_projection(style_classes(form)), networks, pairing)
        model.save(FOLDER / f"{form}.npz")


if __name__ == "__main__":
    main(sys.argv[1:] or FORMS)
