"""The fitted weights, and the arithmetic from cues to passages and their chances."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from workbench.arrays import Flags, Floats, Integers, columns_named, logistic, span_sums
from workbench.bundled import stored_model
from workbench.voices.free_indirect.clauses import Clauses, covered
from workbench.voices.free_indirect.cues import from_before, views_of
from workbench.voices.free_indirect.wording import weight_of_terms

Model = Mapping[str, Mapping[str, Any]]
MODEL_FILE = Path(__file__).with_name("model.npz")
# A clause is marked from this chance on, which agrees best with people's marks.
THRESHOLD = 0.25
_FEWEST_WORDS = 5


@cache
def free_indirect_model() -> Model:
    """The weights of "terms", "clauses", "passages" and "owners"."""
    return stored_model(MODEL_FILE)


def weighed(part: Mapping[str, Any], cues: Mapping[str, Floats]) -> Floats:
    """The cues that a part of the model knows, times its weights."""
    sums: Floats = columns_named(cues, part["cues"]) @ part["weights"]
    return sums


def clause_chances(
    model: Model, clauses: Clauses, terms: Integers, cues: Mapping[str, Floats]
) -> Floats:
    """For each clause of narration, the chance that a reader would mark it."""
    own, earlier = (
        clauses.total(model["terms"][place][terms].sum(axis=1)) * weight_of_terms(clauses)
        for place in ("own", "earlier")
    )
    scores = own + from_before(earlier, "near") + model["clauses"]["bias"]
    by_view = weighed(model["clauses"], cues).T
    for view, sums in zip(views_of(clauses).values(), by_view, strict=True):
        scores += view(sums)
    return logistic(scores) * ~clauses.is_speech


def _runs(is_marked: Flags, group: Integers) -> Integers:
    goes_on = is_marked & np.roll(is_marked, 1) & (np.diff(group, prepend=-1) == 0)
    edges = is_marked & ~goes_on, is_marked & ~np.roll(goes_on, -1)
    return np.column_stack([np.flatnonzero(edges[0]), np.flatnonzero(edges[1]) + 1])


def passages_of(clauses: Clauses, chances: Floats) -> Integers:
    """The first clause of each passage and the one after its last. None leaves its sentence."""
    runs = _runs(chances > THRESHOLD, clauses.sentence)
    words = span_sums(clauses.words, runs)
    is_whole = np.diff(clauses.sentence, prepend=-1, append=-1)[runs].all(axis=1)
    return runs[words >= np.where(is_whole, 1, _FEWEST_WORDS)]


def stretches_of(clauses: Clauses, passages: Integers) -> Integers:
    """The same for each run of passages in a paragraph, which is taken to be in one mind."""
    is_marked = covered(passages, len(clauses))
    is_between = np.convolve(is_marked, [1, 0, 1])[1:-1] == 2
    is_slight = (clauses.words < _FEWEST_WORDS) & ~clauses.is_speech
    is_within = np.bincount(clauses.sentence, is_marked)[clauses.sentence] > 0
    return _runs(is_marked | (is_between & is_slight & is_within), clauses.paragraph)


def passage_cues(clauses: Clauses, chances: Floats, runs: Integers) -> dict[str, Floats]:
    """What the chance of each passage as a whole is reckoned from."""
    marked = span_sums(clauses.words * chances, runs)
    mean = (marked / span_sums(clauses.words, runs)).clip(0.01, 0.99)
    return {"mean": np.log(mean / (1 - mean)), "any": np.ones(len(runs))}
