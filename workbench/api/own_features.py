"""Features, lexicons and vectors of a scholar's own."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from math import isfinite
from numbers import Real

from workbench.errors import WorkbenchError, require_whole
from workbench.features.custom import Lexicon, PassageFeature
from workbench.features.vectors import DIMENSIONS, Vectors, cut_into_documents, fit_vectors
from workbench.files import PathLike, as_path
from workbench.readers.lexicons import lexicon_entries, word_scores
from workbench.sources.reading import Source, texts_of
from workbench.text.words import words_in


def _checked(words: Mapping[str, float] | Iterable[str]) -> Iterator[tuple[str, float]]:
    if not isinstance(words, Iterable):
        raise WorkbenchError(f"A lexicon is a file, a list or a dictionary, not {words!r}.")
    for word, score in words.items() if hasattr(words, "items") else ((w, 1) for w in words):
        if not isinstance(word, str) or not isinstance(score, Real) or not isfinite(score):
            raise WorkbenchError(f"A lexicon gives words numbers, not {word!r} and {score!r}.")
        yield word, float(score)


def lexicon(words: PathLike | Mapping[str, float] | Iterable[str], name: str = "") -> Lexicon:
    """A feature from a list of words, a dictionary of scores, or a file of either.

    Pass it in ``features=``. Under the name of a built-in feature, it replaces that feature.

    >>> lexicon(["sea", "tide", "swell"], name="water")
    <Lexicon 'water': 3 words>
    """
    if isinstance(words, str | os.PathLike):
        name, entries = name or as_path(words).stem, lexicon_entries(words)
    else:
        name, entries = name or "own lexicon", list(_checked(words))
    return Lexicon(name, *word_scores(entries, name))


def passage_feature(function: Callable[[list[str]], object]) -> PassageFeature:
    """Mark a function as taking a whole window's tokens. A plain function takes one token.

    >>> @passage_feature
    ... def longest_word(tokens):
    ...     return max(map(len, tokens))
    >>> longest_word.name
    'longest_word'
    """
    if not callable(function):
        raise WorkbenchError(f"passage_feature() takes a function, not {function!r}.")
    return PassageFeature(function)


def build_vectors(texts: Source | Iterable[Source], dimensions: int = DIMENSIONS) -> Vectors:
    """LSA vectors from your own texts, or a folder of them, to pass as ``vectors=``.

    >>> build_vectors(["sample"], dimensions=3)
    <Vectors: ... words, 3 dimensions>
    """
    require_whole("dimensions", dimensions, 1)
    passages = [
        passage for text in texts_of(texts) for passage in cut_into_documents(words_in(text.string))
    ]
    return fit_vectors(passages, dimensions)
