"""Cries: short lines that break in on a poem again and again, word for word."""

from collections import defaultdict

import numpy as np

from workbench.arrays import Floats, Integers
from workbench.features.poetry import Prosody
from workbench.text.tags import word_tag
from workbench.text.tokens import Tokens
from workbench.voices.linking.wording import wordings

FEWEST_CRIES, MOST_WORDS_IN_A_CRY = 3, 8
# One word on a line of its own is oftener the end of a sentence, set apart for weight.
_FEWEST_WORDS = 2
# In lines. A formula of an epic comes back too, but seldom so soon.
_SOON = 40
_STRENGTH = 0.9
_JOINING_TAGS = ("CC", "IN", "TO", "WDT", "WP$")


def _can_stand_alone(tokens: Tokens, start: int, end: int) -> bool:
    """Whether a line neither hangs on the line before, nor leads on, nor tells of the past."""
    forms = [tokens.lowered[each] for each in tokens.ids[start:end].tolist()]
    tags = [word_tag(form) for form in forms if form[0].isalnum()]
    return tags[0] not in _JOINING_TAGS and "VBD" not in tags and forms[-1] not in ",;:—"


def _runs(lines: list[int]) -> list[tuple[int, int]]:
    """The first and the last line of each run.

    >>> _runs([2, 7, 8])
    [(2, 2), (7, 8)]
    """
    own = set(lines)
    firsts = [line for line in lines if line - 1 not in own]
    return list(zip(firsts, (line for line in lines if line + 1 not in own), strict=True))


def cries_in(tokens: Tokens) -> Integers:
    """The first token and the end of each cry of one work, in order. Prose has none.

    A refrain is no cry: it rhymes, or keeps its place in the stanza, or is part of a sentence.

    >>> from workbench.text.model import Text
    >>> talk = "I told him so.", "He said he might.", "He never did.", "Well, there it is."
    >>> cries_in(Tokens(Text("\\nAll ashore\\n".join(talk), "verse"))).tolist()
    [[5, 7], [12, 14], [18, 20]]
    """
    firsts, alike = np.flatnonzero(tokens.starts_line), defaultdict(list)
    for line, words in enumerate(wordings(tokens, firsts) if tokens.text.form == "verse" else ()):
        if _FEWEST_WORDS <= len(words) <= MOST_WORDS_IN_A_CRY:
            alike[words].append(line)
    returning = [lines for lines in alike.values() if len(lines) >= FEWEST_CRIES]
    if not returning:
        return np.zeros((0, 2), dtype=np.int64)

    edges, prosody = (
        [*firsts.tolist(), len(tokens)],
        Prosody(tokens, tokens.starts_line.cumsum() - 1),
    )
    stanzas = np.searchsorted(tokens.starts[firsts], [start for start, _ in tokens.text.paragraphs])
    opens = {*stanzas.tolist(), len(firsts)}
    places = (
        np.arange(len(firsts)) - stanzas[np.searchsorted(stanzas, range(len(firsts)), "right") - 1]
    )
    cries = []
    for lines in returning:
        own, runs = set(lines), _runs(lines)
        taken = [places[first] for first, _ in runs]
        breaking = [
            first
            for at, (first, last) in enumerate(runs)
            if opens.isdisjoint([first, last + 1])
            and taken[max(at - 2, 0) : at + 3].count(taken[at]) == 1
            and _can_stand_alone(tokens, edges[last], edges[last + 1])
            and not any(
                (prosody.rhymes_back[first, lag - 1] and first - lag not in own)
                or (prosody.rhymes_ahead[last, lag - 1] and last + lag not in own)
                for lag in (1, 2)
            )
        ]
        reaches = np.subtract(breaking[FEWEST_CRIES - 1 :], breaking[: 1 - FEWEST_CRIES])
        if 2 * len(breaking) > len(runs) and (reaches <= _SOON).any():
            cries += [(edges[first], edges[last + 1]) for first, last in runs]
    return np.array(sorted(cries), dtype=np.int64).reshape(-1, 2)


def with_cries(tokens: Tokens, starts: Integers, chances: Floats) -> Floats:
    """The chances of a switch at some tokens, with one at each end of a cry and none inside."""
    chances = np.append(chances, 0)
    for first, end in np.searchsorted(starts, cries_in(tokens)).tolist():
        chances[first + 1 : end] = 0
        chances[[first, end]] = np.maximum(chances[[first, end]], _STRENGTH)
    chances[0] = 0
    return chances[:-1]
