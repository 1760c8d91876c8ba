"""What a work shows before its cast is known: mentions, names and the contexts of speeches."""

from functools import lru_cache
from typing import NamedTuple

from workbench.speakers.contexts import SpeechContext, speech_contexts
from workbench.speakers.mentions import Mention, mentions_in
from workbench.speakers.names import Name, names_in
from workbench.text.segments import Segment
from workbench.text.token_lists import TokenLists, token_lists
from workbench.text.tokens import Tokens


class ParsedText(NamedTuple):
    """The words of a work, its mentions in order, each speech's context, and its names by key."""

    words: TokenLists
    mentions: list[Mention]
    contexts: list[SpeechContext]
    names: dict[str, Name]


@lru_cache(maxsize=2)
def parse(tokens: Tokens, speeches: tuple[Segment, ...]) -> ParsedText:
    """The mentions and names of one work, and the context of each of its speeches."""
    words, spans = token_lists(tokens), [tokens.within(speech.span) for speech in speeches]
    mentions = mentions_in(words, spans) if speeches else []
    contexts = speech_contexts(words, spans, mentions)
    return ParsedText(words, mentions, contexts, names_in(words, mentions, contexts))
