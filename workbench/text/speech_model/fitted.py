"""The fitted networks, and the speeches that they hear in a work."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from workbench.arrays import Flags, Floats, Integers, columns_named, numbered
from workbench.bundled import stored_model
from workbench.text.model import Span
from workbench.text.speech_model.cues import Clauses, NetworkInputs
from workbench.text.speech_model.network import (
    ANSWERS,
    CLOSES,
    OPENS,
    SPEAKS_ON,
    STEPS,
    TELLS_ON,
    step_chances,
    step_scores,
)

MODEL_FILE = Path(__file__).with_name("model.npz")
# So many clauses show the network the tense and person of the narration around them.
STRETCH = 256
BARRED = -1e4
# In log-odds against speech. From the long speeches of the Bible, the networks learned to let one
# run on through a genealogy, or through the next speaker's tag.
_EACH_CLAUSE, _LEADING_TAG = 0.12, 4
# A second pass weighs the work's own words, which show the tense and person of its narration.
_LONG_ENOUGH_TO_LEARN_FROM, _OWN_WORDS, _PRIOR_USES = 2_000, 0.2, 10
_SPOKEN = [OPENS, SPEAKS_ON, ANSWERS]


class HeardSpeech(NamedTuple):
    """The tokens of a speech, and the mean chance that its clauses are spoken."""

    span: Span
    chance: float


@cache
def speech_model() -> dict[str, dict[str, Any]]:
    """The ``names`` of its words, kinds and cues, its ``fingerprint``, and each network."""
    return stored_model(MODEL_FILE)


def network_inputs(clauses: Clauses, names: dict[str, Any]) -> NetworkInputs:
    """A work's words, kinds and cues, by a model's ``names`` for them."""
    words, kinds = (
        {name: at for at, name in enumerate(names[each].tolist())} for each in ("words", "kinds")
    )
    numbers, read = np.arange(len(clauses)), clauses.numbered(words, kinds)
    return NetworkInputs(
        words=read[0],
        kinds=read[1],
        clause=np.repeat(numbers, clauses.lasts + 1 - clauses.firsts),
        first=clauses.firsts,
        last=clauses.lasts,
        cues=columns_named(clauses.cues(), names["cues"].tolist()),
        paragraph=clauses.paragraph,
        stretch=numbers * (1 + len(clauses) // STRETCH) // len(clauses),
        work=0 * numbers,
    )


def possible_steps(clauses: Clauses, may_resume: bool = True) -> Flags:
    """In a work with dashes, each opens a speech, and only a paragraph that has one has speech.

    Unless it ``may_resume``, a speech needs a dash of its own after a tag.
    """
    possible = np.ones((len(clauses), len(STEPS)), dtype=bool)
    if clauses.has_dash.any():
        follows_dash = clauses.follows_dash
        possible[:, TELLS_ON] = possible[:, CLOSES] = ~clauses.has_dash
        possible[:, OPENS] = follows_dash if may_resume else clauses.has_dash
        possible[:, SPEAKS_ON] = follows_dash & ~clauses.has_dash
        possible[:, ANSWERS] = clauses.has_dash
    return possible


def _own_words(clauses: Clauses, clause: Integers, spoken: Floats) -> Floats:
    """For each clause, the log-odds of speech by where else this work has its words."""
    tokens, own = clauses.tokens, spoken[clause]
    words, share = numbered(tokens.lowered)[tokens.ids[clauses.kept]], own.mean().clip(0.01, 0.99)
    said, told = (np.bincount(words, each)[words] - each for each in (own, 1 - own))
    odds = (said / share + _PRIOR_USES) / (told / (1 - share) + _PRIOR_USES)
    return np.bincount(clause, np.log(odds)).astype(float)


def _clause_chances(clauses: Clauses, may_resume: bool) -> Floats:
    """The chance of each step at each clause, of which there is one at least."""
    model = speech_model()
    given = network_inputs(clauses, model["names"])
    networks = [weights for part, weights in model.items() if part.isdigit()]
    scores = np.mean([step_scores(weights, given) for weights in networks], axis=0)
    if not clauses.has_dash.any():
        scores[:, _SPOKEN] -= _LEADING_TAG * clauses.is_leading_tag[:, None]
        scores[:, _SPOKEN] -= _EACH_CLAUSE * (clauses.tokens.text.form == "prose")
        if len(clauses) > _LONG_ENOUGH_TO_LEARN_FROM:
            spoken = step_chances(scores)[:, _SPOKEN].sum(axis=1)
            scores[:, _SPOKEN] += _OWN_WORDS * _own_words(clauses, given.clause, spoken)[:, None]
    return step_chances(np.where(possible_steps(clauses, may_resume), scores, BARRED))


def heard_speeches(clauses: Clauses, may_resume: bool = True) -> list[HeardSpeech]:
    """Each run of clauses that are likelier spoken than not, cut where another speech begins."""
    chances = _clause_chances(clauses, may_resume)
    spoken = chances[:, _SPOKEN].sum(axis=1)
    is_spoken = spoken > 0.5
    goes_on = is_spoken & np.append(False, is_spoken[:-1])
    goes_on &= chances[:, SPEAKS_ON] > chances[:, ANSWERS]
    firsts = np.flatnonzero(is_spoken & ~goes_on).tolist()
    ends = (np.flatnonzero(is_spoken & ~np.append(goes_on[1:], False)) + 1).tolist()
    return [
        HeardSpeech(clauses.span(first, end), float(spoken[first:end].mean()))
        for first, end in zip(firsts, ends, strict=True)
    ]
