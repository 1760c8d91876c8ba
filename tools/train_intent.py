"""Rebuild workbench/repetition/model.json from the training documents of corpora/intent.

python -m tools.train_intent
"""

import json

from tools.intent_model import bundled_labels, fit_intent_model
from workbench.repetition.judges import MODEL_FILE

if __name__ == "__main__":
    training = [item for item in bundled_labels() if item.split == "train"]
    model = fit_intent_model(training)
    MODEL_FILE.write_text(json.dumps(model, separators=(",", ":")) + "\n", "utf-8")
    print(f"Fitted to {len(training):,} instances; intentional from {model['threshold']}")
