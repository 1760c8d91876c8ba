"""Free indirect discourse against readers' marks, for docs/accuracy/free-indirect.md.

Each book is scored by a model that was fitted without it. It takes four minutes.
"""

from collections import Counter

import numpy as np
import pandas as pd

from tools.free_indirect_model.examples import Example
from tools.free_indirect_model.excerpts import HELD_OUT_AUTHOR, development_books, labelled_books
from tools.free_indirect_model.marked import AUSTEN, marked_book
from tools.free_indirect_model.training import fit_model
from workbench import find_voices, read
from workbench.speakers.cast import TELLER
from workbench.voices.free_indirect.finding import free_indirect_in
from workbench.voices.free_indirect.model import free_indirect_model, weighed

WITHOUT_ANY = ("gettysburg", "give-me-liberty", "map-and-territory", "becoming-stronger")
IN_THE_FIRST_PERSON = ("frankenstein", "sun-also-rises", "backwoods-of-canada")


def f1(truth, found):
    return 2 * (truth & found).sum() / (truth.sum() + found.sum())


def marking(example, is_found):
    """F1 by words, and by sentences of which half is marked."""
    sentence = example.clauses.sentence[example.clauses.at][example.is_labelled]
    by_word = [own[example.is_labelled] for own in (example.is_marked, is_found)]
    words = np.bincount(sentence)
    return f1(*by_word), f1(*(2 * np.bincount(sentence, own) >= words.clip(1) for own in by_word))


def by_rule(example):
    """The sentences with "!", "?" or a modal verb."""
    signs = ("exclamation", "question", "would", "must", "might")
    sentence = example.clauses.sentence[example.clauses.at]
    return (np.bincount(sentence, sum(example.signs[sign] for sign in signs)) > 0)[sentence]


def owners(example, model):
    """How often the model, the heroine and the last one named are right, in the true passages."""
    candidates, cues, _ = example.owners(model)
    (spans, labels), known = example.true_passages, example.labels_of_people
    best, confidences = candidates.likeliest(weighed(model["owners"], cues))
    named = sorted(
        (at, who)
        for at, who in example.index.named.items()
        if who > TELLER and not example.clauses.is_spoken[at]
    )
    places, people = np.array(named).T
    guesses = {
        "ours": candidates.person[best],
        "most named": np.full(len(spans), Counter(people).most_common(1)[0][0]),
        "last named": people[(places.searchsorted(spans[:, 0]) - 1).clip(0)],
    }
    right = {
        name: [label in known[person] for label, person in zip(labels, own, strict=True)]
        for name, own in guesses.items()
    }
    return pd.DataFrame(right | {"confidence": confidences})[[bool(label) for label in labels]]


def scored(example, model):
    """A row of figures, the found passages with their chances, and the true ones' owners."""
    found = free_indirect_in(example.index, example.speeches, model)
    shares, is_labelled = example.shares_marked(example.in_tokens(each.span for each in found))
    passages = pd.DataFrame({"chance": [each.chance for each in found], "right": shares >= 0.5})
    passages, whose = passages[is_labelled], owners(example, model)
    is_found, row = example.within(each.span for each in found), {}
    ways = {"ours": is_found, "rule": by_rule(example), "all": example.is_labelled}
    for name, own in ways.items():
        row[f"words, {name}"], row[f"sentences, {name}"] = marking(example, own)
    row["share"] = example.is_marked[example.is_labelled].mean()
    row["precision"] = example.is_marked[example.is_labelled & is_found].mean()
    row["recall"] = is_found[example.is_marked].mean()
    row["top 100"] = passages.nlargest(100, "chance").right.mean()
    row |= {f"whose, {name}": own for name, own in whose.drop(columns="confidence").mean().items()}
    return row, passages, whose


def calibration(table, chance, right):
    bands = pd.cut(table[chance], [0, 0.3, 0.5, 0.7, 0.9, 1])
    return table.groupby(bands, observed=True).agg({chance: "mean", right: ["mean", "size"]})


def report(development, held_out):
    results = {}
    for each in development:
        if each.book.title in AUSTEN:
            model = fit_model([other for other in development if other is not each])
            results[each.book.title] = scored(each, model)
    results |= {each.book.title: scored(each, free_indirect_model()) for each in held_out}
    rows, passages, whose = zip(*results.values(), strict=True)
    table = pd.DataFrame(rows, list(results))
    table.loc["Austen, mean"] = table.loc[AUSTEN].mean()
    print(table.T.round(3).to_string())
    print(calibration(pd.concat(passages), "chance", "right").round(2))
    print(calibration(pd.concat(whose), "confidence", "ours").round(2))


def second_readings(examples):
    """How far a careful reading by a language model agrees with people."""
    by_title = {each.book.title: each for each in examples}
    for book in labelled_books("second-reading"):
        example = by_title[book.title]
        within = example.within(book.labelled) & example.is_labelled
        second = example.within(passage.span for passage in book.passages)
        print(book.title, "second reading, F1", f1(example.is_marked[within], second[within]))


if __name__ == "__main__":
    development = list(map(Example, development_books()))
    joyce = [book for book in labelled_books() if book.author == HELD_OUT_AUTHOR]
    held_out = list(map(Example, [marked_book("Middlemarch"), *joyce]))
    report(development, held_out)
    second_readings(development + held_out)
    for name in WITHOUT_ANY + IN_THE_FIRST_PERSON:
        text = read(name)
        marked = sum(each.end - each.start for each in find_voices(text).free_indirect)
        print(f"{name}: {marked / len(text.string):.1%} of the text")
