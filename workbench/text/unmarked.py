"""Speech that nothing marks. The model hears it, and tags must bear it out.

By its words alone, an oration or a lyric sounds like one long speech. What shows a speech to be
quoted is a "said she" beside it, or beside others near it.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from workbench.text.citations import shortened
from workbench.text.model import Span
from workbench.text.segments import Clue, Segment
from workbench.text.speech_model.cues import Clauses
from workbench.text.speech_model.fitted import heard_speeches
from workbench.text.tags import word_tag
from workbench.text.token_lists import TokenLists
from workbench.text.words import word_set

# Not "thought", which a novel with marks leaves unmarked, nor an arguer's "some may say".
_TAG_VERBS = word_set(
    """said says saying saith sayd quoth quod spoke spake spak cried cries crying asked asks
    answered answers replied replies rejoined retorted inquired enquired exclaimed whispered
    murmured muttered shouted added"""
)
_AFTER_DID = word_set("say cry reply answer")
_TAG_AFTER, _TAG_BEFORE, _SURE, _TAGS_TO_A_MARKED_SPEECH = 6, 14, 0.8, 2
# "As I said", "it is said" and "I have said" bring in nobody's speech.
_BEFORE_NO_TAG = word_set("is be been have has")
# Nor do "she said that", "he asked me why" and "they say it is".
_REPORTING = word_set("that whether if what why how who where when nothing so it")
_HEARERS, _SUBJECTS = word_set("to me him her us them"), word_set("i you he she we they there")
_GOING_ON = word_set("and but then")
# A work needs a tag in so many tokens. Once it has many, they may be rarer.
_TOKENS_TO_A_TAG, _TOKENS_TO_ONE_OF_MANY, _MANY_TAGS = 300, 1_000, {"prose": 20, "verse": 10}
# In tokens, how near a tag a speech must lie: so much for each further tag in the work, to a limit.
_REACH_OF_A_TAG, _LONGEST_REACH = {"prose": 150, "verse": 40}, 1_500


def _too_few(words: TokenLists, marked: Sequence[Span]) -> float:
    """The most tags without marks that a work may have, and be taken to have no such speech."""
    length, many = len(words.tokens), _MANY_TAGS[words.tokens.text.form]
    rare = min(length / _TOKENS_TO_A_TAG, max(many, length / _TOKENS_TO_ONE_OF_MANY))
    return max(_TAGS_TO_A_MARKED_SPEECH * len(marked), rare)


def _is_tag_verb(words: TokenLists, at: int) -> bool:
    word, before = words.lower[at], [words.lower[at - 2], words.lower[at - 1]]
    if before[0] == "as" or before[1] in _BEFORE_NO_TAG:
        return False
    return word in _TAG_VERBS or (word in _AFTER_DID and "did" in before)


def _may_do_without_marks(words: TokenLists, marked: Sequence[Span]) -> bool:
    """Whether the paragraphs with no marked speech have enough verbs of saying to look closer."""
    tokens = words.tokens
    verbs = _TAG_VERBS | _AFTER_DID
    is_bare = np.array([form.replace("'d", "ed") in verbs for form in tokens.lowered])[tokens.ids]
    for start, end in marked:
        is_bare[words.paragraph_of(start)[0] : words.paragraph_of(end - 1)[1]] = False
    return bool(is_bare.sum() > _too_few(words, marked))


def _reports(words: TokenLists, verb: int, limit: int) -> bool:
    """Whether the narration, which ends at ``limit``, goes on to tell what was said."""
    lower, at = words.lower, verb + 1
    while lower[at] in _HEARERS:
        at += 1
    if lower[at] == "," and "," in lower[at + 1 : at + 5]:
        # As in "he replied, in effect, that".
        at = lower.index(",", at + 1) + 1
        return at < limit and lower[at] in ("that", "whether")
    is_clause = lower[at] in _SUBJECTS and word_tag(lower[at + 1]).startswith(("VB", "MD"))
    return at + 1 < limit and (lower[at] in _REPORTING or is_clause)


def _is_apart(words: TokenLists, end: int, later: int) -> bool:
    """Whether what follows a speech is a sentence of its own, or leads to the ``later`` speech."""
    last, is_capital = words.lower[end - 1], words.forms[end][0].isupper()
    if last == "." and is_capital:
        # A careless writer may still have "Go. Tom said."
        return "." not in words.lower[end + 2 : end + 4]
    leads_on = later < len(words.tokens) and not any(map(words.ends_sentence, range(end, later)))
    return leads_on and last != "," and words.lower[end] in _GOING_ON


def _tag_verbs(words: TokenLists, speeches: Sequence[Span]) -> Iterator[int | None]:
    """For each speech, a verb of saying in the narration that runs out of it or into it."""
    padded = [(0, 0), *speeches, (len(words.tokens),) * 2]
    for (_, earlier), (start, end), (later, _) in zip(padded, speeches, padded[2:], strict=False):
        after = range(end, min(later, end + _TAG_AFTER, words.paragraph_of(end - 1)[1]))
        before = range(start - 1, max(earlier, start - _TAG_BEFORE) - 1, -1)
        near: list[int] = []
        for side in (before,) if _is_apart(words, end, later) else (after, before):
            near += side[: next((n for n, at in enumerate(side) if words.ends_sentence(at)), None)]
        verbs = (at for at in near if _is_tag_verb(words, at))
        yield next(
            (v for v in verbs if not _reports(words, v, start if v < start else later)), None
        )


def _clue(words: TokenLists, verb: int | None) -> Clue:
    if verb is None:
        return Clue("no marks: it reads as speech, near others that have a tag", None)
    tokens, start, end = words.tokens, verb, verb + 1
    while start > max(0, verb - 3) and tokens.is_word[start - 1] and not tokens.starts_line[start]:
        start -= 1
    while end < min(len(tokens), verb + 4) and tokens.is_word[end] and not tokens.starts_line[end]:
        end += 1
    span = tokens.characters((start, end))
    return Clue(f"no marks: set off by “{shortened(tokens.text.string[slice(*span)], 50)}”", span)


def unmarked_speeches(words: TokenLists, marked: Sequence[Span]) -> list[Segment]:
    """The speeches of a work that has far more tags without marks than it has ``marked`` speeches.

    >>> from workbench.text.model import Text
    >>> from workbench.text.tokens import Tokens
    >>> words = TokenLists(Tokens(Text("Where are you? said Tom. It was dark.", "prose")))
    >>> [(speech.span, speech.clues[0].phrase) for speech in unmarked_speeches(words, [])]
    [((0, 14), 'no marks: set off by “said Tom”')]
    """
    tokens = words.tokens
    if not _may_do_without_marks(words, marked):
        return []
    heard = heard_speeches(Clauses(words))
    spans = [speech.span for speech in heard]
    verbs = list(_tag_verbs(words, spans))
    sure = [
        (speech.span, verb)
        for speech, verb in zip(heard, verbs, strict=True)
        if verb is not None and speech.chance > _SURE
    ]
    tags, tagged = {verb for _, verb in sure}, np.array([span for span, _ in sure])
    reach = min(_LONGEST_REACH, _REACH_OF_A_TAG[tokens.text.form] * (len(tags) - 1))
    if tokens.text.form == "verse":
        # A poem in which the speaker only quotes himself is still in one voice.
        tags = {at for at in tags if "i" not in (words.lower[at - 1], words.lower[at + 1])}
    if len(tags) <= _too_few(words, marked):
        return []
    starts, ends = np.transpose(spans)
    near = tagged[:, 0].searchsorted(ends + reach)
    near -= tagged[:, 1].searchsorted(starts - reach, "right")
    return [
        Segment(*tokens.characters(span), kind="speech", clues=(_clue(words, verb),), marked=False)
        for span, verb, count in zip(spans, verbs, near, strict=True)
        if count
    ]
