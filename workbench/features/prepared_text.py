"""What the families of features share. A type is a distinct spelling among a text's tokens."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property
from typing import TypeVar

import numpy as np

from workbench.arrays import Integers
from workbench.errors import WorkbenchError
from workbench.features.measure import Measure
from workbench.features.resources import Resources
from workbench.features.vectors import Vectors, default_vectors
from workbench.text.tagger import tag_tokens
from workbench.text.tags import base_forms
from workbench.text.tokens import Tokens

T = TypeVar("T")


class PreparedText:
    """A text's tokens, with the tags, lemmas and vectors that features need, each found once."""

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

    def mean_over_tokens(self, name: str, more: str, less: str, values: Sequence[float]) -> Measure:
        """A feature with a value for each type, averaged over all tokens."""
        return Measure(name, more, less, np.asarray(values, dtype=np.float64), self.tokens.ids)

    def mean_over_words(self, name: str, more: str, less: str, values: Sequence[float]) -> Measure:
        """A feature with a value for each type, averaged over the words alone."""
        table = np.where(self.tokens.type_is_word, np.asarray(values, dtype=np.float64), np.nan)
        return Measure(name, more, less, table, self.tokens.ids)

    def mean_over_tags(
        self, name: str, more: str, less: str, value_of: Callable[[str], float]
    ) -> Measure:
        """A feature with a value for each part-of-speech tag."""
        names, index = self._tags
        return Measure(name, more, less, np.array([value_of(tag) for tag in names], float), index)

    def share_of_tags(self, name: str, noun: str, tags: Collection[str]) -> Measure:
        """How often any of some tags occurs."""
        return self.mean_over_tags(name, f"more {noun}", f"fewer {noun}", tags.__contains__)
