"""Turn the made-up texts into inputs and answers. No projection has seen its text's author."""

import random
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple

import numpy as np

from tools.voice_model.discriminants import fit_projection, units_of
from tools.voice_model.material import KINDS, made
from tools.voice_model.sources import FOLDS, style_classes
from workbench.arrays import columns_named
from workbench.voices.model.evidence import Evidence
from workbench.voices.model.fitted import MOST_UNITS


class Example(NamedTuple):
    kind: str
    fold: int
    case: object
    starts: np.ndarray
    names: list[str]
    inputs: np.ndarray
    answers: np.ndarray


def _answers(units, breaks):
    """1 where a voice starts. A break inside a unit is shared by the unit's two ends."""
    answers = np.zeros(len(units) + 1)
    for token in breaks:
        unit = units.of_token[token]
        share = (token - units.starts[unit]) / units.sizes[unit]
        answers[unit : unit + 2] += [1 - share, share]
    answers[0] = 0
    return np.minimum(answers[:-1], 1)


def projection_without(form, fold):
    return fit_projection([source for source in style_classes(form) if source.fold != fold])


def _of_fold(form, fold):
    projection, rng, found = projection_without(form, fold), random.Random(fold), []
    for kind, count in KINDS[form].items():
        for _ in range(count // FOLDS):
            case = made(kind, fold, rng)
            if case.length >= 60:
                units = units_of(case.text)
                named = Evidence(units, projection).inputs(0, min(len(units), MOST_UNITS))
                inputs = columns_named(named, named).astype("f2")
                answers = _answers(units, case.breaks)[:MOST_UNITS]
                starts = units.starts[:MOST_UNITS]
                found.append(Example(kind.__name__, fold, case, starts, [*named], inputs, answers))
    return found


def examples(form):
    with ProcessPoolExecutor() as pool:
        return [each for fold in pool.map(partial(_of_fold, form), range(FOLDS)) for each in fold]
