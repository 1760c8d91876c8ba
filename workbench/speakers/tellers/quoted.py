"""Who tells a tale that the narration quotes, as a long speech or as a letter."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from workbench.speakers.contexts import SpeechContext, speech_contexts
from workbench.speakers.mentions import Mention, name_key
from workbench.speakers.names import gender_of, turn_numbers
from workbench.speakers.parsing import ParsedText
from workbench.speakers.tellers.candidates import heard_names, may_be_one
from workbench.speakers.tellers.handovers import Handover
from workbench.speakers.tellers.narration import ANYBODY, Narration
from workbench.speakers.tellers.signs import Sign, quoting, signed
from workbench.text.letters import NAME, signature_ending
from workbench.text.model import Span
from workbench.text.segments import ANOTHER_TELLER, Clue

_STOPS_TELLING = re.compile(
    rf"\s*(?P<name>The [a-z]+(?: [a-z]+)??|{NAME}) (?:had )?"
    r"(?:ceased|paused|stopped|finished|ended|concluded|broke off|was silent)\b"
)
_OWNS_TALE = re.compile(
    rf"(?P<name>{NAME})(?:['’]s| (?:then |thus )?(?:began|commenced|told|resumed) (?:his|her))"
    r" (?:\w+ )?(?:tale|story|narrative|history|yarn)\b"
)
_NAMES_SELF = re.compile(rf"\b[Mm]y name (?:is|was|to be) (?P<name>{NAME})")
# How much each kind of evidence counts. A speaker nearby may be the teller, or may be listening.
_SIGNED, _TAGGED, _STOPS, _ANSWERS, _OWNS, _ADDRESSED, _NEARBY = 9, 4, 3, 3, 2, 1.5, 0.5
_LEAD, _LAST_ACTORS = 1, 3
# How far around a tale the evidence lies, in tokens, and how far above it a heading, in paragraphs.
_AROUND, _SAME_EVENING, _UNDER_HEADING = 1_000, 5_000, 6
_SURE, _DOUBTFUL, _OPENING_WORDS, _BESIDE_NAME = 0.9, 0.7, 8, 2


class _Vote(NamedTuple):
    name: str
    weight: float
    clue: Clue | None


def _around(
    parsed: ParsedText, pieces: Sequence[Span], gaps: Sequence[Span]
) -> list[SpeechContext]:
    """The contexts of a tale's pieces, taken as speeches, and of the speeches around them."""
    contexts, spans = parsed.contexts, list(pieces)
    for gap in gaps:
        first, last = (bisect_left(contexts, at, key=lambda c: c.speech[0]) for at in gap)
        spans += (context.speech for context in contexts[first:last])
    return speech_contexts(parsed.words, sorted(spans), _within(parsed, (gaps[0][0], gaps[-1][1])))


def _within(parsed: ParsedText, span: Span) -> list[Mention]:
    return parsed.mentions[slice(*(bisect_left(parsed.mentions, (at,)) for at in span))]


def _of_talk(parsed: ParsedText, pieces: Sequence[Span], gaps: Sequence[Span]) -> Iterator[_Vote]:
    """The names in the tags of a tale's own turns, those that it answers to, and others nearby."""
    tokens, around = parsed.words.tokens, _around(parsed, pieces, gaps)
    turns = list(zip(turn_numbers(around), around, strict=True))
    own = {turn for turn, context in turns if context.speech in pieces}
    tags = [(turn, c.tagged_speaker, c.tag) for turn, c in turns if c.tagged_speaker]
    gender = sum(speaker.gender for turn, speaker, _ in tags if turn in own)
    found: list[tuple[Mention, float, str, Span]] = []
    for turn, speaker, (start, end) in tags:
        if speaker.kind == "name" or (speaker.kind == "description" and turn in own):
            words = max(start, speaker.start - _BESIDE_NAME), min(end, speaker.end + _BESIDE_NAME)
            found.append((speaker, _TAGGED if turn in own else _NEARBY, "“{}”", words))
    for turn, context in turns:
        if turn not in own and not own.isdisjoint((turn - 1, turn + 1)):
            called = (m for m in _within(parsed, context.speech) if m.role == "addressed")
            found += ((m, _ADDRESSED, "a listener calls them “{}”", m[:2]) for m in called)
    before = (m for m in _within(parsed, gaps[0]) if m.kind == "name" and m.role == "subject")
    found += ((m, _NEARBY, "“{}” acts just before", m[:2]) for m in list(before)[-_LAST_ACTORS:])
    for mention, weight, wording, span in found:
        name = parsed.names[mention.key]
        if gender * gender_of([name]) >= 0 and (mention.kind != "name" or name.key not in ANYBODY):
            yield _Vote(
                name.spelling, weight, quoting(tokens.text, wording, tokens.characters(span))
            )


def _of_frame(parsed: ParsedText, pieces: Sequence[Span]) -> Iterator[_Vote]:
    """Each name that the narration around a tale, or a signature, gives as its teller's."""
    tokens, text = parsed.words.tokens, parsed.words.tokens.text
    edges = [max(0, pieces[0][0] - _AROUND), *(edge for piece in pieces for edge in piece)]
    gaps = list(pairwise([*edges, min(len(tokens), edges[-1] + _AROUND)]))[::2]
    yield from _of_talk(parsed, pieces, gaps)
    for _, end in map(tokens.characters, pieces):
        if match := _STOPS_TELLING.match(text.string, end):
            name = match["name"] if match["name"].istitle() else match["name"].lower()
            yield _Vote(name, _STOPS, quoting(text, "“{}”", (match.start("name"), match.end())))
    for gap in (gap for gap in gaps if gap[0] < gap[1]):
        for match in _OWNS_TALE.finditer(text.string, *tokens.characters(gap)):
            weight = _OWNS if match[0][len(match["name"])] != " " else _TAGGED
            yield _Vote(match["name"], weight, quoting(text, "“{}”", match.span()))
    if match := _NAMES_SELF.search(text.string, *tokens.characters(pieces[0])):
        yield _Vote(match["name"], _OWNS, quoting(text, "“{}”", match.span()))
    if signature := signature_ending(text.string, tokens.characters(pieces[-1]), is_letter=True):
        _, _, name, clue, _ = signed(text, 0, "signature", signature)
        yield _Vote(name, _SIGNED, clue)


def handovers_of_tales(
    parsed: ParsedText, tales: Sequence[Sequence[Span]], signs: Sequence[Sign]
) -> Iterator[Handover]:
    """Where each piece of each tale opens, and where the telling around it goes on."""
    tokens, text = parsed.words.tokens, parsed.words.tokens.text
    inside = Narration(parsed, (piece for tale in tales for piece in tale), inside=True)
    heard, headings = heard_names(inside), [s for s in signs if s.kind == "letter" and s.name]
    name, last_end = ANOTHER_TELLER, 0
    for pieces in tales:
        first, end = inside.starts.searchsorted([pieces[0][0] + 1, pieces[-1][1]]).tolist()
        votes = list(_of_frame(parsed, pieces))
        votes += (
            _Vote(sign.name, _SIGNED, sign.clue)
            for sign in headings
            if 0 < first - sign.paragraph <= _UNDER_HEADING
        )
        if name != ANOTHER_TELLER and pieces[0][0] - last_end < _SAME_EVENING:
            votes.append(_Vote(name, _OWNS, Clue("they told the tale just before", None)))
        last_end = pieces[-1][1]
        for candidate in heard:
            calls = [c for c in candidate.calls if c.is_answered and first <= c.paragraph < end]
            for call in calls[1:2]:
                clue = quoting(text, "“I” is called “{}”", tokens.characters(call.mention[:2]))
                votes.append(_Vote(candidate.name, _ANSWERS, clue))
        weights = {
            name: sum(vote.weight for vote in votes if may_be_one(name, vote.name))
            for name in dict.fromkeys(vote.name for vote in votes if vote.weight > _NEARBY)
            # A tale may be addressed to somebody, or tell of them, but neither is its teller.
            if sum(first <= at < end for at in inside.narrated.get(name_key(name), ())) < 3
        }
        name = max(weights, key=weights.__getitem__, default=ANOTHER_TELLER)
        rivals = (weight for other, weight in weights.items() if not may_be_one(name, other))
        name = name if weights.get(name, 0) >= max(rivals, default=0) + _LEAD else ANOTHER_TELLER
        own = sorted((v for v in votes if may_be_one(name, v.name)), key=lambda v: -v.weight)
        confidence = _SURE if weights.get(name, 0) >= _TAGGED else _DOUBTFUL
        for start, end in pieces:
            opening = tokens.characters((start, min(end, start + _OPENING_WORDS)))
            clues = [
                Clue("a tale or a letter is quoted from here", opening),
                *(v.clue for v in own[:2]),
            ]
            offset = opening[0] if start else 0
            yield Handover(offset, name, confidence, (*dict.fromkeys(filter(None, clues)),), True)
            if end < len(tokens):
                yield Handover(int(tokens.starts[end]), "", resumes=offset)
