"""Rebuild the tables of what the language would lead one to expect: of words, and of pairs.

NLTK_DATA=FOLDER python -m tools.build_usage
"""

from collections import Counter, defaultdict
from itertools import pairwise
from math import log10

from nltk import corpus

from tools.anthology import anthology_poems
from tools.build_tables import store_table
from tools.speaker_model.novels import novel
from workbench import read
from workbench.repetition.usage import REGISTERS
from workbench.repetition.word_families import family_of, has_content
from workbench.text.words import words_in

NOVELS = """alice-in-wonderland anne-of-green-gables emma hard-times night-and-day the-gambler
invisible-man sun-also-rises frankenstein wuthering-heights heart-of-darkness dracula wildfell-hall
dubliners wacousta roughing-it"""
OTHER_NOVELS = ("DaisyMiller", "TheAgeOfInnocence", "WinnieThePooh")
NLTK_FICTION = ("melville-moby_dick.txt", "chesterton-brown.txt", "edgeworth-parents.txt")
NLTK_VERSE = ("milton-paradise.txt", "whitman-leaves.txt", "blake-poems.txt")
BROWN_FICTION = ["adventure", "fiction", "mystery", "romance", "science_fiction", "humor"]
FEWEST_SOURCES_OF_A_PAIR = 3


def sources():
    """For each register, the strings of its writers, or of its collections by many."""
    by_poet, brown = defaultdict(list), corpus.brown
    for poem in anthology_poems():
        by_poet[poem.credit].append(poem.string)
    genres = {name: " ".join(brown.words(categories=name)) for name in brown.categories()}
    return {
        "fiction": [
            *(read(name).string for name in NOVELS.split()),
            *(novel(title).text.string for title in OTHER_NOVELS),
            *map(corpus.gutenberg.raw, NLTK_FICTION),
            *(genres.pop(name) for name in BROWN_FICTION),
        ],
        "verse": [
            *map("\n".join, by_poet.values()),
            *map(corpus.gutenberg.raw, NLTK_VERSE),
            *(read(name).string for name in ("men-and-women", "among-the-millet", "henry-viii")),
        ],
        "exposition": [
            *genres.values(),
            *(read(name).string for name in ("federalist", "inaugurals", "map-and-territory")),
            " ".join(map(corpus.state_union.raw, corpus.state_union.fileids()[::3])),
        ],
    }


def rates(counts):
    """Each family's uses in a million words, without the source that uses it most.

    So no book's own key words pass for the language's.
    """
    total, most = sum(counts, Counter()), {}
    for own in counts:
        size = own.total()
        for family, count in own.items():
            most[family] = max(most.get(family, (0, 0)), (count, size))
    size = total.total()
    return {
        family: 1e6 * (count - most[family][0]) / (size - most[family][1])
        for family, count in total.items()
        if count - most[family][0] > 1 and has_content(family)
    }


def pairs(texts):
    """Minus log10 of the chance of a word after another, for the pairs that several sources use."""
    words, total, spread = Counter(), Counter(), Counter()
    for own in texts:
        counted = Counter(pairwise(own))
        words.update(own)
        total.update(counted)
        spread.update(counted.keys())
    size = words.total()
    return {
        " ".join(pair): round(-log10(count / words[pair[0]]), 1)
        for pair, count in total.items()
        if spread[pair] >= FEWEST_SOURCES_OF_A_PAIR
        and count / words[pair[0]] > 4 * words[pair[1]] / size
    }


if __name__ == "__main__":
    texts = {register: [*map(words_in, strings)] for register, strings in sources().items()}
    found = [rates([Counter(map(family_of, own)) for own in texts[name]]) for name in REGISTERS]
    families = set().union(*found)
    store_table("word-rates", {w: [round(own.get(w, 0), 1) for own in found] for w in families})
    store_table("word-pairs", pairs([own for each in texts.values() for own in each]))
    print({name: sum(map(len, each)) for name, each in texts.items()})
