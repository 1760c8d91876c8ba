"""Find the words that somebody speaks, whether quotation marks, dashes or nothing set them off."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import pairwise

from workbench.text.dashes import after_dashes, opening_dashes
from workbench.text.letters import letters_in
from workbench.text.model import Span, Text
from workbench.text.quotations import Quotation, quotations
from workbench.text.saying import ARTICLES
from workbench.text.segments import Segment
from workbench.text.tales import tales_among
from workbench.text.token_lists import PAUSES, STOPS, TokenLists, token_lists
from workbench.text.tokens import Tokens, tokenize, work_tokens
from workbench.text.unmarked import unmarked_speeches

_LONGEST_TITLE = 8
# In a text with more quoted speeches than this for each dash, the dashes are taken for punctuation.
_QUOTED_TO_A_DASH, _DIALOGUE = 4, 4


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


def _in_quotation_marks(words: TokenLists, inside: Span | None = None) -> Iterator[Span]:
    """The quotations that are speech. In prose, one left open ends with its paragraph."""
    tokens = words.tokens
    limit = inside[1] if inside else len(tokens)
    found = [*quotations(tokens, inside), Quotation(limit, limit, False)]
    for (start, end, paired), following in pairwise(found):
        is_opening = words.lower[start] in ("'", '"') and start < len(tokens)
        if not paired and is_opening and tokens.text.form == "prose":
            end = min(words.paragraph_of(max(start, end - 1))[1], following.start)
        if end > start and _is_spoken(words, start, end):
            yield start, end


def _within_tale(words: TokenLists, tale: Span) -> list[Span]:
    """The speeches inside a tale. Each takes in a mark of the tale's own that touches it."""
    mark = words.lower[tale[0]]
    return [
        (start - (words.lower[start - 1] == mark), end + (end + 1 == tale[1]))
        for start, end in _in_quotation_marks(words, tale)
    ]


def _lies_in(spans: Sequence[Span], token: int) -> bool:
    holder = bisect_right(spans, token, key=lambda span: span[0]) - 1
    return holder >= 0 and token < spans[holder][1]


def _quoted_letters(words: TokenLists, speeches: Sequence[Span]) -> Iterator[Span]:
    """The signed letters within the narration, but for any that it interrupts."""
    starts, lower = words.paragraph_starts.tolist(), words.lower
    for first, last, signature, is_quoted in letters_in(words.tokens.text):
        marks = {lower[at] for at in starts[first : last - 1]}
        is_interrupted = lower[starts[first]] in ("'", '"') and len(marks) > 1
        is_inside = _lies_in(speeches, starts[first]) and _lies_in(speeches, starts[first] - 1)
        if signature and is_quoted and not is_interrupted and not is_inside:
            yield starts[first], starts[last + 1]


@lru_cache(maxsize=2)
def _quoted(tokens: Tokens) -> tuple[list[Span], list[list[Span]]]:
    """The speeches in quotation marks and the letters, and the pieces of each tale.

    A letter that has dialogue of its own is a tale, and any other is a speech.
    """
    words = token_lists(tokens)
    spans = list(_in_quotation_marks(words))
    if tokens.text.form == "verse":
        return spans, []
    letters, long_letters = list[Span](), list[list[Span]]()
    for start, end in _quoted_letters(words, spans):
        first, last = (bisect_left(spans, at, key=lambda span: span[0]) for at in (start, end))
        if last - first < _DIALOGUE or words.lower[start] in ("'", '"'):
            letters.append((start, end))
        else:
            long_letters.append([(start, end)])
    spans = [span for span in spans if not _lies_in(letters, span[0])]
    tales = list(tales_among(words, spans, partial(_within_tale, words)))
    pieces, found = [piece for tale in tales for piece in tale], list[Span]()
    for span in spans:
        found += _within_tale(words, span) if _lies_in(pieces, span[0]) else [span]
    return [*letters, *found], sorted([*tales, *long_letters])


def tales_in(tokens: Tokens) -> list[list[Span]]:
    """The tokens of each piece of each tale that the narration quotes. A tale is no speech."""
    return _quoted(tokens)[1]


def _outermost(spans: Sequence[Span]) -> list[Span]:
    kept: list[Span] = []
    for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
        if not kept or start >= kept[-1][1]:
            kept.append((start, end))
    return kept


def quoted_speeches(tokens: Tokens) -> list[Span]:
    """The tokens of each speech in quotation marks and of each signed letter, in order."""
    return _outermost(_quoted(tokens)[0])


@lru_cache(maxsize=2)
def speeches_in(tokens: Tokens) -> tuple[Segment, ...]:
    """The speeches of one work, with no speaker yet. One that a tag interrupts is two."""
    words = token_lists(tokens)
    spans, dashes = quoted_speeches(tokens), opening_dashes(words)
    if _QUOTED_TO_A_DASH * len(dashes) >= len(spans):
        spans = _outermost([*spans, *after_dashes(words, dashes)])
    found = {each.span: each for each in unmarked_speeches(words, spans)}
    found |= {span: Segment(*span, kind="speech") for span in map(tokens.characters, spans)}
    return tuple(found[span] for span in _outermost(list(found)))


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
