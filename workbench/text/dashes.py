"""Speech that a dash opens and no mark closes, so that only its words tell where it ends."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from workbench.text.model import Span
from workbench.text.saying import ARTICLES, POSSESSIVES, SAYING, SAYING_PHRASES, SUBJECT_PRONOUNS
from workbench.text.tags import is_past, without_clitic, word_tag
from workbench.text.token_lists import PAUSES, TokenLists
from workbench.text.words import word_set

_DETERMINERS = (ARTICLES | POSSESSIVES) - {"this", "that"}
_OF_TALK = word_set("? ! i me my you your we us our is are am has do does will shall must can")
_AFTER_VERB = word_set("to in with at as after again and aloud")
_OPENS_ASIDE = word_set("as with who whose in after at to without rather half")
_LONGEST_SUBJECT = 5
# Shares of the dashes: those that open a paragraph, and those that follow another in theirs.
_SET_BY_PARAGRAPH, _SET_BEFORE_EACH = 0.25, 0.08


def _subject_end(words: TokenLists, at: int) -> int:
    """Where a subject such as "he", "Mr. Lee" or "the old man" ends, or ``at`` if none begins."""
    forms, is_phrase = words.forms, words.lower[at] in _DETERMINERS
    if words.lower[at] in SUBJECT_PRONOUNS:
        return at + 1
    for end in range(at + is_phrase, at + _LONGEST_SUBJECT):
        tag = word_tag(forms[end], capital_expected=False)
        is_name = forms[end][0].isupper() and tag.startswith(("NN", "JJ"))
        is_point = forms[end] == "." and not words.ends_sentence(end)
        is_noun = is_phrase and tag.startswith(("NN", "JJ")) and forms[end] not in SAYING
        if not (is_name or is_point or is_noun):
            break
    return end if end > at + is_phrase else at


def _opens_tag(words: TokenLists, at: int) -> bool:
    """Whether "said Mary" or "the man went on" begins here."""
    lower, forms = words.lower, words.forms
    if lower[at - 1] not in PAUSES or lower[at - 1] == ":" or forms[at - 1 : at + 1] == [".", "I"]:
        return False
    if forms[at] in SAYING or is_past(forms[at]):
        if forms[at] in SAYING and not forms[at].endswith(("ing", "say", "told", "called")):
            return lower[at + 1] not in ("that", "to") and lower[at + 1] not in PAUSES
        is_name = forms[at + 1].istitle() and lower[_subject_end(words, at + 1)] in PAUSES
        return bool(is_name and forms[at].endswith("ed"))
    if (verb := _subject_end(words, at)) == at:
        return False
    verb += forms[verb].endswith("ly")
    goes_on = (forms[verb], forms[verb + 1]) in SAYING_PHRASES
    after = lower[verb + 1 + goes_on]
    is_over = after in PAUSES or after == " " or after.endswith("ly")
    if goes_on or (forms[verb] in SAYING and (is_past(forms[verb]) or forms[verb] == "says")):
        is_told = lower[verb] in ("asked", "told") and lower[verb + 2] in PAUSES
        return is_over or is_told or after in _AFTER_VERB or word_tag(after) == "RB"
    return is_over and forms[verb].endswith("ed") and (lower[at - 1] == "," or forms[at].islower())


def _is_narration(words: TokenLists, start: int, end: int) -> bool:
    """Whether some words are in the past tense, and have none such as "you" or "is"."""
    is_talk = not _OF_TALK.isdisjoint(map(without_clitic, words.lower[start:end]))
    return not is_talk and any(map(is_past, words.forms[start:end]))


def _resumes(words: TokenLists, tag: int, end: int) -> int:
    """Where speech goes on after a tag, and after any narration that follows it."""
    (_, stop), *later = _sentences(words, tag, end)

    def is_speech(start: int, stop: int) -> bool:
        return not _is_narration(words, start, _first_tag(words, start, stop))

    for at in range(tag + 3, stop):
        is_aside = words.lower[at].endswith(("ing", "ly", "ed")) or words.lower[at] in _OPENS_ASIDE
        is_after_pause = words.lower[at - 1] in (",", ";", ":")
        if is_after_pause and not is_aside and is_speech(at, stop):
            return at
    return next((own[0] for own in later if is_speech(*own)), end)


def _sentences(words: TokenLists, start: int, end: int) -> list[Span]:
    stops = (at + 1 for at in range(start, end - 1) if words.ends_sentence(at))
    return list(pairwise([start, *(at for at in stops if words.forms[at][0].isupper()), end]))


def _first_tag(words: TokenLists, start: int, end: int) -> int:
    return next((at for at in range(start + 2, end) if _opens_tag(words, at)), end)


def _pieces_between_tags(words: TokenLists, start: int, end: int) -> Iterator[Span]:
    """The speech after a dash, and what resumes after each tag and the narration that follows."""
    while start < end:
        yield start, (tag := _first_tag(words, start, end))
        start = _resumes(words, tag, end)


def _only_piece(words: TokenLists, start: int, end: int) -> Span:
    """The speech after a dash, where it would have another if it resumed."""
    tag = _first_tag(words, start, end)
    if tag == end < words.paragraph_of(start)[1]:
        # Some narration must part it from the next.
        clauses = [at for at in range(start + 2, end) if words.lower[at - 1] in PAUSES]
        told = (at for at in clauses if _subject_end(words, at) > at)
        tag = next((at for at in told if _is_narration(words, at, end)), end)
    return start, tag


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


def after_dashes(words: TokenLists) -> list[Span]:
    """The speeches that open with a dash, if tags or questions show that they are no list.

    >>> from workbench.text.model import Text
    >>> from workbench.text.tokens import Tokens
    >>> after_dashes(TokenLists(Tokens(Text("—Who? said Tom. Speak.\\n\\n—Only me.", "prose"))))
    [(0, 3), (6, 8), (8, 12)]
    """
    tokens = words.tokens
    dashes = [at for at, form in enumerate(words.lower) if form == "—" and _opens_speech(words, at)]
    feet = [words.paragraph_of(dash)[1] for dash in dashes]
    rooms = list(zip(dashes, map(min, feet, [*dashes[1:], len(tokens)]), strict=True))
    resumed = len(feet) - len(set(feet)) if tokens.text.form == "prose" else 0
    if resumed > _SET_BEFORE_EACH * len(dashes) and turns_are_paragraphs(words, dashes):
        turns = [[_only_piece(words, *room)] for room in rooms]
    else:
        turns = [list(_pieces_between_tags(words, *room)) for room in rooms]
    openings = [pieces[0] for pieces in turns]
    tagged = sum(opening != room for opening, room in zip(openings, rooms, strict=True))
    if tokens.text.form == "verse":
        is_dialogue = tagged >= max(2, len(turns) / 4)
    else:
        has_question = any("?" in words.lower[start:end] for start, end in openings)
        is_dialogue = len(turns) > 1 and (tagged > 0 or has_question)
    return [piece for pieces in turns for piece in pieces] if is_dialogue else []
