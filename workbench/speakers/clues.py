"""Why a speech was given to its speaker, in a reader's words and with the place to look."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import islice

from workbench.speakers.cast import TELLER
from workbench.speakers.mention_index import MentionIndex
from workbench.speakers.mentions import Mention
from workbench.speakers.names import turn_numbers
from workbench.text.citations import shortened
from workbench.text.model import Span
from workbench.text.saying import SAYING
from workbench.text.segments import Clue

_MOST_CLUES, _TELLING_MANNER, _LOOKED_BACK, _NEAR_PIECES = 3, 1, 60, 12
_BESIDE = {
    "before": "acts just before",
    "after": "acts just after",
    "prior": "acts in the narration before",
    "next": "acts in the narration after",
}


class ClueFinder:
    """Explains each speech of a text, given the speaker of every one."""

    def __init__(self, index: MentionIndex, speakers: Sequence[int]) -> None:
        self.index, self.speakers, self.turns = index, speakers, turn_numbers(index.contexts)
        self._starts = [mention.start for mention in index.mentions]

    def _clue(self, wording: str, tokens: Span) -> Clue:
        start, end = span = self.index.words.tokens.characters(tokens)
        words = " ".join(self.index.words.tokens.text.string[start:end].split())
        return Clue(wording.format(shortened(words, 50)), span)

    def _turn(self, speech: int, away: int) -> range:
        """The speeches of the turn that comes so many turns after a speech's own."""
        turn = self.turns[speech] + away
        first, end = bisect_left(self.turns, turn), bisect_left(self.turns, turn + 1)
        return range(max(first, speech - _NEAR_PIECES), min(end, speech + _NEAR_PIECES))

    def _may_be(self, mention: Mention, person: int) -> bool:
        """Whether a mention names a person, or is a pronoun or description that could be theirs."""
        is_other = mention.gender * self.index.genders[person] < 0
        is_open = mention.kind != "name" and (mention.gender or mention.kind != "pronoun")
        return self.index.named.get(mention.start) == person or bool(is_open and not is_other)

    def _of_tags(self, speech: int, person: int) -> Iterator[Clue]:
        index = self.index
        for piece in sorted(self._turn(speech, 0), key=lambda other: abs(other - speech)):
            tagged_speaker, (start, end) = (
                index.contexts[piece].tagged_speaker,
                index.contexts[piece].tag,
            )
            if (
                not tagged_speaker
                or self.speakers[piece] != person
                or not self._may_be(tagged_speaker, person)
            ):
                continue
            verbs = [at for at in range(start, end) if index.words.lower[at] in SAYING]
            verb = min(
                verbs,
                key=lambda at: abs(at - tagged_speaker.start),
                default=tagged_speaker.end if tagged_speaker.end < end else start,
            )
            span = min(verb, tagged_speaker.start), max(verb + 1, tagged_speaker.end)
            yield self._clue("“{}”" if piece == speech else "“{}”, in the same turn", span)
            if person > TELLER and index.named.get(tagged_speaker.start) != person:
                at = bisect_left(self._starts, tagged_speaker.start)
                earlier = reversed(index.mentions[max(0, at - _LOOKED_BACK) : at])
                if named := next((m for m in earlier if index.named.get(m.start) == person), None):
                    yield self._clue("which follows “{}”", named[:2])
            return

    def _from_plainest(self, speech: int, manner: float) -> Iterator[Clue]:
        index, person = self.index, self.speakers[speech]
        yield from self._of_tags(speech, person)
        for away, where in ((-1, "before"), (1, "after")):
            for piece in self._turn(speech, away):
                first, last = (bisect_left(self._starts, at) for at in index.contexts[piece].speech)
                for called in index.mentions[first:last]:
                    if called.role == "addressed" and index.named.get(called.start) == person:
                        yield self._clue(f"addressed as “{{}}” in the speech {where}", called[:2])
        if not any(index.contexts[piece].tagged_speaker for piece in self._turn(speech, 0)):
            for slot, wording in _BESIDE.items():
                actor = index.contexts[speech].slots.get(slot)
                if actor and self._may_be(actor, person):
                    yield self._clue(f"“{{}}” {wording}", actor[:2])
                    break
            for away, which in ((-1, "last"), (1, "next")):
                between, own = self._turn(speech, away), self._turn(speech, 2 * away)
                if own and self.speakers[own[0]] == person != self.speakers[between[0]]:
                    wording = f"turn-taking: they have the {which} speech but one"
                    yield self._clue(wording, index.contexts[own[0]].speech)
                    break
        if manner > _TELLING_MANNER:
            yield Clue("manner: the words are like those of their tagged speeches", None)

    def of(self, speech: int, manner: float) -> tuple[Clue, ...]:
        """The plainest few clues. ``manner`` is how like its speaker's words the speech's are."""
        found = tuple(islice(self._from_plainest(speech, manner), _MOST_CLUES))
        return found or (Clue("the likeliest of those who are present", None),)
