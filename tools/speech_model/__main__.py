"""Write workbench/text/speech_model/model.npz. It needs the extra `fit`, and six minutes.

It also needs Debian's Bibles: see bible.py. What benchmarks/unmarked.py scores is left out.
"""

import numpy as np

from tools import fingerprints
from tools.speech_model.material import examples, names_in, sources
from tools.speech_model.training import fit_network
from workbench.bundled import MODEL_VERSION
from workbench.text.speech_model.fitted import MODEL_FILE

NETWORKS = 2


def save(names, networks):
    parts = {"names": names, "fingerprint": fingerprints.of_speech_model()}
    parts |= dict(enumerate(networks))
    stored = {f"{part}/{name}": own[name] for part, own in parts.items() for name in own}
    np.savez_compressed(MODEL_FILE, allow_pickle=False, version=MODEL_VERSION, **stored)


if __name__ == "__main__":
    listed = list(sources())
    names = names_in(listed)
    made = list(examples(listed, names))
    save(names, [fit_network(made, names, seed) for seed in range(NETWORKS)])
