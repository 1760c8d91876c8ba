"""The cast: `python -m benchmarks.cast [held-out|development|names|chances]`.

The faults are counted among the shown speakers who have ten or more of the marked quotations.

- A *false person* is a shown name that means no character who speaks, or one who speaks under a
  quarter of its quotations. "he" and "she" claim to be nobody in particular, and are left out.
- A *wrong merge* is each further character, with ten quotations or more, whom one of a shown
  speaker's aliases means.
- A *split* is each further shown speaker who means the same character.
"""

import sys
from collections import Counter, defaultdict
from functools import partial

import pandas as pd
from sklearn.metrics import accuracy_score, precision_score, recall_score

from tools.cast_model.choices import meanings_in
from tools.cast_model.persons import proper_names
from tools.speaker_model import litbank
from tools.speaker_model.novels import DEVELOPMENT, HELD_OUT, novel, parsed
from workbench import find_voices
from workbench.speakers.cast import people_of
from workbench.speakers.mentions import name_key
from workbench.speakers.personhood import is_person

FEWEST = 10


def faults(book, cast, guesses):
    """Each fault by kind. ``guesses`` has the shown speaker of each quotation."""
    marked, given = Counter(q.speaker for q in book.quotations), defaultdict(Counter)
    for quotation, name in zip(book.quotations, guesses, strict=True):
        given[name][quotation.speaker] += 1
    found, shown = {"wrong merges": [], "false people": [], "splits": []}, set()
    for name, aliases, _ in cast:
        if given[name].total() < FEWEST or name in ("he", "she"):
            continue
        meant = max(sorted(book.meaning(name)), key=given[name].__getitem__, default=None)
        if given[name][meant] < given[name].total() / 4:
            found["false people"].append(name)
            continue
        others = {min(m) for m in map(book.meaning, aliases) if len(m) == 1} - {meant}
        found["wrong merges"] += [f"{name} + {o}" for o in sorted(others) if marked[o] >= FEWEST]
        found["splits"] += [name] * (meant in shown)
        shown.add(meant)
    return found


def speakers_of(book, found):
    """The shown speaker of each quotation. One that is taken for narration has none."""
    segments = (found.segment_at(quotation.middles[0]) for quotation in book.quotations)
    return [segment.speaker if segment.kind == "speech" else None for segment in segments]


def scored(book, cast, guesses):
    pairs = zip(book.quotations, guesses, strict=True)
    right = pd.Series([bool(name) and q.speaker in book.meaning(name) for q, name in pairs])
    return {
        **{kind: len(own) for kind, own in faults(book, cast, guesses).items()},
        "right": right.mean(),
        "named in the tag": right[[q.kind == "Explicit" for q in book.quotations]].mean(),
    }


def novels(titles):
    rows = {}
    for book in map(novel, titles):
        found = find_voices(book.text)
        rows[book.title] = scored(book, found.cast, speakers_of(book, found))
    table = pd.DataFrame(rows).T
    table.loc["all"] = [*table.iloc[:, :3].sum(), *table.iloc[:, 3:].mean()]
    return table


def names():
    """Which of the names in LitBank's held-out openings are people's."""
    found, truth = zip(*proper_names(map(litbank.opening, litbank.HELD_OUT)), strict=True)
    guesses = {"Ours": list(map(is_person, found)), "Every name": [True] * len(found)}
    measures = {"right": accuracy_score, "precision": precision_score, "recall": recall_score}
    rows = {how: {k: f(truth, own) for k, f in measures.items()} for how, own in guesses.items()}
    return pd.DataFrame(rows).T.assign(names=len(found))


def chances():
    """How often an alias means the shown person, by its chance, if the marks tell who both are."""
    rows = []
    for book in map(novel, HELD_OUT):
        found = parsed(book.text)
        meant = meanings_in(book, found)
        for person in people_of(found.names, ()):
            shown = meant.get(name_key(person.character.name))
            known = (pair for pair in person.chances.items() if shown and pair[0] in meant)
            rows += [{"chance": chance, "right": meant[key] == shown} for key, chance in known]
    table = pd.DataFrame(rows)
    bands = table.groupby(pd.cut(table.chance, [0, 0.8, 0.95, 1]), observed=True)
    return bands.mean().assign(aliases=bands.size())


if __name__ == "__main__":
    tables = {
        "held-out": partial(novels, HELD_OUT),
        "development": partial(novels, DEVELOPMENT),
        "names": names,
        "chances": chances,
    }
    for name in sys.argv[1:] or tables:
        print(tables[name]().round(3).to_string(), "\n")
