"""The passages of free indirect discourse in one work."""

from collections.abc import Sequence

import numpy as np

from workbench.arrays import logistic
from workbench.speakers.cast import SOMEONE
from workbench.speakers.mention_index import MentionIndex
from workbench.speakers.scenes import Scenes
from workbench.text.segments import SUREST_NAME, Segment
from workbench.voices.free_indirect.clauses import Clauses
from workbench.voices.free_indirect.cues import cues_of
from workbench.voices.free_indirect.evidence import ClueFinder
from workbench.voices.free_indirect.model import (
    Model,
    clause_chances,
    free_indirect_model,
    passage_cues,
    runs_of,
    weighed,
)
from workbench.voices.free_indirect.owners import Candidates
from workbench.voices.free_indirect.signs import signs_in
from workbench.voices.free_indirect.wording import terms_in

# Below this chance nobody is named.
_FAINTEST_OWNER = 0.3


def free_indirect_in(
    index: MentionIndex, speeches: Sequence[Segment], model: Model | None = None
) -> list[Segment]:
    """The passages in order, each with its chance, its character and the evidence for both."""
    if not len(tokens := index.words.tokens):
        return []
    model, clauses = model or free_indirect_model(), Clauses(index, speeches)
    signs, terms = signs_in(clauses), terms_in(clauses)
    by_clause = clause_chances(model, clauses, terms, cues_of(clauses, signs))
    if not len(runs := runs_of(clauses, by_clause)):
        return []
    chances = logistic(weighed(model["passages"], passage_cues(clauses, by_clause, runs)))
    spans = clauses.tokens_of(runs)
    candidates = Candidates(index, speeches, clauses, signs, spans)
    likeliest, confidences = candidates.likeliest(weighed(model["owners"], candidates.cues()))
    own_words = np.split(candidates.own_words(likeliest)[1], np.diff(spans).cumsum()[:-1])
    finder = ClueFinder(clauses, signs, model["terms"]["own"][terms].sum(axis=1))

    passages = []
    for at, (start, end) in enumerate(spans.tolist()):
        person, confidence = candidates.person[likeliest[at]], None
        name, clues = None, finder.of_voice((start, end))
        if person != SOMEONE and confidences[at] >= _FAINTEST_OWNER:
            name = index.people[person].character.name
            confidence = round(min(float(confidences[at]), SUREST_NAME), 3)
            places = candidates.where_last(likeliest[at])
            clues += finder.of_owner((start, end), own_words[at], places)
        span, chance = tokens.characters((start, end)), round(float(chances[at]), 3)
        passages.append(
            Segment(*span, name, "free indirect", confidence, tuple(clues), chance=chance)
        )
    return Scenes(tokens.text, passages, index.people).speeches
