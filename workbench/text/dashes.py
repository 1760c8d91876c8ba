"""Speech that a dash opens and no mark closes, so that only its words tell where it ends."""

from collections.abc import Sequence

from workbench.text.model import Span
from workbench.text.saying import SAYING
from workbench.text.speech_model.cues import Clauses
from workbench.text.speech_model.fitted import heard_speeches
from workbench.text.token_lists import PAUSES, TokenLists

# Shares of the dashes: those that open a paragraph, and those that follow another in theirs.
_SET_BY_PARAGRAPH, _SET_BEFORE_EACH = 0.25, 0.08
_LONGEST_TAG = 6


def _opens_speech(words: TokenLists, dash: int) -> bool:
    """Whether a dash opens a line or, set close to a word, some words of prose after a pause."""
    tokens, first = words.tokens, words.forms[dash + 1]
    is_opening = first[0].isupper() or first in ("...", "'", "_")
    is_opening |= tokens.text.form == "prose" and first[0].isalpha()
    if tokens.starts_line[dash] or dash + 1 == len(tokens):
        return bool(tokens.starts_line[dash]) and is_opening
    follows_space = tokens.ends[dash - 1] < tokens.starts[dash]
    touches_word = tokens.ends[dash] == tokens.starts[dash + 1]
    follows_pause = words.lower[dash - 1] in PAUSES and first not in SAYING
    follows_space |= words.lower[dash - 1] == ":" and words.lower[dash - 2] in SAYING
    is_apart = follows_space and touches_word and first != '"'
    return bool(is_apart and (follows_pause or first[0].isupper()) and tokens.text.form == "prose")


def turns_are_paragraphs(words: TokenLists, dashes: Sequence[int]) -> bool:
    """Whether a new speaker has a new paragraph. Some editions give them only a new dash."""
    return bool(words.tokens.starts_line[list(dashes)].sum() > _SET_BY_PARAGRAPH * len(dashes))


def opening_dashes(words: TokenLists) -> list[int]:
    """The dashes that are set as if to open a speech."""
    return [at for at, form in enumerate(words.lower) if form == "—" and _opens_speech(words, at)]


def may_resume(words: TokenLists, dashes: Sequence[int]) -> bool:
    """Whether speech goes on after its tag with no new dash, as in Joyce."""
    paragraphs = set(map(words.paragraph_of, dashes))
    later = len(dashes) - len(paragraphs) if words.tokens.text.form == "prose" else 0
    return later <= _SET_BEFORE_EACH * len(dashes) or not turns_are_paragraphs(words, dashes)


def after_dashes(words: TokenLists, dashes: Sequence[int]) -> list[Span]:
    """The speeches that some dashes open, if tags or questions show that they are no list.

    >>> from workbench.text.model import Text
    >>> from workbench.text.tokens import Tokens
    >>> words = TokenLists(Tokens(Text("—Who? said Tom. Speak.\\n\\n—Only me.", "prose")))
    >>> after_dashes(words, opening_dashes(words))
    [(0, 3), (6, 8), (8, 12)]
    """
    if len(dashes) < 2:
        return []
    heard = heard_speeches(Clauses(words, dashes), may_resume(words, dashes))
    spans = [speech.span for speech in heard]
    openings = [(start, end) for start, end in spans if words.lower[start] == "—"]
    rooms = [(end, words.paragraph_of(end - 1)[1]) for start, end in openings]
    tags = [(end, min(foot, end + _LONGEST_TAG)) for end, foot in rooms if words.lower[end] != "—"]
    if words.tokens.text.form == "verse":
        tagged = sum(words.has_verb_of_saying(*tag) for tag in tags)
        is_dialogue = tagged >= max(2, len(dashes) / 4)
    else:
        has_question = any("?" in words.lower[start:end] for start, end in openings)
        is_dialogue = has_question or any(words.has_verb_of_saying(*tag) for tag in tags)
    return spans if is_dialogue else []
