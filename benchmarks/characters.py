"""Score hearers and the test of difference on novels in which people marked every speaker.

python -m benchmarks.characters
"""

import ast
import csv
from dataclasses import replace
from io import StringIO

import numpy as np
import pandas as pd

from tools.speaker_model.novels import LISTED, file_of
from workbench import Text, characters
from workbench.text.model import Mark

# The rule for hearers, and its limit of 100 words, were chosen on these.
DEVELOPMENT = ("A. A. Milne", "Ernest Hemingway", "Henry James", "Lewis Carroll")


def marked_novel(title):
    """The text with its true speakers, and each quotation's start, speaker and addressees."""
    marks, quotations = {0: "Narrator"}, []
    for row in csv.DictReader(StringIO(file_of(title, "quotation_info.csv"))):
        spans = ast.literal_eval(row["quoteByteSpans"])
        for start, end in spans:
            marks[start] = row["speaker"]
            marks.setdefault(end, "Narrator")
        if spans:
            quotations.append((spans[0][0], row["speaker"], ast.literal_eval(row["addressees"])))
    string = file_of(title, "novel_text.txt").replace("\r\n", "\n")
    speakers = tuple(Mark(*mark) for mark in sorted(marks.items()))
    table = pd.DataFrame(sorted(quotations), columns=["start", "speaker", "addressees"])
    return Text(string, "prose", speakers=speakers), table


def hearers(cast, quotations):
    words, speakers = cast.tokens().query("is_word"), quotations["speaker"]
    own = words["speech"].iloc[words["start"].searchsorted(quotations["start"])]
    chief, second = speakers.value_counts().index[:2]
    guesses = {
        "ours": cast.speeches()["to"].iloc[own],
        "the speaker before": speakers.shift().where(speakers.shift() != speakers).ffill(),
        "the chief speaker": np.where(speakers == chief, second, chief),
    }
    return {
        f"hearer: {name}": np.mean([*map(list.__contains__, quotations["addressees"], guessed)])
        for name, guessed in guesses.items()
    }


def halved(text, speeches, names, order):
    """The same text, with half of each of some speakers' speeches given to a double."""
    marks = dict(text.speakers)
    for name in names:
        ends = speeches.query("voice == @name")["end"].to_numpy()
        given = set(order(np.arange(len(ends)))[len(ends) // 2 :])
        for at, speaker in text.speakers:
            if speaker == name and np.searchsorted(ends, at) in given:
                marks[at] = f"{name} 2"
    return characters(replace(text, speakers=tuple(map(Mark._make, marks.items()))))


def differences(text, cast):
    # Letters and the quotations that nobody marked fall to the narrator, who is no character.
    names = [name for name in cast.names if name != "Narrator (speaking)"][:4]
    speeches = cast.speeches()
    tables = {"two characters": cast.differences(names)}
    orders = {"early and late": np.sort, "random halves": np.random.default_rng(0).permutation}
    for label, order in orders.items():
        doubled = halved(text, speeches, names, order)
        tables[label] = pd.concat(doubled.differences([name, f"{name} 2"]) for name in names)
    return {
        f"{figure} in {kind}: {label}": values.mean()
        for label, table in tables.items()
        for kind, rows in table.groupby("in")
        for figure, values in {"p <= 0.05": rows["p"] <= 0.05, "effect": rows["effect"]}.items()
    }


if __name__ == "__main__":
    rows = []
    for title, about in LISTED["novels"].items():
        if about["author"] not in DEVELOPMENT:
            text, quotations = marked_novel(title)
            cast = characters(text)
            rows.append({"author": about["author"]} | hearers(cast, quotations))
            rows[-1] |= differences(text, cast)
    by_author = pd.DataFrame(rows).groupby("author").mean()
    print(f"{len(rows)} novels by {len(by_author)} authors, each author counting alike")
    print(by_author.mean().round(3).to_string())
