"""Whether the return that a teacher would point to first is among our first three.

    python -m benchmarks.prominence [development|practice|test|second-test|novels]... [--misses]

An entry is that return if its repeated words touch two of the teacher's places, and do so in at
least half of its members. The entries that it took in do not count.

`novels` counts those of the first ten that a critic would mention, by model-labelled verdicts.
"""

import json
import sys
from collections import Counter

from tools.taught_returns import taught_returns
from workbench import find_repetitions
from workbench.bundled import bundled
from workbench.repetition.concordance import repeated_stretches
from workbench.repetition.word_families import word_families
from workbench.repetition.word_index import word_index

SETS = ("development", "practice", "test", "second-test")


def is_taught(members, spans):
    touched = [{(a, b) for a, b in spans if a < end and start < b} for start, end in members]
    return len(set().union(*touched)) >= 2 and sum(map(bool, touched)) >= len(members) / 2


def commonest_content_words(text):
    """The marks of each word of content that returns, in all its forms, the commonest first."""
    index = word_index(text)
    families = word_families(index)
    counts = Counter(families.ids[families.is_content].tolist())
    for family, _ in counts.most_common(3):
        yield [index.offsets((at, at + 1)) for at in (families.ids == family).nonzero()[0]]


def rank_of(ranked_marks, spans):
    return next((n for n, marks in enumerate(ranked_marks, 1) if is_taught(marks, spans)), 999)


def report(name):
    ranks = {"prominence": [], "score": [], "commonest content word": []}
    for text, row in taught_returns(name):
        found = find_repetitions(text)
        by_score = sorted(found.each_once, key=lambda r: -r.score)
        orders = [map(repeated_stretches, each) for each in (found.most_prominent(), by_score)]
        for own, order in zip(
            ranks.values(), (*orders, commonest_content_words(text)), strict=True
        ):
            own.append(rank_of(order, row["spans"]))
        if "--misses" in sys.argv and (rank := ranks["prominence"][-1]) > 3:
            ours = [r.words[:30] for r in found.most_prominent(3)]
            print(f"  {row['title'][:30]}: {row['words']!r} is at {rank}, after {ours}")
    for order, own in ranks.items():
        first, three = (sum(rank <= most for rank in own) for most in (1, 3))
        print(f"{name}, by {order}: first in {first} of {len(own)}, in the first three in {three}")


def commonest_key_words(text, count):
    """The figure and first offset of the commonest words that may be key, in all their forms."""
    index = word_index(text)
    families = word_families(index)
    for family, _ in Counter(families.ids[families.may_be_key].tolist()).most_common(count):
        at = int(((families.ids == family) & families.may_be_key).argmax())
        yield "keyword", index.offsets((at, at + 1))[0]


def novels():
    labels = json.loads((bundled("corpora") / "prominence" / "novels.json").read_text())
    for name, rows in labels["novels"].items():
        verdicts = {(row["figure"], row["start"]): row["mentioned"] for row in rows}
        found = find_repetitions(name)
        by_score = sorted(found.each_once, key=lambda r: -r.score)
        orders = {
            "prominence": [(r.figure, r.marks[0][0]) for r in found.most_prominent(10)],
            "score": [(r.figure, r.marks[0][0]) for r in by_score[:10]],
            "commonest key word": commonest_key_words(found.text, 10),
        }
        for order, entries in orders.items():
            own = Counter(map(verdicts.get, entries))
            print(f"{name}, by {order}: {own[True]} of 10 mentioned, {own[None]} with no verdict")


if __name__ == "__main__":
    for name in [name for name in sys.argv[1:] if name != "--misses"] or (*SETS, "novels"):
        if name == "novels":
            novels()
        else:
            report(name)
