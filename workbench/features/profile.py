"""What the families of features share: one text's tokens, tags and lemmas."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from workbench.arrays import Integers
from workbench.errors import WorkbenchError
from workbench.features.measure import Measure
from workbench.features.vectors import Vectors, default_vectors
from workbench.text.tags import base_forms, tag_tokens
from workbench.text.tokens import Tokens

if TYPE_CHECKING:
    from workbench.features.custom import Lexicon

Tagger = Callable[[list[str]], Sequence[str]]
T = TypeVar("T")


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
        From a list of tokens to their Penn tags, in place of our look-up.

    Examples
    --------
    >>> from workbench import features
    >>> all_nouns = Resources(tagger=lambda tokens: ["NN"] * len(tokens))
    >>> float(features.per_token("sample", "nouns", resources=all_nouns)["nouns"].mean())
    1.0
    """

    sentiment: "Lexicon | None" = None
    vectors: Vectors | None = None
    tagger: Tagger | None = None
    formality: "Lexicon | None" = None


class Profile:
    """A text made ready for measuring."""

    def __init__(self, tokens: Tokens, resources: Resources) -> None:
        self.tokens = tokens
        self.resources = resources

    @property
    def vectors(self) -> Vectors:
        """The scholar's vectors, or else those that ship with the package."""
        return self.resources.vectors or default_vectors()

    @cached_property
    def _tags(self) -> tuple[list[str], Integers]:
        tagger = self.resources.tagger
        tags = tag_tokens(self.tokens) if tagger is None else np.array(tagger(self.tokens.forms()))
        if tags.shape != (len(self.tokens),):
            raise WorkbenchError(
                "The tagger must return one tag, and nothing else, for each token."
            )
        names, index = np.unique(tags, return_inverse=True)
        return [str(name) for name in names], index

    @cached_property
    def _base_forms(self) -> list[tuple[str, ...]]:
        return [base_forms(form) for form in self.tokens.lowered]

    def look_up(self, lexicon: Mapping[str, T], missing: T) -> list[T]:
        """Each type's entry in a lexicon, under its own spelling or else its lemma."""
        return [
            next((lexicon[form] for form in forms if form in lexicon), missing)
            for forms in self._base_forms
        ]

    def of_types(self, name: str, more: str, less: str, values: Sequence[float]) -> Measure:
        """A feature with a value for each type, averaged over all tokens."""
        return Measure(name, more, less, np.asarray(values, dtype=np.float64), self.tokens.ids)

    def of_words(self, name: str, more: str, less: str, values: Sequence[float]) -> Measure:
        """A feature with a value for each type, averaged over the words alone."""
        table = np.where(self.tokens.type_is_word, np.asarray(values, dtype=np.float64), np.nan)
        return Measure(name, more, less, table, self.tokens.ids)

    def of_tags(self, name: str, more: str, less: str, worth: Callable[[str], float]) -> Measure:
        """A feature with a value for each part-of-speech tag."""
        names, index = self._tags
        return Measure(name, more, less, np.array([worth(tag) for tag in names], float), index)

    def share_of_tags(self, name: str, noun: str, tags: Collection[str]) -> Measure:
        """How often any of some tags occurs."""
        return self.of_tags(name, f"more {noun}", f"fewer {noun}", tags.__contains__)
