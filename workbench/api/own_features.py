"""Features, lexicons and vectors of a scholar's own."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from math import isfinite
from numbers import Real

from workbench.datasets.entries import entries
from workbench.datasets.fetching import fetch
from workbench.datasets.texts import Source, texts_of
from workbench.errors import WorkbenchError, require_choice, require_whole
from workbench.features.custom import Lexicon, PassageFeature
from workbench.features.lexicon_files import lexicon_entries, word_scores
from workbench.features.resources import Resources, Tagger
from workbench.features.sentiment import listed_scores
from workbench.features.vectors import (
    DIMENSIONS,
    Vectors,
    cut_into_documents,
    fit_vectors,
    load_vectors,
)
from workbench.files.writing import PathLike, as_path
from workbench.text.words import words_in


def _checked(words: Mapping[str, float] | Iterable[str]) -> Iterator[tuple[str, float]]:
    if not isinstance(words, Iterable):
        raise WorkbenchError(f"A lexicon is a file, a list or a dictionary, not {words!r}.")
    for word, score in words.items() if hasattr(words, "items") else ((w, 1) for w in words):
        if not isinstance(word, str) or not isinstance(score, Real) or not isfinite(score):
            raise WorkbenchError(f"A lexicon gives words numbers, not {word!r} and {score!r}.")
        yield word, float(score)


def lexicon(words: PathLike | Mapping[str, float] | Iterable[str], name: str = "") -> Lexicon:
    """Make a feature of some words, to pass in ``features=``.

    Parameters
    ----------
    words : list, dictionary or file
        The words, with or without a score for each.
    name : str
        Under the name of a built-in feature, it replaces that feature.

    Examples
    --------
    >>> lexicon(["sea", "tide", "swell"], name="water")
    <Lexicon 'water': 3 words>
    """
    if isinstance(words, str | os.PathLike):
        name, scored = name or as_path(words).stem, lexicon_entries(words)
    else:
        name, scored = name or "own lexicon", list(_checked(words))
    return Lexicon(name, *word_scores(scored, name))


def passage_feature(function: Callable[[list[str]], object]) -> PassageFeature:
    """Mark a function as taking a whole window's tokens. A plain function takes one token.

    Parameters
    ----------
    function : function
        From a list of tokens to a number.

    Examples
    --------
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
    """Build LSA vectors (the paper's section 4.2), to pass as ``vectors=``.

    Parameters
    ----------
    texts : folder, or list of texts, files or catalogue names
        Your corpus.
    dimensions : int
        The length of a vector.

    Examples
    --------
    >>> build_vectors(["sample"], dimensions=3)
    <Vectors: ... words, 3 dimensions>
    """
    require_whole("dimensions", dimensions, 1)
    passages = [
        passage for text in texts_of(texts) for passage in cut_into_documents(words_in(text.string))
    ]
    return fit_vectors(passages, dimensions)


@cache
def _so_cal() -> Lexicon:
    parts = (fetch(entries()[f"so-cal-{part}"]) for part in ("adj", "adv", "noun", "verb"))
    return Lexicon("so-cal", listed_scores("\n".join(parts)), ())


def load_resources(
    sentiment: str = "vader",
    vectors: Vectors | PathLike | None = None,
    tagger: Tagger | None = None,
    formality: PathLike | None = None,
) -> Resources:
    """Make ``features.Resources`` from names and files.

    Parameters
    ----------
    sentiment : {"vader", "so-cal"}
        SO-CAL is fetched, and is for non-commercial use.
    vectors, tagger, formality : optional
        What ``build_vectors`` made, or its file; a function from a list of tokens to Penn tags; and
        a file of words with their scores for formality.

    Examples
    --------
    >>> load_resources(tagger=lambda tokens: ["NN"] * len(tokens)).tagger(["rain"])
    ['NN']
    """
    require_choice("sentiment", sentiment, ("vader", "so-cal"))
    if vectors is not None and not isinstance(vectors, Vectors):
        vectors = load_vectors(vectors)
    scores = None if formality is None else lexicon(formality)
    return Resources(_so_cal() if sentiment == "so-cal" else None, vectors, tagger, scores)
