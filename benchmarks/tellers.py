"""Who tells: `python -m benchmarks.tellers [several|one]`.

`several` scores seven books against model-made labels. `one` shows how much of books with one
narrator is given to anybody else.
"""

import json
import re
import sys
from bisect import bisect_right
from collections import Counter
from pathlib import Path

import pandas as pd

from tools.speaker_model.novels import LISTED, novel
from workbench import read
from workbench.speakers.mentions import name_key
from workbench.speakers.tellers.finding import find_tellers
from workbench.text.segments import NARRATOR, Segment, innermost, segment_at
from workbench.text.tokens import Tokens

LABELS = json.loads((Path(__file__).parents[1] / "corpora/voices/tellers.json").read_text("utf-8"))
OTHER_BOOKS = ("wacousta", "roughing-it", "life-in-the-clearings", "backwoods-of-canada")


def stretches(text):
    tellings = find_tellers(Tokens(text)).tellings
    return innermost(tellings) if tellings else [Segment(0, len(text.string), NARRATOR)]


def is_narration(paragraph):
    """It opens with no quotation mark, or with one that it never closes, as in a tale."""
    if paragraph[0] in '"“':
        return not re.search('["”]', paragraph[1:])
    return paragraph[0] not in "'‘" or not re.search(r"\W['’](?!\w)", paragraph[1:])


def scored(name):
    text, labels = read(name), LABELS["books"][name]
    assert len(text.paragraphs) == labels["paragraphs"], f"{name} is no longer read as labelled"
    found, firsts = stretches(text), [first for first, _, _ in labels["from"]]
    keys = {own: {*map(name_key, [own, *names])} for own, names in labels["tellers"].items()}
    rows = []
    for number, (start, end) in enumerate(text.paragraphs, start=1):
        if is_narration(text.string[start:end]):
            _, teller, level = labels["from"][bisect_right(firsts, number) - 1]
            ours = segment_at(found, (start + end) // 2)
            is_right = name_key(ours.voice) in keys[teller]
            rows.append((teller, is_right, is_right and ours.level == level, ours.confidence))
    table = pd.DataFrame(rows, columns=["teller", "right", "with its level", "confidence"])
    return {
        "paragraphs": len(table),
        **table[["right", "with its level"]].mean(),
        "mean confidence": table.confidence.mean(),
        "baseline: the chief teller": table.teller.value_counts(normalize=True).max(),
    }


def several():
    return pd.DataFrame({name: scored(name) for name in LABELS["books"]}).T


def share_of_others(text):
    told = Counter()
    for stretch in stretches(text):
        told[stretch.voice] += stretch.end - stretch.start
    return 1 - max(told.values()) / told.total()


def one():
    texts = [*(novel(title).text for title in LISTED["novels"]), *map(read, OTHER_BOOKS)]
    return pd.Series({text.title: share_of_others(text) for text in texts}).to_frame("to others")


if __name__ == "__main__":
    for name in sys.argv[1:] or ["several", "one"]:
        print({"several": several, "one": one}[name]().round(3).to_string(), "\n")
