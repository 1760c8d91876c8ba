"""What a work shows before its cast is known: mentions, names and the contexts of speeches."""

from bisect import bisect_left
from functools import lru_cache
from typing import NamedTuple

from workbench.speakers.contexts import SpeechContext, speech_contexts
from workbench.speakers.mentions import Mention, mentions_in, name_key
from workbench.speakers.names import FIRST_PERSON, Name, names_in
from workbench.text.letters import letters_in, signature_ending
from workbench.text.segments import Segment
from workbench.text.token_lists import TokenLists, token_lists
from workbench.text.tokens import Tokens

_OPENING_WORDS = 30


class ParsedText(NamedTuple):
    """The words of a work, its mentions in order, each speech's context, and its names by key."""

    words: TokenLists
    mentions: list[Mention]
    contexts: list[SpeechContext]
    names: dict[str, Name]


def _with_signatures(
    words: TokenLists, contexts: list[SpeechContext], mentions: list[Mention]
) -> list[SpeechContext]:
    """Take a letter's signature for its tag. The ``mentions`` in signatures become subjects."""
    tokens, signed = words.tokens, list(contexts)
    signatures = [each.signature for each in letters_in(tokens.text) if each.signature]
    for at, context in enumerate(contexts):
        span = tokens.characters(context.speech)
        within = signatures[slice(*(bisect_left(signatures, (edge,)) for edge in span))]
        if name := next(iter(within), None) or signature_ending(tokens.text.string, span, False):
            start, end = tokens.within(name)
            first, last = (bisect_left(mentions, (token,)) for token in (start, end))
            key = name_key(tokens.text.string[slice(*name)])
            mentions[first:last] = [writer := Mention(start, end, key, "name", "subject", 0)]
            signed[at] = context._replace(slots={"tag": writer}, tag=(start, end))
    return signed


def _with_introductions(
    words: TokenLists, contexts: list[SpeechContext], mentions: list[Mention]
) -> list[SpeechContext]:
    """Take "My name is Ann" or a first "I am Ann" for the tag, in place of "said she"."""
    tagged = list(contexts)
    for at, context in enumerate(contexts):
        (start, end), speaker = context.speech, context.tagged_speaker
        if speaker and (speaker.kind == "name" or speaker.key == FIRST_PERSON):
            continue
        reach = (start, min(end, start + _OPENING_WORDS))
        for number in range(*(bisect_left(mentions, (edge,)) for edge in reach)):
            name = mentions[number]
            is_own = words.lower[start : name.start] == ["i", "am"]
            is_own &= "'" not in words.lower[name.end - 1]
            if is_own or words.lower[name.start - 3 : name.start] == ["my", "name", "is"]:
                mentions[number] = name = name._replace(role="subject")
                slots = context.slots | {"tag": name}
                tagged[at] = context._replace(slots=slots, tag=(name.start - 3 + is_own, name.end))
    return tagged


@lru_cache(maxsize=2)
def parse(tokens: Tokens, speeches: tuple[Segment, ...]) -> ParsedText:
    """The mentions and names of one work, and the context of each of its speeches."""
    words, spans = token_lists(tokens), [tokens.within(speech.span) for speech in speeches]
    mentions = mentions_in(words, spans) if speeches or tokens.text.form == "prose" else []
    contexts = _with_introductions(words, speech_contexts(words, spans, mentions), mentions)
    contexts = _with_signatures(words, contexts, mentions)
    return ParsedText(words, mentions, contexts, names_in(words, mentions, contexts))
