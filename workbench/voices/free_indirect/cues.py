"""What is weighed at each clause, and the ways in which a neighbour's cues reach it."""

from collections.abc import Callable, Mapping

import numpy as np

from workbench.arrays import Flags, Floats, Integers
from workbench.voices.free_indirect.clauses import Clauses

# A word's own uses in a work count for half when they are so many.
_PRIOR_USES = 8
_WIDE_REACH = 100
# The weights of the clauses that precede or follow one, from the nearest on.
FADING = {"near": 0.9 * 0.4 ** np.arange(4), "far": 0.22 * 0.85 ** np.arange(20)}


def _spokenness(clauses: Clauses) -> Floats:
    """For each token, the log of how much likelier this work's speeches are to have its word."""
    spoken, share = clauses.is_spoken, clauses.is_spoken.mean().clip(0.01, 0.99)
    said = np.bincount(clauses.lemmas, spoken) + _PRIOR_USES * spoken.mean() + 1e-9
    told = np.bincount(clauses.lemmas, ~spoken) + _PRIOR_USES * (1 - share)
    ratios: Floats = np.log(said / told * (1 - share) / share).clip(-3, 3)[clauses.lemmas]
    return ratios * (clauses.tokens.is_word & ~clauses.is_name) * spoken.any()


def _earlier(counts: Floats, group: Integers) -> Flags:
    """Whether an earlier clause of the same sentence or paragraph has any."""
    before = counts.cumsum() - counts
    has_any: Flags = before > before[group.searchsorted(group)]
    return has_any


def cues_of(clauses: Clauses, signs: Mapping[str, Flags]) -> dict[str, Floats]:
    """A value for each clause, by the cue's name."""
    sentence, paragraph, is_speech = clauses.sentence, clauses.paragraph, clauses.is_speech
    counts = {name: clauses.total(shown) for name, shown in signs.items()}
    has = {name: np.bincount(sentence, own)[sentence] > 0 for name, own in counts.items()}
    is_tag = has["saying"] & (np.bincount(sentence, np.roll(is_speech, 1))[sentence] > 0)
    is_cry = has["exclamation"] | has["question"]
    narrated = {name: np.minimum(own, 3) ** 0.7 for name, own in counts.items()} | {
        "spoken words": clauses.total(_spokenness(clauses)) / np.sqrt(clauses.words + 3),
        "tag": is_tag,
        "after thinking": _earlier(counts["thinking"], sentence),
        "after saying": _earlier(counts["saying"], sentence) & ~is_tag,
        "after a report": _earlier(counts["report"], sentence),
        "after a modal": _earlier(counts["would"] + counts["must"] + counts["might"], sentence),
        "after a semicolon": _earlier(counts["semicolon"], sentence),
        "before thinking": _earlier(counts["thinking"][::-1], -sentence[::-1])[::-1],
        "thinking in the paragraph": _earlier(counts["thinking"], paragraph),
        "saying in the paragraph": _earlier(counts["saying"] * ~is_tag, paragraph),
        "now in the past": (counts["here and now"] > 0) & ~has["present"],
        "cry in the past": is_cry & ~has["present"] & ~has["first person"],
    }
    for name in ("exclamation", "question", "present", "first person", "action", "finite verb"):
        narrated[f"{name} in the sentence"] = has[name]
    cues = {name: own * ~is_speech for name, own in narrated.items()} | {
        "speech": is_speech,
        "speech in the paragraph": np.bincount(paragraph, is_speech)[paragraph] > 0,
        "length": np.log1p(clauses.words) - 2,
        "place": np.log1p(np.arange(len(clauses)) - paragraph.searchsorted(paragraph)) - 1,
    }
    for name, group in (("sentence", sentence), ("paragraph", paragraph)):
        cues[f"opens a {name}"] = np.diff(group, prepend=-1) > 0
        cues[f"ends a {name}"] = np.diff(group, append=group[-1] + 1) > 0
        cues[f"{name} length"] = np.log1p(np.bincount(group, clauses.words * ~is_speech)[group]) - 3
    return {name: np.clip(own, -3, 3, dtype=float) for name, own in cues.items()}


def from_before(values: Floats, reach: str) -> Floats:
    """For each clause, a fading sum of the values of those before it."""
    return np.convolve(values, np.append(0, FADING[reach]))[: len(values)]


def _widely(values: Floats) -> Floats:
    totals, places = np.append(0, values.cumsum()), np.arange(len(values))
    first, last = (places - _WIDE_REACH).clip(0), (places + _WIDE_REACH).clip(max=len(values))
    means: Floats = 2 * (totals[last] - totals[first]) / (last - first)
    return means


def views_of(clauses: Clauses) -> dict[str, Callable[[Floats], Floats]]:
    """Each is linear, so the cues may be weighed first and their sum viewed once."""
    return {
        "own": lambda values: values,
        "just before": lambda values: from_before(values, "near"),
        "before": lambda values: from_before(values, "far"),
        "just after": lambda values: from_before(values[::-1], "near")[::-1],
        "after": lambda values: from_before(values[::-1], "far")[::-1],
        "sentence": clauses.sentence_mean,
        "around": _widely,
    }
