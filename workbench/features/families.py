"""The names by which features are chosen."""

from collections.abc import Callable
from typing import NamedTuple

from workbench.features import (
    common_words,
    diversity,
    dynamic,
    familiarity,
    formality,
    grammar,
    inquirer,
    length,
    lsa,
    poetry,
    punctuation,
    sentiment,
)
from workbench.features.measure import Measure
from workbench.features.vectors import DIMENSIONS


class Family(NamedTuple):
    """A function that measures some features, and their names if there are several."""

    measure: Callable[..., list[Measure]]
    members: tuple[str, ...] = ()


SURFACE = {
    "word-length": Family(length.word_length),
    "syllables": Family(length.syllables),
    "punctuation": Family(punctuation.punctuation, tuple(punctuation.MARKS)),
    "line-breaks": Family(punctuation.line_breaks),
    "parts-of-speech": Family(grammar.parts_of_speech, tuple(grammar.PARTS_OF_SPEECH)),
    "pronouns": Family(grammar.pronouns, tuple(grammar.PERSONS)),
    "tense": Family(grammar.tense, tuple(grammar.TENSES)),
    "type-token-ratio": Family(diversity.type_token_ratio),
    "lexical-density": Family(grammar.lexical_density),
    "contextuality": Family(grammar.contextuality),
    "dynamic": Family(dynamic.dynamic),
}
EXTRINSIC = {
    "dale-chall": Family(familiarity.dale_chall),
    "web-frequency": Family(familiarity.web_frequency),
    "polarity": Family(sentiment.polarity, ("polarity-hand-built", "polarity-sentiwordnet")),
    "extremity": Family(sentiment.extremity, ("extremity-hand-built", "extremity-sentiwordnet")),
    "formality": Family(formality.formality),
    "general-inquirer": Family(inquirer.general_inquirer),
    "lsa": Family(lsa.lsa, tuple(f"lsa-{number + 1}" for number in range(DIMENSIONS))),
}
POETRY = {
    "alliteration": Family(poetry.alliteration),
    "rhyme": Family(poetry.rhyme),
    "line-length": Family(poetry.line_length),
    "stress": Family(poetry.stress, ("stress-density", "stress-regularity")),
}
_OF_THE_PAPER = SURFACE | EXTRINSIC
FAMILIES = _OF_THE_PAPER | POETRY | {"common-words": Family(common_words.common_words)}
# Which words or categories these measure depends on the text.
CHOSEN_BY_TEXT = ("dynamic", "general-inquirer", "common-words")
VERSE_ONLY = ("line-breaks", "line-length", "rhyme")
FAMILY_OF = {member: name for name, family in FAMILIES.items() for member in family.members}

DEFAULT_SET = "all-without-dynamic-gi"
# The paper's greedy search also removed four LSA dimensions, but it does not say which.
_GREEDILY_REMOVED = ("type-token-ratio", "prepositions", "second-person", "adverbs", "verbs")
_FIXED = [name for name in _OF_THE_PAPER if name not in CHOSEN_BY_TEXT]
SETS = {
    "surface": list(SURFACE),
    "extrinsic": list(EXTRINSIC),
    "poetry": list(POETRY),
    "all": list(_OF_THE_PAPER),
    "all-without-gi": [*_FIXED, "dynamic"],
    DEFAULT_SET: _FIXED,
    "best": [
        member
        for name in _FIXED
        for member in FAMILIES[name].members or [name]
        if member not in _GREEDILY_REMOVED
    ],
}
