"""Which way each cue may push a score, and how to say that it did."""

from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

import numpy as np

from workbench.features.measure import Floats

Explanation = tuple[tuple[str, ...], tuple[str, ...]]
_MOST_FOR, _MOST_AGAINST = 3, 2
_LEAST_PUSH = 0.12


class Meaning(NamedTuple):
    """``direction`` is 1 if more of a cue can only raise a score, -1 if lower, 0 if either.

    A phrase is used only when it is true: ``high`` from its value up, ``low`` from its value down.
    """

    group: str
    direction: int
    high: tuple[float, str] = (inf, "")
    low: tuple[float, str] = (-inf, "")


_WORDS, _SHAPE, _SETTING = "shared words", "arrangement", "surroundings"
_TAG, _FREQUENCY, _PARALLEL, _PLACE = "part of speech", "frequency", "parallel grammar", "place"
_UNUSUAL, _COMMON = "this wording seldom recurs by chance", "the shared wording is very common"
_CLOSE, _FAR = "the echoes come close together", "the echoes are far apart"
_RECORD = "the passage has the names or numbers of a record"
_PAST = "the passage has verbs in the past tense"

MEANINGS = {
    "shared_words": Meaning(
        _WORDS, 1, (2, "{:.0f} words are shared"), (1, "only one word is shared")
    ),
    "ordinary_opening": Meaning(_WORDS, -1, (1, "it opens with an everyday word")),
    "rhetorical_opening": Meaning(_WORDS, 1, (1, "it opens by asking, urging or denying")),
    "conditional_opening": Meaning(_WORDS, 1, (1, "it sets out parallel cases")),
    "shared_verb": Meaning(_TAG, 1, (1, "the shared words include a verb")),
    "shared_name": Meaning(_TAG, -1, (0.5, "the shared words look like a name")),
    "opening_preposition": Meaning(_TAG, 1, (1, "it repeats a leading preposition or link")),
    "opening_adverb": Meaning(_TAG, 1, (1, "it repeats a leading adverb")),
    "opening_noun": Meaning(_TAG, -1, (1, "it may only repeat its subject")),
    "total_rarity": Meaning(_FREQUENCY, 1, (3, _UNUSUAL), (1.2, _COMMON)),
    "greatest_rarity": Meaning(_FREQUENCY, 1, (2, _UNUSUAL), (1.2, _COMMON)),
    "opening_rarity": Meaning(_FREQUENCY, 0),
    "width": Meaning(_SHAPE, 1, (3, "it comes {:.0f} times"), (2, "it comes only twice")),
    "longest_run": Meaning(_SHAPE, 1, (3, "{:.0f} members come in a row")),
    "adjacent": Meaning(
        _SHAPE, 1, (1, "nothing comes between"), (0.5, "other matter comes between")
    ),
    "mean_gap": Meaning(
        _SHAPE, -1, (0.5, "other matter comes between"), (0, "nothing comes between")
    ),
    "mean_distance": Meaning(_SHAPE, -1, (120, _FAR), (70, _CLOSE)),
    "least_distance": Meaning(_SHAPE, -1, (100, _FAR), (50, _CLOSE)),
    "share_repeated": Meaning(
        _SHAPE,
        1,
        (0.3, "much of each member is repeated"),
        (0.15, "little of each member is repeated"),
    ),
    "further_words": Meaning(_PARALLEL, 1, (0.3, "some members share further words")),
    "parallel_tags": Meaning(
        _PARALLEL, 1, (0.6, "the grammar runs parallel"), (0, "the grammar does not run parallel")
    ),
    "echoes_after": Meaning(_PARALLEL, 1, (0.3, "neighbouring words echo too")),
    "both_ends": Meaning(_PARALLEL, 1, (0.5, "members match at both ends")),
    "questions": Meaning(_SETTING, 1, (0.6, "it is a run of questions")),
    "exclamations": Meaning(_SETTING, 1, (0.5, "it exclaims")),
    "past_tense": Meaning(_SETTING, -1, (0.6, _PAST)),
    "narrative_nearby": Meaning(_SETTING, -1, (0.5, _PAST)),
    "feeling_nearby": Meaning(_SETTING, 1, (0.15, "the passage is charged with feeling")),
    "address_nearby": Meaning(_SETTING, 1, (0.03, "the passage speaks to or for its hearers")),
    "outcry_nearby": Meaning(_SETTING, 1, (0.15, "the passage asks or exclaims")),
    "capitals_nearby": Meaning(_SETTING, -1, (0.3, _RECORD)),
    "digits_nearby": Meaning(_SETTING, -1, (0.3, _RECORD)),
    "place_in_document": Meaning(_PLACE, 0),
    "ends_paragraph": Meaning(_PLACE, 1, (1, "it closes its paragraph or stanza")),
    "paragraph_length": Meaning(_PLACE, -1, (15, "so long a passage repeats words by chance")),
    **dict.fromkeys(
        ["line", "clause", "epistrophe", "symploce", "anadiplosis"], Meaning("kind", 0)
    ),
}


def explain(names: Sequence[str], cues: Floats, pushes: Floats) -> Iterator[Explanation]:
    """For each row, the weightiest reasons for and against, by how far cues pushed the log-odds."""
    weights: dict[str, Floats] = {}
    quoted: dict[str, int] = {}
    for column, name in enumerate(names):
        meaning, values, push = MEANINGS[name], cues[:, column], pushes[:, column]
        for (_, phrase), holds in (
            (meaning.high, (push * meaning.direction > 0) & (values >= meaning.high[0])),
            (meaning.low, (push * meaning.direction < 0) & (values <= meaning.low[0])),
        ):
            weights[phrase] = weights.get(phrase, 0.0) + push * holds
            quoted[phrase] = column
    phrases, table = list(weights), np.column_stack(list(weights.values()))
    orders = np.argsort(-table, axis=1, kind="stable").tolist()
    for values, row, order in zip(cues.tolist(), table.tolist(), orders, strict=True):
        reasons = [phrases[at] for at in order[:_MOST_FOR] if row[at] > _LEAST_PUSH]
        against = [phrases[at] for at in order[::-1][:_MOST_AGAINST] if row[at] < -_LEAST_PUSH]
        yield tuple(phrase.format(values[quoted[phrase]]) for phrase in reasons), tuple(against)
