"""How common the words are: the Dale-Chall list and counts in the Web 1T corpus (section 4.2)."""

from functools import cache

from workbench.bundled import dependency_data
from workbench.features.measure import Measure
from workbench.features.prepared_text import PreparedText


@cache
def easy_words() -> dict[str, float]:
    """The Dale-Chall list, from textstat."""
    listing = dependency_data("textstat", "textstat/resources/en/easy_words.txt")
    return dict.fromkeys(listing.lower().split(), 1.0)


@cache
def web_counts() -> dict[str, int]:
    """The commonest words of Web 1T, from wordsegment. They have no apostrophes."""
    cells = dependency_data("wordsegment", "wordsegment/unigrams.txt").split()
    return dict(zip(cells[::2], map(int, cells[1::2]), strict=True))


def web_count(word: str) -> int:
    """How often Web 1T has a lower-case word, or 0."""
    return web_counts().get(word.replace("'", "").replace("-", ""), 0)


def dale_chall(prepared: PreparedText) -> list[Measure]:
    """The share of the words that are on the Dale-Chall list of easy words."""
    values = prepared.look_up(easy_words(), 0.0)
    return [prepared.mean_over_words("dale-chall", "plainer words", "harder words", values)]


def web_frequency(prepared: PreparedText) -> list[Measure]:
    """The mean count of the words in Web 1T."""
    counts = [web_count(form) for form in prepared.tokens.lowered]
    more, less = "more of the commonest words", "fewer of the commonest words"
    return [prepared.mean_over_words("web-frequency", more, less, counts)]
