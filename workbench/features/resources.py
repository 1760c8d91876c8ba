"""The lexicons, vectors and tagger that a scholar may give in place of ours."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

from workbench.errors import WorkbenchError, described
from workbench.features.vectors import Vectors

Tagger = Callable[[list[str]], Sequence[str]]


@runtime_checkable
class WordScores(Protocol):
    """A score for each of some words, as ``workbench.lexicon`` gives."""

    name: str
    scores: Mapping[str, float]


_KINDS: dict[str, tuple[Any, str]] = {
    "sentiment": (WordScores, "what lexicon() makes"),
    "formality": (WordScores, "what lexicon() makes"),
    "vectors": (Vectors, "what build_vectors() makes"),
    "tagger": (Callable, "a function"),
}


@dataclass(frozen=True)
class Resources:
    """The parts of the method that a scholar may exchange for their own (section 4).

    Parameters
    ----------
    sentiment, formality : lexicon, optional
        Scores to use in place of VADER's, and of our own for formality.
    vectors : vectors, optional
        What ``build_vectors`` made, in place of the bundled LSA vectors.
    tagger : function, optional
        From a list of tokens to their Penn tags, in place of our tagger.

    Examples
    --------
    >>> from workbench import features
    >>> all_nouns = Resources(tagger=lambda tokens: ["NN"] * len(tokens))
    >>> float(features.per_token("sample", "nouns", resources=all_nouns)["nouns"].mean())
    1.0
    """

    sentiment: WordScores | None = None
    vectors: Vectors | None = None
    tagger: Tagger | None = None
    formality: WordScores | None = None

    def __post_init__(self) -> None:
        for name, (kind, wanted) in _KINDS.items():
            if (given := getattr(self, name)) is not None and not isinstance(given, kind):
                raise WorkbenchError(f"{name} takes {wanted}, not {described(given)}.")
