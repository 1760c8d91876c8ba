"""Refrains in the anthology's poems by the test poets, as printed and without blank lines.

    python -m benchmarks.refrains [--sheet | --development]

``--sheet`` prints the poems in the order in which they were read and labelled. The first round
of them is a development set, which ``--development`` scores.
"""

import hashlib
import json
import random
import sys
from collections import defaultdict

import pandas as pd

from tools.anthology import anthology_poems
from workbench import Text, find_repetitions
from workbench.repetition.intent_labels import LABELS_FOLDER
from workbench.text.words import words_in

EACH = 30


def drawn():
    """The test poets' poems of two stanzas or more, shuffled: those of up to 48 lines, then 72."""
    poems = [
        poem
        for poem in anthology_poems()
        if hashlib.sha256(poem.credit.encode()).digest()[0] % 2 and len(poem.stanzas) > 1
    ]
    bands = ([p for p in poems if low < len(p.lines) <= high] for low, high in ((0, 48), (48, 72)))
    return [poem for band in bands for poem in random.Random(2011).sample(band, len(band))]


def ours(poem):
    for r in find_repetitions(poem):
        if r.figure == "refrain":
            yield {n for a, b in r.spans for n in range(poem.line_at(a), poem.line_at(b - 1) + 1)}


def same_lines(poem, least, last_words=None):
    """The baseline: lines, or their last words, that come so many times. Neighbours are one."""
    places, found = defaultdict(set), []
    for number, (start, end) in enumerate(poem.lines, start=1):
        places[tuple(words_in(poem.string[start:end])[-(last_words or 99) :])].add(number)
    for lines in (lines for lines in places.values() if len(lines) >= least):
        if found and {number - 1 for number in lines} <= found[-1]:
            found[-1] |= lines
        else:
            found.append(lines)
    return found


def scores(labelled, detect):
    """A report is real if it has two lines of a labelled refrain, which is then found."""
    found, real, poems = [], [], []
    for poem, refrains in labelled:
        reported = list(detect(poem))
        hits = [[len(lines & set(true)) > 1 for lines in reported] for true in refrains]
        found += map(any, hits)
        real += [any(row[at] for row in hits) for at in range(len(reported))]
        poems += [any(map(any, hits))] * bool(refrains)
    shares = {"poems found": poems, "refrains found": found, "reports real": real}
    return {
        name: f"{sum(v)}/{len(v)} = {sum(v) / max(len(v), 1):.2f}" for name, v in shares.items()
    }


def main(round_):
    stored = json.loads((LABELS_FOLDER / "refrains.json").read_text("utf-8"))["poems"]
    by_place = {lines[0]: poem for poem, lines in anthology_poems().items()}
    read = [
        (by_place[row["file_line"]], row["refrains"]) for row in stored if row["round"] == round_
    ]
    even = [*[each for each in read if each[1]][:EACH], *[e for e in read if not e[1]][:EACH]]
    detectors = {
        "ours": ours,
        "a line twice": lambda poem: same_lines(poem, 2),
        "a line three times": lambda poem: same_lines(poem, 3),
        "two last words twice": lambda poem: same_lines(poem, 2, 2),
        "two last words three times": lambda poem: same_lines(poem, 3, 2),
    }
    for title, poems in ((f"The first {EACH} of each kind", even), (f"All {len(read)} read", read)):
        hidden = [(Text(p.string.replace("\n\n", "\n"), "verse"), lines) for p, lines in poems]
        rows = {name: scores(poems, detect) for name, detect in detectors.items()}
        rows["ours, blank lines hidden"] = scores(hidden, ours)
        print(f"\n{title}\n{pd.DataFrame(rows).T.to_string()}")
    rates = pd.DataFrame(
        [find_repetitions(each[0]).intent.rate for each in pair]
        for pair in zip(read, hidden, strict=True)
    )
    moved = (rates[0] - rates[1]).abs()
    print(f"\nMean rate of intent {rates[0].mean():.1f}; hidden, {rates[1].mean():.1f}.")
    print(f"A poem's moves by {moved.mean():.1f} on average, and by {moved.max():.1f} at most.")


if __name__ == "__main__":
    if "--sheet" in sys.argv:
        for number, poem in enumerate(drawn()):
            stanzas = (poem.string[a:b].split("\n") for a, b in poem.stanzas)
            print(number, " ¶ ".join("/".join(map(str.strip, lines)) for lines in stanzas))
    else:
        main(1 if "--development" in sys.argv else 2)
