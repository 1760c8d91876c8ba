"""The quotations of a poem that are no other voice: its speaker's words, imagined or borrowed."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from workbench.arrays import Flags, Integers
from workbench.text.saying import SAYING
from workbench.text.token_lists import token_lists
from workbench.text.tokens import Tokens
from workbench.text.words import word_set

_VERBS = SAYING | word_set("ask tell think wonder call whisper murmur sigh exclaim shout object")
# Before such a verb, these show that nobody has spoken: "they will say", "to ask", "do not cry".
_UNREAL = word_set(
    """to will wilt shall shalt would wouldst should shouldst may mayst might could must not never
    don't i'll you'll he'll she'll we'll they'll i'd you'd"""
)
# In tokens: the longest tag, the longest phrase, and how far off an answer may lie.
_TAG, _PHRASE, _EXCHANGE = 4, 20, 100


def _is_imagined(tag: Sequence[str]) -> bool:
    words = [word for word in tag if word != "have"]
    return any(before in _UNREAL and word in _VERBS for before, word in pairwise(words))


def _is_first_person(tag: Sequence[str]) -> bool:
    return "i" in tag and not _VERBS.isdisjoint(tag)


def _is_near(spans: Integers, others: Integers) -> Flags:
    begun = np.searchsorted(others[:, 0], spans[:, 1] + _EXCHANGE)
    return begun > np.searchsorted(others[:, 1], spans[:, 0] - _EXCHANGE)


def own_quotations(tokens: Tokens, spans: Integers) -> Flags:
    """For each speech, given by its first token and its end, whether the voice around it goes on.

    What "I said" is a turn only in an exchange with somebody else. So is a phrase within a line
    that nobody is said to say.

    >>> from workbench.text.model import Text
    >>> tokens = Tokens(Text('They will say, "Go."\\nThe clerk said, "Stay."', "verse"))
    >>> own_quotations(tokens, np.array([[4, 8], [12, 16]])).tolist()
    [True, False]
    """
    lower, last_end = token_lists(tokens).lower, 0
    is_imagined, is_mine, is_said = np.zeros((3, len(spans)), dtype=bool)
    for at, (start, end) in enumerate(spans.tolist()):
        lead, tag = lower[max(last_end, start - _TAG) : start], lower[end : end + _TAG]
        is_imagined[at] = _is_imagined(lead) or (lower[end - 2] == "," and _is_imagined(tag))
        # After a full stop, "I said" leads into the next speech.
        is_mine[at] = _is_first_person(lead) or (
            lower[end - 2] != "." and _is_first_person(tag[:2])
        )
        is_said[at] = not _VERBS.isdisjoint([*lead, *tag])
        if at and 0 < start - last_end <= _TAG and _VERBS.isdisjoint(lead):
            is_imagined[at], is_mine[at] = is_imagined[at - 1], is_mine[at] | is_mine[at - 1]
        last_end = end
    fills_lines = np.append(tokens.starts_line, True)[spans].all(axis=1)
    is_turn = (is_said | fills_lines | (spans[:, 1] - spans[:, 0] > _PHRASE)) & ~is_imagined
    is_own: Flags = is_imagined | ~_is_near(spans, spans[is_turn & ~is_mine])
    return is_own
