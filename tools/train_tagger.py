"""Rebuild workbench/text/tagger.npz from the treebank's dev file.

python -m tools.train_tagger
python -m tools.train_tagger --validate    # five folds by document, and nothing is written
"""

import sys
from collections import Counter

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.svm import LinearSVC

from tools import fingerprints
from tools.treebank import documents, in_lines, spaced, tagged
from workbench.bundled import MODEL_VERSION
from workbench.text.tagger import MODEL_FILE, cues_of, tagger_from

COST = 0.03
FOLDS = 5
HEAD_START = 0.1
RULED_OUT = -20
# Parts of mistyped words, addresses and the like, which no feature counts.
UNUSED_TAGS = ["GW", "AFX", "ADD", "XX", "LS", "NFP", "SYM", "POS", "$", ",", ".", ":", "HYPH"]


def trust_look_ups(weights, counter, examples, tags, copies):
    """Favour the look-up's tag, and rule out any change to it that training saw at most once.

    The treebank is small and of the web, so its weights alone go astray in older writing.
    """
    seen = Counter((cue, tag) for cues, tag in zip(examples, tags, strict=True) for cue in cues)
    for cue, row in counter.vocabulary_.items():
        for column, tag in enumerate(sorted(set(tags)) if cue.startswith("tag ") else ()):
            if cue == f"tag {tag}":
                weights[row, column] += HEAD_START
            elif seen[cue, tag] <= copies:
                weights[row, column] = RULED_OUT


def fit(training):
    """The model's arrays, by part and name. It sees each document as typed, spaced and in lines."""
    texts = [
        tagged(training),
        tagged([spaced(words) for words in training]),
        tagged([in_lines(words) for words in training], "verse"),
    ]
    examples, tags = {}, []
    for text in texts:
        used = text.is_whole & ~np.isin(text.tags, UNUSED_TAGS)
        tags += text.tags[used].tolist()
        for cues in cues_of(text.tokens):
            own = [cues.names[at] for at in cues.ids[text.places[used]]]
            examples.setdefault(cues.place, []).extend(own)
    # A cue must occur more often than the copies of one word make it.
    counters = {
        place: CountVectorizer(analyzer=list, binary=True, min_df=len(texts) + 1)
        for place in examples
    }
    blocks = [counters[place].fit_transform(own) for place, own in examples.items()]
    model = LinearSVC(C=COST, fit_intercept=False, dual=True, tol=0.01, random_state=0)
    weights = model.fit(sparse.hstack(blocks, "csr"), tags).coef_.T
    ends = np.cumsum([block.shape[1] for block in blocks])[:-1]
    by_place = dict(zip(examples, np.split(weights, ends), strict=True))
    trust_look_ups(by_place["own"], counters["own"], examples["own"], tags, len(texts))
    return {
        "tags": {"names": model.classes_},
        "cues": {place: own.get_feature_names_out().astype(str) for place, own in counters.items()},
        # Whole numbers add up alike on every machine, and take little room.
        "weights": {place: np.round(100 * own).astype(np.int16) for place, own in by_place.items()},
    }


def validate(training):
    right = {"spaced": [], "as typed": [], "as typed, whole tokens": []}
    for fold in range(FOLDS):
        tagger = tagger_from(fit([own for at, own in enumerate(training) if at % FOLDS != fold]))
        held_out = training[fold::FOLDS]
        apart, typed = tagged([spaced(words) for words in held_out]), tagged(held_out)
        right["spaced"].extend(tagger.tag(apart.tokens)[apart.places] == apart.tags)
        is_right = tagger.tag(typed.tokens)[typed.places] == typed.tags
        right["as typed"].extend(is_right)
        right["as typed, whole tokens"].extend(is_right[typed.is_whole])
    for name, own in right.items():
        print(f"{name}: {np.mean(own):.2%} of {len(own):,} words")


def main():
    training = documents("ewt-dev")
    if "--validate" in sys.argv:
        validate(training)
        return
    parts = fit(training) | {"fingerprint": fingerprints.of_tagger()}
    arrays = {f"{part}/{name}": own[name] for part, own in parts.items() for name in own}
    np.savez_compressed(MODEL_FILE, allow_pickle=False, version=MODEL_VERSION, **arrays)


if __name__ == "__main__":
    main()
