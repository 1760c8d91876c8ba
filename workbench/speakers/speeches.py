"""The words that somebody speaks, whether quotation marks or dashes set them off."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from workbench.speakers.vocabulary import ARTICLES, OWNERS, SAYING, SUBJECTS
from workbench.text.model import Span
from workbench.text.quotations import Quotation, quotations
from workbench.text.tags import word_tag
from workbench.text.tokens import Tokens
from workbench.text.words import word_set

STOPS = word_set(". ! ?")
PAUSES = STOPS | word_set(", ; : — ...")
_LONGEST_TITLE, _LONGEST_SUBJECT, _QUOTED_TO_A_DASH = 8, 5, 4


class Words:
    """A text's tokens as lists. ``lower`` spells out "answer'd"; both end in some blanks."""

    def __init__(self, tokens: Tokens) -> None:
        self.tokens, ids = tokens, tokens.ids.tolist()
        lowered = [w[:-2] + "ed" if w[:-2] + "ed" in SAYING else w for w in tokens.lowered]
        self.forms = [tokens.types[at] for at in ids] + [" "] * 8
        self.lower = [lowered[at] for at in ids] + [" "] * 8
        firsts = np.searchsorted(tokens.starts, [start for start, _ in tokens.text.paragraphs])
        self.paragraph_starts = np.append(firsts, len(tokens))

    def paragraph_of(self, token: int) -> Span:
        """The paragraph or stanza that holds a token."""
        at = int(np.searchsorted(self.paragraph_starts, token, side="right"))
        return int(self.paragraph_starts[at - 1]), int(self.paragraph_starts[at])

    def ends_sentence(self, at: int) -> bool:
        """Whether a token is a stop, and not the point of "Mr." or of an initial."""
        before = self.forms[at - 1]
        is_short = before in ("Mr", "Mrs", "Dr", "St", "Mme", "Mlle") or (
            len(before) == 1 and before.isupper() and before != "I"
        )
        return self.lower[at] in STOPS and not (self.lower[at] == "." and is_short)


def _is_spoken(words: Words, start: int, end: int) -> bool:
    """A title or a scare quote runs on from its sentence, with no pause and no verb of saying."""
    lower, (first, last) = words.lower, words.paragraph_of(start)
    inside = [form for form in words.forms[start + 1 : end - 1] if form[0].isalnum()]
    if not inside:
        return False
    is_closed = lower[end - 2] in PAUSES or lower[end - 3] in STOPS
    is_tagged = not SAYING.isdisjoint(lower[max(first, start - 3) : start])
    if start == first or not lower[start - 1][0].isalnum():
        is_tagged |= not SAYING.isdisjoint(lower[end : min(end + 4, last)])
        is_closed |= start == first and lower[end] in PAUSES
        return is_closed or is_tagged or len(inside) > _LONGEST_TITLE or end >= last
    opens_line = bool(words.tokens.starts_line[start])
    is_sentence = inside[0][0].isupper() and is_closed
    is_long = len(inside) > _LONGEST_TITLE
    is_cried = lower[end - 2] in ("!", "?") and lower[start - 1] not in ARTICLES
    return (is_sentence and (is_long or is_cried or opens_line)) or (
        is_tagged and (is_closed or is_long)
    )


def _quoted(words: Words, found: list[Quotation]) -> Iterator[Span]:
    """In prose, a quotation that is never closed ends with its paragraph."""
    tokens = words.tokens
    for quotation, following in pairwise([*found, Quotation(len(tokens), len(tokens), False)]):
        start, end, paired = quotation
        is_opening = words.lower[start] in ("'", '"') and start < len(tokens)
        if not paired and is_opening and tokens.text.form == "prose":
            end = min(words.paragraph_of(start)[1], following.start)
        if end > start and _is_spoken(words, start, end):
            yield start, end


def _opens_tag(words: Words, at: int) -> bool:
    """Whether "said Mary" or "the man said" begins here, within words that a dash opened."""
    lower, forms = words.lower, words.forms
    if lower[at - 1] not in (",", "?", "!", "...", "—"):
        return False
    if forms[at] in SAYING:
        return forms[at + 1][0].isupper() or lower[at + 1] in SUBJECTS | ARTICLES | OWNERS
    verb = next((v for v in range(at + 1, at + _LONGEST_SUBJECT) if forms[v] in SAYING), None)
    if verb is None or not lower[verb].endswith(("d", "t", "says")):
        return False
    subject = [form for form in forms[at:verb] if form != "."]
    if subject in (["he"], ["she"], ["I"]) or subject[:1] == ["the"]:
        is_over = lower[verb + 1] in PAUSES or lower[verb + 1] in ("to", "in", "with", " ")
        return is_over or word_tag(lower[verb + 1]) == "RB"
    return lower[at - 1] == "," and all(form[0].isupper() for form in subject)


def _ends_tag(words: Words, at: int) -> bool:
    following = words.lower[at + 1]
    is_aside = following.endswith(("ing", "ly", "ed")) or following in ("as", "with", "who")
    return words.ends_sentence(at) or (words.lower[at] == "," and not is_aside)


def _dashed(words: Words, start: int, end: int) -> Iterator[Span]:
    """The speech after a dash, and what resumes after each tag."""
    while start < end:
        tag = next((at for at in range(start + 2, end) if _opens_tag(words, at)), end)
        yield start, tag
        start = next((at + 1 for at in range(tag + 2, end - 1) if _ends_tag(words, at)), end)


def _opens_speech(words: Words, dash: int) -> bool:
    """Whether a dash opens a line or, set close to a word, a sentence of prose."""
    tokens = words.tokens
    if tokens.starts_line[dash] or dash + 1 == len(tokens):
        return bool(tokens.starts_line[dash])
    is_close = (
        tokens.ends[dash - 1] < tokens.starts[dash] and tokens.ends[dash] == tokens.starts[dash + 1]
    )
    return (
        bool(is_close)
        and tokens.text.form == "prose"
        and words.lower[dash - 1] in {*STOPS, ":", "..."}
    )


def _after_dashes(words: Words) -> list[Span]:
    """Speeches that open with a dash, if tags or questions show that they are no list."""
    tokens = words.tokens
    heads = [at for at, form in enumerate(words.lower) if form == "—" and _opens_speech(words, at)]
    found = [
        list(_dashed(words, start, min(following, words.paragraph_of(start)[1])))
        for start, following in pairwise([*heads, len(tokens)])
        if words.forms[start + 1][0].isupper() or words.forms[start + 1] in ("...", "'", "_")
    ]
    ends = {*heads, *words.paragraph_starts.tolist()}
    tagged = sum(pieces[0][1] not in ends for pieces in found)
    if tokens.text.form == "verse":
        is_habit = tagged >= max(2, len(found) / 4)
    else:
        is_habit = len(found) > 1 and bool(
            tagged or any("?" in words.lower[slice(*p[0])] for p in found)
        )
    return [piece for pieces in found for piece in pieces] if is_habit else []


def speeches_in(words: Words) -> list[Span]:
    """The tokens of each speech, or of each piece of one that a tag interrupts.

    >>> from workbench.text.model import Text
    >>> speeches_in(Words(Tokens(Text('"Go," he said, at the "Ritz".', "prose"))))
    [(0, 4)]
    """
    found: list[Span] = []
    dashed, quoted = _after_dashes(words), list(_quoted(words, quotations(words.tokens)))
    for span in sorted(quoted + dashed * (_QUOTED_TO_A_DASH * len(dashed) >= len(quoted))):
        if not found or span[0] >= found[-1][1]:
            found.append(span)
    return found
