"""The passages of free indirect discourse in one work."""

from collections.abc import Sequence

import numpy as np

from workbench.arrays import logistic
from workbench.speakers.cast import SOMEONE
from workbench.speakers.mention_index import MentionIndex
from workbench.speakers.scenes import Scenes
from workbench.text.language import looks_foreign
from workbench.text.segments import SUREST_NAME, Segment
from workbench.voices.free_indirect.clauses import Clauses, covered
from workbench.voices.free_indirect.cues import cues_of
from workbench.voices.free_indirect.evidence import ClueFinder
from workbench.voices.free_indirect.model import (
    THRESHOLD,
    Model,
    clause_chances,
    free_indirect_model,
    passage_cues,
    passages_of,
    stretches_of,
    weighed,
)
from workbench.voices.free_indirect.narrated import Narrated
from workbench.voices.free_indirect.owners import Candidates
from workbench.voices.free_indirect.signs import signs_in
from workbench.voices.free_indirect.wording import terms_in

# Below this chance nobody is named.
_FAINTEST_OWNER = 0.3


def free_indirect_in(
    index: MentionIndex, speeches: Sequence[Segment], model: Model | None = None
) -> list[Segment]:
    """The passages in order, each with its chance, its character and the evidence for both."""
    tokens = index.words.tokens
    if not len(tokens) or looks_foreign(tokens.text.string):
        return []
    model, clauses = model or free_indirect_model(), Clauses(index, speeches)
    signs, terms = signs_in(clauses), terms_in(clauses)
    by_clause = clause_chances(model, clauses, terms, cues_of(clauses, signs))
    if not len(runs := passages_of(clauses, by_clause)):
        return []
    chances = logistic(weighed(model["passages"], passage_cues(clauses, by_clause, runs)))
    stretches = clauses.tokens_of(stretches_of(clauses, runs))
    narrated = Narrated(index, speeches, clauses, signs, by_clause[clauses.at] > THRESHOLD)
    candidates = Candidates(index, clauses, narrated, stretches)
    likeliest, confidences = candidates.likeliest(weighed(model["owners"], candidates.cues()))
    own_words = np.zeros(len(tokens))
    own_words[covered(stretches, len(tokens))] = candidates.own_words(likeliest)[1]
    finder = ClueFinder(clauses, signs, model["terms"]["own"][terms].sum(axis=1), own_words)

    spans, passages = clauses.tokens_of(runs), []
    holders = stretches[:, 1].searchsorted(spans[:, 1])
    for span, chance, at in zip(spans.tolist(), chances.round(3).tolist(), holders, strict=True):
        person, clues = candidates.person[likeliest[at]], finder.of_voice(span)
        name, confidence = None, None
        if person == index.tellers_at(stretches[at])[0]:
            # A teller's own musing takes on nobody's voice.
            continue
        if person != SOMEONE and confidences[at] >= _FAINTEST_OWNER:
            name = index.people[person].character.name
            confidence = round(min(float(confidences[at]), SUREST_NAME), 3)
            clues += finder.of_owner(span, candidates.where_last(likeliest[at]))
        start, end = tokens.characters(span)
        passages.append(
            Segment(start, end, name, "free indirect", confidence, tuple(clues), chance=chance)
        )
    return Scenes(tokens.text, passages, index.people).speeches
