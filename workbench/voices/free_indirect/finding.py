"""The passages of free indirect discourse in one work."""

from collections.abc import Sequence

import numpy as np

from workbench.speakers.cast import TELLER
from workbench.speakers.mention_index import MentionIndex
from workbench.text.segments import Clue, Segment
from workbench.text.tagger import tag_tokens
from workbench.voices.free_indirect.clauses import Clauses


def free_indirect_in(index: MentionIndex, speeches: Sequence[Segment]) -> list[Segment]:
    """The sentences of narration that exclaim or ask, each given to the last one named."""
    tokens, found = index.words.tokens, []
    clauses = Clauses(tokens, speeches, tag_tokens(tokens))
    named = sorted(at for at, who in index.named.items() if who > TELLER)
    named = [at for at in named if not clauses.is_spoken[at]]
    for mark in np.flatnonzero(clauses.where({"!", "?"}) & ~clauses.is_spoken).tolist():
        own = np.flatnonzero(clauses.sentence == clauses.sentence[clauses.at[mark]])
        span = tokens.characters((clauses.starts[own[0]], clauses.ends[own[-1]]))
        last = np.searchsorted(named, clauses.starts[own[0]]) - 1
        name = index.people[index.named[named[last]]].character.name if last >= 0 else None
        clue = Clue("an exclamation with no hearer", tokens.characters((mark - 1, mark + 1)))
        if not found or found[-1].span != span:
            found.append(Segment(*span, name, "free indirect", name and 0.7, (clue,), chance=0.6))
    return found
