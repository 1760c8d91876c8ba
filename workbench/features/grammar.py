"""Parts of speech, pronouns, tense, density and contextuality (section 4.1)."""

from workbench.features.measure import Measure
from workbench.features.profile import Profile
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


def parts_of_speech(profile: Profile) -> list[Measure]:
    """How often each of the seven categories occurs."""
    return [
        profile.share_of_tags(name, name.replace("-", " "), tags)
        for name, tags in PARTS_OF_SPEECH.items()
    ]


def tense(profile: Profile) -> list[Measure]:
    """How often a verb is in the past or the present."""
    return [
        profile.of_tags(name, f"more {plain}", f"less {plain}", tags.__contains__)
        for name, tags in TENSES.items()
        for plain in [name.replace("-", " ")]
    ]


def lexical_density(profile: Profile) -> list[Measure]:
    """The share of nouns, verbs, adjectives and adverbs among the tokens."""
    content = {*_NOUNS, *_NAMES, *_VERBS, *_ADJECTIVES, *_ADVERBS} - {"MD"}
    return [profile.share_of_tags("lexical-density", "content words", content)]


def contextuality(profile: Profile) -> list[Measure]:
    """Words that lean on their context, less those that do not (Heylighen and Dewaele 2002)."""
    leaning = {*_PRONOUNS, *_VERBS, *_ADVERBS, "UH"}
    explicit = {*_NOUNS, *_NAMES, *_ADJECTIVES, *_PREPOSITIONS, *_DETERMINERS}
    words = "contextuality", "more like speech", "more like description"
    return [profile.of_tags(*words, lambda tag: (tag in leaning) - (tag in explicit))]


def pronouns(profile: Profile) -> list[Measure]:
    """How often the pronouns of each person occur, in contractions too."""
    hosts = [without_clitic(form) for form in profile.tokens.lowered]
    measures = []
    for name, listed in PERSONS.items():
        plain, words = name.replace("-", " "), set(listed.split())
        values = [host in words for host in hosts]
        measures.append(profile.of_types(name, f"more {plain}", f"less {plain}", values))
    return measures
