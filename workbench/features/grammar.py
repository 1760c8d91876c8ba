"""Parts of speech, pronouns, tense, density and contextuality (section 4.1)."""

from workbench.features.measure import Measure
from workbench.features.prepared_text import PreparedText
from workbench.text.tags import without_clitic

_NOUNS = ("NN", "NNS")
_NAMES = ("NNP", "NNPS")
_VERBS = ("VB", "VBD", "VBG", "VBN", "VBP", "VBZ", "MD")
_ADJECTIVES = ("JJ", "JJR", "JJS")
_ADVERBS = ("RB", "RBR", "RBS")
_PREPOSITIONS = ("IN", "TO")
_DETERMINERS = ("DT", "PDT", "WDT")
_PRONOUNS = ("PRP", "PRP$", "WP", "WP$")

PARTS_OF_SPEECH = {
    "nouns": _NOUNS,
    "verbs": _VERBS,
    "adjectives": _ADJECTIVES,
    "adverbs": _ADVERBS,
    "prepositions": _PREPOSITIONS,
    "determiners": _DETERMINERS,
    "proper-nouns": _NAMES,
}
TENSES = {"past-tense": ("VBD",), "present-tense": ("VBP", "VBZ")}
PERSONS = {
    "first-person": "i me my mine myself we us our ours ourselves",
    "second-person": "you your yours yourself yourselves thou thee thy thine thyself ye",
    "third-person": "he him his himself she her hers herself it its itself "
    "they them their theirs themselves",
}


def parts_of_speech(prepared: PreparedText) -> list[Measure]:
    """How often each of the seven categories occurs."""
    return [
        prepared.share_of_tags(name, name.replace("-", " "), tags)
        for name, tags in PARTS_OF_SPEECH.items()
    ]


def tense(prepared: PreparedText) -> list[Measure]:
    """How often a verb is in the past or the present."""
    return [
        prepared.mean_over_tags(name, f"more {plain}", f"less {plain}", tags.__contains__)
        for name, tags in TENSES.items()
        for plain in [name.replace("-", " ")]
    ]


def lexical_density(prepared: PreparedText) -> list[Measure]:
    """The share of nouns, verbs, adjectives and adverbs among the tokens."""
    content = {*_NOUNS, *_NAMES, *_VERBS, *_ADJECTIVES, *_ADVERBS} - {"MD"}
    return [prepared.share_of_tags("lexical-density", "content words", content)]


def contextuality(prepared: PreparedText) -> list[Measure]:
    """The share of deictic words less that of explicit ones (Heylighen and Dewaele 2002)."""
    deictic = {*_PRONOUNS, *_VERBS, *_ADVERBS, "UH"}
    explicit = {*_NOUNS, *_NAMES, *_ADJECTIVES, *_PREPOSITIONS, *_DETERMINERS}
    words = "contextuality", "more like speech", "more like description"
    return [prepared.mean_over_tags(*words, lambda tag: (tag in deictic) - (tag in explicit))]


def pronouns(prepared: PreparedText) -> list[Measure]:
    """How often the pronouns of each person occur, in contractions too."""
    stems = [without_clitic(form) for form in prepared.tokens.lowered]
    measures = []
    for name, listed in PERSONS.items():
        plain, words = name.replace("-", " "), set(listed.split())
        values = [stem in words for stem in stems]
        measures.append(prepared.mean_over_tokens(name, f"more {plain}", f"less {plain}", values))
    return measures
