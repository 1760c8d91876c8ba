"""Find the words that somebody speaks, whether quotation marks or dashes set them off."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from workbench.text.dashes import after_dashes
from workbench.text.model import Span, Text
from workbench.text.quotations import Quotation, quotations
from workbench.text.saying import ARTICLES
from workbench.text.segments import Segment
from workbench.text.token_lists import PAUSES, STOPS, TokenLists, token_lists
from workbench.text.tokens import Tokens, tokenize, work_tokens

_LONGEST_TITLE = 8
# In a text with more quoted speeches than this for each dash, the dashes are taken for punctuation.
_QUOTED_TO_A_DASH = 4


def _is_spoken(words: TokenLists, start: int, end: int) -> bool:
    """Whether a quotation is speech.

    A title or a scare quote is not: it runs on from its sentence, with no pause or verb of saying.
    """
    lower, (first, last) = words.lower, words.paragraph_of(start)
    inside = [form for form in words.forms[start + 1 : end - 1] if form[0].isalnum()]
    if not inside:
        return False
    is_long = len(inside) > _LONGEST_TITLE
    ends_on_pause = lower[end - 2] in PAUSES or lower[end - 3] in STOPS
    is_tagged = words.has_verb_of_saying(max(first, start - 3), start)
    if start == first or not lower[start - 1][0].isalnum():
        is_tagged |= words.has_verb_of_saying(end, min(end + 4, last))
        ends_on_pause |= start == first and lower[end] in PAUSES
        return ends_on_pause or is_tagged or is_long or end >= last
    # Straight after a word, it needs two signs.
    is_sentence = inside[0][0].isupper() and ends_on_pause
    is_cried = lower[end - 2] in ("!", "?") and lower[start - 1] not in ARTICLES
    stands_out = is_long or is_cried or bool(words.tokens.starts_line[start])
    return (is_sentence and stands_out) or (is_tagged and (ends_on_pause or is_long))


def _in_quotation_marks(words: TokenLists) -> Iterator[Span]:
    """The quotations that are speech. In prose, one left open ends with its paragraph."""
    tokens = words.tokens
    end_of_text = Quotation(len(tokens), len(tokens), False)
    for (start, end, paired), following in pairwise([*quotations(tokens), end_of_text]):
        is_opening = words.lower[start] in ("'", '"') and start < len(tokens)
        if not paired and is_opening and tokens.text.form == "prose":
            end = min(words.paragraph_of(start)[1], following.start)
        if end > start and _is_spoken(words, start, end):
            yield start, end


@lru_cache(maxsize=2)
def speeches_in(tokens: Tokens) -> tuple[Segment, ...]:
    """The speeches of one work, with no speaker yet. One that a tag interrupts is two."""
    words = token_lists(tokens)
    spans, dashed = list(_in_quotation_marks(words)), after_dashes(words)
    if _QUOTED_TO_A_DASH * len(dashed) >= len(spans):
        spans += dashed
    outermost: list[Span] = []
    for start, end in sorted(spans):
        if not outermost or start >= outermost[-1][1]:
            outermost.append((start, end))
    return tuple(Segment(*tokens.characters(span), kind="speech") for span in outermost)


@lru_cache(maxsize=2)
def find_speeches(text: Text) -> tuple[Segment, ...]:
    """The speeches of a text, in order. Each work of a volume has its own way of marking them.

    >>> [speech.span for speech in find_speeches(Text('"Go," he said, at the "Ritz".', "prose"))]
    [(0, 5)]
    """
    return tuple(
        speech.shifted(offset)
        for offset, tokens in work_tokens(tokenize(text))
        for speech in speeches_in(tokens)
    )
