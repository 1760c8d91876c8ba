"""The evidence that two segments of a text are in one voice."""

from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from workbench.arrays import Floats, Integers
from workbench.bundled import stored_model
from workbench.text.model import Form
from workbench.voices.model.contrasts import centred_on_text
from workbench.voices.model.evidence import Evidence

MODEL_FILE = Path(__file__).with_name("pairing.npz")
_MANNERS = ("quoted", "capitals", "unknown-words", "first-person", "second-person", "past")
_DRIFT = 0.1


@cache
def pairing_weights(form: Form) -> dict[str, float]:
    """The weight of each kind of evidence, as ``tools/voice_model/pairs.py`` fitted it."""
    return {name: float(weight) for name, weight in stored_model(MODEL_FILE)[form].items()}


class Pairing:
    """The style, manner and words of the segments that begin at some units.

    ``sizes`` counts their tokens. ``turns`` has the same number for the pieces of one speech.
    """

    def __init__(self, evidence: Evidence, firsts: Integers) -> None:
        units = evidence.units
        self.sizes = np.add.reduceat(units.sizes, firsts)
        self._styles = {}
        for name, points in zip(
            evidence.style._fields, map(centred_on_text, evidence.style), strict=True
        ):
            weights = np.add.reduceat(points.weights, firsts)
            sums = np.add.reduceat(points.values * points.weights[:, None], firsts)
            worth = points.spread / (1 + points.spread)
            means = sums / weights[:, None] * np.sqrt(worth / worth.sum())
            self._styles[name] = means, 1 / weights + _DRIFT
        self._manners = {
            name: np.add.reduceat(evidence.cues[name] * units.sizes, firsts) / self.sizes
            for name in _MANNERS
        }
        self._paragraphs = np.cumsum(evidence.cues["new-stanza"])[firsts]
        self.turns = np.arange(len(firsts))
        if units.tokens.text.form == "prose":
            # By convention, what is quoted within one paragraph is one speaker's.
            is_quoted = self._manners["quoted"] > 0.5
            self.turns[is_quoted] = len(firsts) + self._paragraphs[is_quoted]
        self._words = self._word_vectors(evidence, firsts)
        self._usual_overlap = 10 * self._words @ self._words.mean(axis=0) - 10 / len(self)

    @staticmethod
    def _word_vectors(evidence: Evidence, firsts: Integers) -> csr_array:
        """A tf-idf vector of length 1 for each segment."""
        segments = np.searchsorted(firsts, evidence.unit_of, side="right") - 1
        shape = (len(firsts), evidence.words.max(initial=0) + 1)
        counts = csr_array((np.ones(len(segments)), (segments, evidence.words)), shape=shape)
        users = np.bincount(counts.indices, minlength=shape[1])
        rarity = np.log((1 + len(firsts)) / (0.5 + users))
        counts.data = np.sqrt(counts.data) * rarity[counts.indices]
        lengths = np.sqrt(counts.power(2).sum(axis=1))
        return csr_array(counts.multiply(1 / np.maximum(lengths, 1e-9)[:, None]))

    def __len__(self) -> int:
        return len(self.sizes)

    def evidence(self, rows: Integers, columns: Integers) -> Iterator[tuple[str, Floats]]:
        """Each kind of evidence by name, as a matrix for some segments against some others."""
        size = np.log(np.minimum.outer(self.sizes[rows], self.sizes[columns])) - 4
        yield "constant", np.ones_like(size)
        yield "size", size
        for name, (means, noise) in self._styles.items():
            products, squares = means[rows] @ means[columns].T, (means**2).sum(axis=1) + 1e-3
            distance = np.add.outer(squares[rows], squares[columns]) - 2 * products
            cosine = products / np.sqrt(np.outer(squares[rows], squares[columns]))
            expected = np.add.outer(noise[rows], noise[columns])
            yield f"{name}-distance", np.log(0.3 + distance / expected)
            yield f"{name}-cosine", cosine
            yield f"{name}-cosine-by-size", cosine * size
        shared = 10 * (self._words[rows] @ self._words[columns].T).toarray()
        usual = np.add.outer(self._usual_overlap[rows], self._usual_overlap[columns])
        yield "words", np.arcsinh(shared)
        yield "words-above-usual", np.arcsinh(2 * shared - usual)
        for name, manner in self._manners.items():
            yield f"unlike-{name}", np.abs(np.subtract.outer(manner[rows], manner[columns]))
        for name in _MANNERS[:3]:
            manner = self._manners[name]
            yield f"both-{name}", np.minimum.outer(manner[rows], manner[columns])
        quoted = np.minimum.outer(self._manners["quoted"][rows], self._manners["quoted"][columns])
        apart = np.abs(np.subtract.outer(self._paragraphs[rows], self._paragraphs[columns]))
        for paragraphs in range(3):
            yield f"quoted-{paragraphs}-paragraphs-apart", quoted * (apart == paragraphs)
        yield "next-but-one", (np.abs(np.subtract.outer(rows, columns)) == 2) * 1.0

    def log_odds(self, weights: Mapping[str, float], rows: Integers, columns: Integers) -> Floats:
        """The log-odds of one voice, for each pair."""
        total = np.zeros((len(rows), len(columns)))
        for name, matrix in self.evidence(rows, columns):
            total += weights.get(name, 0) * matrix
        return total
