"""Find the words that somebody speaks, whether quotation marks or dashes set them off."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from workbench.text.model import Span, Text
from workbench.text.quotations import Quotation, quotations
from workbench.text.saying import ARTICLES, POSSESSIVES, SAYING, SUBJECT_PRONOUNS
from workbench.text.segments import Segment
from workbench.text.tags import word_tag
from workbench.text.token_lists import PAUSES, STOPS, TokenLists, token_lists
from workbench.text.tokens import Tokens, tokenize, work_tokens

_LONGEST_TITLE, _LONGEST_SUBJECT = 8, 5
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


def _opens_tag(words: TokenLists, at: int) -> bool:
    """Whether "said Mary" or "the man said" begins here, within words that a dash opened."""
    lower, forms = words.lower, words.forms
    if lower[at - 1] not in (",", "?", "!", "...", "—"):
        return False
    if forms[at] in SAYING:
        is_name = forms[at + 1][0].isupper()
        return is_name or lower[at + 1] in SUBJECT_PRONOUNS | ARTICLES | POSSESSIVES
    verb = next((v for v in range(at + 1, at + _LONGEST_SUBJECT) if forms[v] in SAYING), None)
    if verb is None or not lower[verb].endswith(("d", "t", "says")):
        return False
    subject = [form for form in forms[at:verb] if form != "."]
    if subject in (["he"], ["she"], ["I"]) or subject[:1] == ["the"]:
        is_over = lower[verb + 1] in PAUSES or lower[verb + 1] in ("to", "in", "with", " ")
        return is_over or word_tag(lower[verb + 1]) == "RB"
    return lower[at - 1] == "," and all(form[0].isupper() for form in subject)


def _ends_tag(words: TokenLists, at: int) -> bool:
    following = words.lower[at + 1]
    is_aside = following.endswith(("ing", "ly", "ed")) or following in ("as", "with", "who")
    return words.ends_sentence(at) or (words.lower[at] == "," and not is_aside)


def _pieces_between_tags(words: TokenLists, start: int, end: int) -> Iterator[Span]:
    """The speech after a dash, and what resumes after each tag."""
    while start < end:
        tag = next((at for at in range(start + 2, end) if _opens_tag(words, at)), end)
        yield start, tag
        start = next((at + 1 for at in range(tag + 2, end - 1) if _ends_tag(words, at)), end)


def _opens_speech(words: TokenLists, dash: int) -> bool:
    """Whether a dash opens a line or, set close to a word, a sentence of prose."""
    tokens = words.tokens
    if tokens.starts_line[dash] or dash + 1 == len(tokens):
        return bool(tokens.starts_line[dash])
    follows_space = tokens.ends[dash - 1] < tokens.starts[dash]
    touches_word = tokens.ends[dash] == tokens.starts[dash + 1]
    follows_stop = words.lower[dash - 1] in {*STOPS, ":", "..."}
    return bool(follows_space and touches_word and follows_stop and tokens.text.form == "prose")


def _after_dashes(words: TokenLists) -> list[Span]:
    """Speeches that open with a dash, if tags or questions show that they are no list."""
    tokens = words.tokens
    dashes = [at for at, form in enumerate(words.lower) if form == "—" and _opens_speech(words, at)]
    turns = [
        list(_pieces_between_tags(words, dash, min(following, words.paragraph_of(dash)[1])))
        for dash, following in pairwise([*dashes, len(tokens)])
        if words.forms[dash + 1][0].isupper() or words.forms[dash + 1] in ("...", "'", "_")
    ]
    openings = [pieces[0] for pieces in turns]
    ends_without_tag = {*dashes, *words.paragraph_starts.tolist()}
    tagged = sum(end not in ends_without_tag for _, end in openings)
    if tokens.text.form == "verse":
        is_dialogue = tagged >= max(2, len(turns) / 4)
    else:
        has_question = any("?" in words.lower[start:end] for start, end in openings)
        is_dialogue = len(turns) > 1 and (tagged > 0 or has_question)
    return [piece for pieces in turns for piece in pieces] if is_dialogue else []


@lru_cache(maxsize=2)
def speeches_in(tokens: Tokens) -> tuple[Segment, ...]:
    """The speeches of one work, with no speaker yet. One that a tag interrupts is two."""
    words = token_lists(tokens)
    spans, dashed = list(_in_quotation_marks(words)), _after_dashes(words)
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
