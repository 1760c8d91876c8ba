"""The evidence that two passages of a text are in one voice."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path

import numpy as np

from workbench.arrays import Flags, Floats, Integers, numbered
from workbench.bundled import stored_model
from workbench.text.model import Form
from workbench.text.quotations import quotations
from workbench.text.tokens import Tokens
from workbench.voices.linking.cries import FEWEST_CRIES, MOST_WORDS_IN_A_CRY
from workbench.voices.linking.traits import Profiles
from workbench.voices.linking.wording import shared_terms, wordings

MODEL_FILE = Path(__file__).with_name("pairing.npz")
# The log-odds that a rule gives, for or against.
BY_RULE = 8.0
_FEWEST_WORDS_ALIKE = 3
# The model has seen few texts with more passages than this.
_MANY_PASSAGES = 60
Named = Iterator[tuple[str, Floats]]


@cache
def pairing_weights(form: Form) -> dict[str, float]:
    """The weight of each kind of evidence, as ``tools/linking_model`` fitted it."""
    return {name: float(weight) for name, weight in stored_model(MODEL_FILE)[form].items()}


def log_ratio(products: Floats, squares: Floats, count: int, correlation: Floats) -> Floats:
    """How much likelier some pairs of standard scores are if they correlate than if they do not.

    It takes the sum of their products and of all their squares, and the ``count`` of pairs.
    """
    rest = 1 - correlation**2
    spread = correlation * (2 * products - correlation * squares) / rest
    ratio: Floats = (spread - count * np.log(rest)) / 2
    return ratio


def _apart(values: Floats | Integers, rows: Integers, columns: Integers) -> Floats:
    return np.abs(np.subtract.outer(values[rows], values[columns]), dtype=float)


class Pairing:
    """The passages that begin at some tokens, ready to be compared.

    ``sizes`` counts their tokens. ``twins`` has the same number for those that agree word for word,
    and ``turns`` for the pieces of one speech.
    """

    def __init__(
        self, tokens: Tokens, firsts: Integers, weights: Mapping[str, float] | None = None
    ) -> None:
        text, count = tokens.text, len(firsts)
        self.weights = pairing_weights(text.form) if weights is None else weights
        self.profiles = profiles = Profiles(tokens, firsts)
        self.sizes, self.terms = profiles.sizes, shared_terms(tokens, profiles.of_token)

        said = wordings(tokens, firsts)
        same, lengths = numbered(said), np.array([len(words) for words in said])
        is_cry = (np.bincount(same)[same] >= FEWEST_CRIES) & (lengths <= MOST_WORDS_IN_A_CRY)
        is_telling = (lengths >= _FEWEST_WORDS_ALIKE) | (is_cry & (lengths > 0))
        self.twins: Integers = np.where(is_telling, same, count + np.arange(count))
        self._stands_apart: Flags = is_cry | profiles.is_foreign

        is_quoted = np.zeros(len(tokens))
        for quotation in quotations(tokens):
            is_quoted[quotation.start : quotation.end] = quotation.paired
        self._quoted = np.add.reduceat(is_quoted, firsts) / self.sizes
        starts = [start for start, _ in text.paragraphs]
        self._paragraphs = np.searchsorted(starts, tokens.starts[firsts], side="right")
        self.turns = np.arange(count)
        if text.form == "prose":
            # By convention, what is quoted within one paragraph is one speaker's.
            self.turns = np.where(self._quoted > 0.5, count + self._paragraphs, self.turns)
        self._log_sizes = np.log(self.sizes) - 3.5
        self._usual_size = float(np.median(self._log_sizes))

    def __len__(self) -> int:
        return len(self.sizes)

    def resemblances(self, rows: Integers, columns: Integers) -> Named:
        """Each way of being alike by name, as a matrix for some passages against some others."""
        trusts = np.sqrt(np.outer(self.profiles.trust[rows], self.profiles.trust[columns]))
        for name, terms in self.terms.items():
            # Two short passages often share a phrase by chance.
            yield name, terms.overlap(rows, columns) * (3 * trusts if terms.width > 1 else 1)
        for name, (scores, trust, phrases) in self.profiles.families.items():
            ours, theirs = scores[rows], scores[columns]
            squares = np.add.outer((ours**2).sum(axis=1), (theirs**2).sum(axis=1))
            correlation = np.sqrt(np.outer(trust[rows], trust[columns]))
            yield name, np.arcsinh(log_ratio(ours @ theirs.T, squares, len(phrases), correlation))

    def circumstances(self, rows: Integers, columns: Integers) -> Named:
        """Likewise what else bears on it: the passages' lengths, their marks and their places."""
        sizes, ones = self._log_sizes, np.ones((len(rows), len(columns)))
        shorter = np.minimum.outer(sizes[rows], sizes[columns]).clip(max=2.5)
        yield "constant", ones
        yield "passages in the text", ones * np.log(min(len(self), _MANY_PASSAGES) / 20)
        yield "their usual length", ones * min(self._usual_size, 2)
        yield "the shorter", shorter
        yield "the longer", np.maximum.outer(sizes[rows], sizes[columns]).clip(max=2.5)
        yield "one is quoted", _apart(self._quoted, rows, columns)
        quoted = np.minimum.outer(self._quoted[rows], self._quoted[columns])
        yield "both are quoted", quoted
        paragraphs = _apart(self._paragraphs, rows, columns)
        for gap in range(3):
            yield f"quoted, {gap} paragraphs apart", quoted * (paragraphs == gap)
        steps = np.abs(np.subtract.outer(rows, columns))
        for step in (2, 3, 4):
            yield f"{step} passages on", ones * (steps == step)
        between = sizes[np.add.outer(rows, columns) // 2].clip(max=2.5)
        yield "the passage between", (steps == 2) * between
        yield "the passage between, beside the shorter", (steps == 2) * (between - shorter)

    def _weighed(self, evidence: Iterable[tuple[str, Floats]]) -> Floats:
        return np.asarray(sum(self.weights.get(name, 0) * matrix for name, matrix in evidence))

    def _ruled(self, odds: Floats, rows: Integers, columns: Integers) -> Floats:
        """The same words are one voice. A cry, or a foreign passage, is like nothing else."""
        is_apart = np.logical_or.outer(self._stands_apart[rows], self._stands_apart[columns])
        is_twin = np.equal.outer(self.twins[rows], self.twins[columns])
        return np.select([is_twin, is_apart], [BY_RULE, -BY_RULE], odds.clip(-BY_RULE, BY_RULE - 1))

    def likeness(self, rows: Integers, columns: Integers) -> Floats:
        """For each pair, how far what they say moves the log-odds of one voice."""
        return self._ruled(self._weighed(self.resemblances(rows, columns)), rows, columns)

    def log_odds(self, rows: Integers, columns: Integers) -> Floats:
        """For each pair, the log-odds of one voice. They were not fitted to neighbours."""
        odds = self._weighed(self.resemblances(rows, columns))
        return self._ruled(odds + self._weighed(self.circumstances(rows, columns)), rows, columns)
