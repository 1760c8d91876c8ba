"""Rebuild workbench/repetition/model.json from the training documents of corpora/intent.

python tools/train_intent.py
"""

import json

from workbench.repetition.judges import MODEL_FILE
from workbench.repetition.labels import bundled_labels
from workbench.repetition.training import fit_intent_model

if __name__ == "__main__":
    training = [item for item in bundled_labels() if item.split == "train"]
    model = fit_intent_model(training)
    MODEL_FILE.write_text(json.dumps(model, separators=(",", ":")) + "\n", "utf-8")
    print(f"Fitted to {len(training):,} instances; intentional from {model['threshold']}")
