"""Who speaks, end to end from the plain text: `python -m benchmarks.speakers [NAME...]`.

The names are novels, dashes, openings, ask and poems. The novels and LitBank's openings are by
authors whom the shipped model has never seen.
"""

import random
import sys
from dataclasses import replace

import numpy as np
import pandas as pd

from tools.speaker_model import litbank
from tools.speaker_model.novels import HELD_OUT, novel, parsed
from tools.speaker_model.openings import marked_opening
from tools.speaker_model.poems import labelled_poems
from tools.speaker_model.resetting import reset
from workbench import find_voices
from workbench.annotations.reading import Boundary, place_of, reading_of
from workbench.metrics import bcubed
from workbench.speakers.cast import TELLER
from workbench.speakers.mention_index import MentionIndex
from workbench.text.tokens import tokenize

ANSWERS = (10, 25, 50)


def ours(found, offsets):
    return [(s.speaker, s.speaker_confidence or 0) for s in map(found.segment_at, offsets)]


def nearest_names(text, cast, offsets):
    """Whoever the narration names nearest to the speech, the narrator's "I" included."""
    tokens = tokenize(text)
    index = MentionIndex(parsed(text), cast)
    told = [
        (m.start, index.people[index.named[m.start]].character.name)
        for m in index.mentions
        if m.role not in ("addressed", "spoken of")
        and (m.kind == "name" or index.named.get(m.start) == TELLER)
        and m.start in index.named
    ] or [(0, None)]
    if not index.contexts:
        return [(None, 0)] * len(offsets)
    places, spans = np.array([at for at, _ in told]), [s.speech for s in index.contexts]
    firsts = [tokens.starts[start] for start, _ in spans]
    held = (spans[at] for at in np.searchsorted(firsts, offsets, side="right") - 1)
    return [(told[np.minimum(abs(places - a), abs(places - b)).argmin()][1], 0) for a, b in held]


def scored(book, guesses):
    pairs = list(zip(book.quotations, guesses, strict=True))
    right = pd.Series([bool(name) and q.speaker in book.meaning(name) for q, (name, _) in pairs])
    kinds, sure = np.array([q.kind for q, _ in pairs]), np.array([c >= 0.9 for _, c in guesses])
    return {
        "right": right.mean(),
        **{kind: right[kinds == kind].mean() for kind in ("Explicit", "Anaphoric", "Implicit")},
        "BCubed": bcubed([q.speaker for q, _ in pairs], [name or "" for name, _ in guesses]),
        "right at 0.9": right[sure].mean(),
        "covered at 0.9": sure.mean(),
    }


def with_means(rows):
    table = pd.DataFrame(rows).T
    means = table.groupby(level=0).mean().assign(text="mean").set_index("text", append=True)
    return pd.concat([table.loc[[how.startswith("Ours") for how, _ in table.index]], means])


def novels():
    rows = {}
    for book in map(novel, HELD_OUT):
        at = [quotation.middles[0] for quotation in book.quotations]
        rows["Quotation marks alone", book.title] = scored(book, [(None, 0)] * len(at))
        for how, cast in {"no cast": (), "cast": book.cast}.items():
            rows[f"Nearest name, {how}", book.title] = scored(
                book, nearest_names(book.text, cast, at)
            )
            found = find_voices(book.text, cast=cast)
            rows[f"Ours, {how}", book.title] = scored(book, ours(found, at))
    return with_means(rows)


def _guesses(book):
    at = [quotation.middles[0] for quotation in book.quotations]
    return {
        "Quotation marks alone": [(None, 0)] * len(at),
        "Nearest name": nearest_names(book.text, (), at),
        "Ours": ours(find_voices(book.text), at),
    }


def dashes():
    """The same novels with no quotation marks, and no cast."""
    rows = {}
    for book in map(novel, HELD_OUT):
        for style in ("a dash before each", "as in Joyce"):
            dashed = reset(book, style)
            for how, own in _guesses(dashed).items():
                rows[f"{how}, {style}", book.title] = scored(dashed, own)
    return with_means(rows)


def openings():
    rows = {}
    for book in map(marked_opening, litbank.HELD_OUT):
        for how, own in _guesses(book).items() if book.quotations else ():
            rows[how, book.title] = scored(book, own)
    return with_means(rows)[["BCubed"]]


def _answer(book, found, speech):
    """The marked speaker of a speech, by the name that our cast has for them if it has one."""
    own = (q for q in book.quotations if any(speech.start <= at < speech.end for at in q.middles))
    for quotation in own:
        names = (each.name for each in found.cast if book.meaning(each.name) == {quotation.speaker})
        return Boundary(place_of(book.text, speech.start), next(names, quotation.speaker))


def ask():
    """Each batch of questions is chosen after the answers to the last."""
    rows = {}
    for book in map(novel, HELD_OUT):
        at, first = [q.middles[0] for q in book.quotations], find_voices(book.text)
        shuffled = random.Random(0).sample(first.speeches, len(first.speeches))
        for how in ("Ask me", "At random"):
            found, answers = first, []
            row = rows[how, book.title] = {0: scored(book, ours(found, at))["right"]}
            for done, count in zip((0, *ANSWERS), ANSWERS, strict=False):
                asked = found.questions(count - done) if how == "Ask me" else shuffled[done:count]
                answers += filter(None, (_answer(book, found, speech) for speech in asked))
                reading = replace(reading_of(book.text, "The corpus", answers), is_fitted=True)
                found = find_voices(book.text, reading=reading)
                row[count] = scored(book, ours(found, at))["right"]
    return pd.DataFrame(rows).T.groupby(level=0).mean()


def poems():
    """These labels are a model's."""
    rows = {}
    for poem in labelled_poems("dialogue-poems"):
        for how, own in _guesses(poem).items():
            named = np.mean([name is not None for name, _ in own])
            rows[how, poem.title] = scored(poem, own) | {"named": named}
    return with_means(rows)[["right", "named", "BCubed", "right at 0.9", "covered at 0.9"]]


if __name__ == "__main__":
    every = {each.__name__: each for each in (novels, dashes, openings, ask, poems)}
    for name in sys.argv[1:] or every:
        print(every[name]().round(3).to_string(), "\n")
