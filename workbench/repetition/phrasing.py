"""Words and numbers as they are written in the description of a figure."""

from workbench.epanaphora.candidate import Candidate
from workbench.text.citations import shortened
from workbench.text.tags import tag_lexicon
from workbench.text.words import WORD_PATTERN, normal_word


def quoted(candidate: Candidate) -> str:
    """A candidate's repeated words, with the capitals of names, and short enough to quote."""
    string = candidate.text.string
    marked = [WORD_PATTERN.findall(string, *mark) for mark in candidate.marks[:8]]
    typed = {normal_word(word) for words in marked for word in words}
    names = {
        word.lower(): word
        for word in sorted(typed)
        if word.lower() not in typed and word.istitle() and word.lower() not in tag_lexicon()
    }
    names |= {word: word.capitalize() for word in ("i", "i'm", "i'll", "i've", "i'd", "o")}
    return shortened(" ".join(names.get(word, word) for word in candidate.words.split()), 60)


def in_words(number: int) -> str:
    """A small number in words."""
    names = "no one two three four five six seven eight nine ten eleven twelve"
    return names.split()[number] if number <= 12 else f"{number:,}"


def times(number: int) -> str:
    """How often, in words."""
    return "twice" if number == 2 else f"{in_words(number)} times"
