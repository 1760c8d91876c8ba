"""Speeches that run on into tales, paragraph after paragraph within quotation marks."""

from collections.abc import Callable, Iterator, Sequence

from workbench.text.model import Span
from workbench.text.tags import word_tag
from workbench.text.token_lists import TokenLists

# In tokens: the shortest piece of a tale, the longest tag in one, and the longest interruption.
_LEAST_PIECE, _LONGEST_TAG, _LONGEST_PAUSE = 100, 40, 600
_LONG, _SHARE_OF_SHORT_WORK, _LEAST_REOPENINGS, _SHARE_OF_PAST = 3_500, 0.2, 2, 0.03
_LONG_WITH_DIALOGUE, _TOKENS_TO_A_SPEECH = 1_200, 180


def _holds(words: TokenLists, speeches: Sequence[Span]) -> Iterator[list[Span]]:
    """Each time that somebody holds the floor: quotations that only a tag or a heading parts."""
    hold: list[Span] = []
    for start, end in speeches:
        if hold:
            last_end, opens_line = hold[-1][1], words.tokens.starts_line
            is_tag = start - last_end <= _LONGEST_TAG and not opens_line[last_end : start + 1].any()
            is_both_long = min(end - start, last_end - hold[-1][0]) >= _LONGEST_PAUSE
            if not is_tag and not (start == last_end and is_both_long):
                yield hold
                hold = []
        hold.append((start, end))
    if hold:
        yield hold


def _length(pieces: Sequence[Span]) -> int:
    return sum(end - start for start, end in pieces)


def _reopenings(words: TokenLists, hold: Sequence[Span]) -> int:
    return int(words.tokens.starts_line[hold[0][0] + 1 : hold[-1][1]].sum())


def _is_tale(words: TokenLists, run: Sequence[Sequence[Span]], speeches_inside: int) -> bool:
    pieces = [piece for hold in run for piece in hold]
    least = max(_LEAST_PIECE, min(_LONG, _SHARE_OF_SHORT_WORK * len(words.tokens)))
    is_long = any(_length(h) >= least and _reopenings(words, h) >= _LEAST_REOPENINGS for h in run)
    has_dialogue = _LONG_WITH_DIALOGUE <= _length(pieces) <= _TOKENS_TO_A_SPEECH * speeches_inside
    told = (word for piece in pieces for word in words.lower[slice(*piece)])
    return (is_long or has_dialogue) and (
        sum(word_tag(word) in ("VBD", "VBN") for word in told) >= _SHARE_OF_PAST * _length(pieces)
    )


def tales_among(
    words: TokenLists, speeches: Sequence[Span], speeches_inside: Callable[[Span], Sequence[Span]]
) -> Iterator[list[Span]]:
    """The pieces of each tale, by their tokens.

    A tale is in the past tense. Its teller holds the floor for a chapter's length or a good part of
    a short work, or else for some pages with a dialogue of their own. Their long speeches just
    before and after are pieces of it.
    """
    runs: list[list[list[Span]]] = []
    for hold in _holds(words, speeches):
        runs_on = _reopenings(words, hold) > 0
        goes_on = bool(runs) and hold[0][0] - runs[-1][-1][-1][1] <= _LONGEST_PAUSE
        if goes_on and _length(hold) >= (_LEAST_PIECE if runs_on else _LONGEST_PAUSE / 2):
            runs[-1].append(hold)
        elif runs_on and _length(hold) >= _LEAST_PIECE:
            runs.append([hold])
    for run in runs:
        if not _is_tale(words, run, sum(len(speeches_inside(p)) for hold in run for p in hold)):
            continue
        pieces: list[Span] = []
        for start, end in (piece for hold in run for piece in hold):
            pieces.append((pieces.pop()[0] if pieces and pieces[-1][1] == start else start, end))
        yield pieces
