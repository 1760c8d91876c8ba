"""The precision of the strongest instances of each ranked figure, in two books never tuned on.

    python -m benchmarks.figure_precision

The labels are ``corpora/intent/strongest.json``, which ``tools/sample_intent.py`` drew. An instance
is right if it was labelled designed or secondary.
"""

import json

import pandas as pd

from workbench import find_repetitions, read
from workbench.repetition.intent_labels import LABELS_FOLDER, fingerprint

BOOKS, TOP = ("hard-times", "men-and-women"), 20
SOUGHT = {
    **{
        name: {"figure": name}
        for name in (
            "echo",
            "epizeuxis",
            "epanalepsis",
            "polyptoton",
            "polysyndeton",
            "antimetabole",
        )
    },
    "epanaphora of blocks": {"figure": "epanaphora", "unit": "paragraph"},
    "epistrophe of blocks": {"figure": "epistrophe", "unit": "paragraph"},
}


def ranking(book, name):
    return find_repetitions(read(book), min_score=0, **SOUGHT[name]).strongest()


def simplest(found):
    """The baseline: the most repeated words, and then the least room."""
    return sorted(found, key=lambda r: (-r.ngram * r.width, r.marks[-1][1] - r.marks[0][0]))


def share(labels, classes=("designed", "secondary")):
    known = [label for label in labels if label]
    unread = f" (+{len(labels) - len(known)} unread)" if len(known) < len(labels) else ""
    return f"{sum(label in classes for label in known)}/{len(known)}{unread}"


def main():
    stored = json.loads((LABELS_FOLDER / "strongest.json").read_text("utf-8"))["instances"]
    given = {(row["stratum"], row["fingerprint"]): row["labels"][0] for row in stored}
    rows = {}
    for name in SOUGHT:

        def labels(found, name=name):
            return [given.get((name, fingerprint(r._candidate))) for r in found]

        each = {book: ranking(book, name) for book in BOOKS}
        both = sorted((r for found in each.values() for r in found), key=lambda r: -r.score)
        rows[name] = {
            "both": share(labels(both[:TOP])),
            "designed": share(labels(both[:TOP]), ["designed"]),
            "of those, listed": share(labels(r for r in both[:TOP] if r.score >= 0.5)),
            **{book: share(labels(found[:TOP])) for book, found in each.items()},
            "baseline": share(labels(simplest(both)[:TOP])),
        }
    print(pd.DataFrame(rows).T.to_string())


if __name__ == "__main__":
    main()
