"""Polarity and extremity, each from a hand-built and an automatic lexicon (section 4.2)."""

from collections import defaultdict
from functools import cache
from statistics import fmean

from workbench.bundled import dependency_data, stored_table
from workbench.features.measure import Measure
from workbench.features.prepared_text import PreparedText
from workbench.text.words import WORD_PATTERN


def listed_scores(listing: str) -> dict[str, float]:
    """The single words of VADER's or SO-CAL's files. A word that is listed twice gets its mean."""
    scores = defaultdict(list)
    for row in map(str.split, listing.splitlines()):
        if len(row) > 1 and WORD_PATTERN.fullmatch(row[0]) and row[1][-1].isdigit():
            scores[row[0].lower()].append(float(row[1]))
    return {word: fmean(values) for word, values in scores.items()}


@cache
def vader() -> dict[str, float]:
    """The scores of VADER, from vaderSentiment."""
    return listed_scores(dependency_data("vaderSentiment", "vaderSentiment/vader_lexicon.txt"))


def _scores(prepared: PreparedText) -> dict[str, list[float]]:
    own = prepared.resources.sentiment
    return {
        "hand-built": prepared.look_up(own.scores if own else vader(), 0.0),
        "sentiwordnet": prepared.look_up(stored_table("sentiwordnet"), 0.0),
    }


def polarity(prepared: PreparedText) -> list[Measure]:
    """How positive the words are."""
    return [
        prepared.mean_over_words(f"polarity-{lexicon}", "a brighter mood", "a darker mood", scores)
        for lexicon, scores in _scores(prepared).items()
    ]


def extremity(prepared: PreparedText) -> list[Measure]:
    """How far from neutral the words are, either way."""
    more, less = "more feeling", "less feeling"
    return [
        prepared.mean_over_words(
            f"extremity-{lexicon}", more, less, [abs(score) for score in scores]
        )
        for lexicon, scores in _scores(prepared).items()
    ]
