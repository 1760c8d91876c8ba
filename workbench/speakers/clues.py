"""Why a speech was given to its speaker, in a reader's words and with the place to look."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import islice

from workbench.speakers.cast import TELLER
from workbench.speakers.mentions import Mention
from workbench.speakers.names import turn_numbers
from workbench.speakers.scene import Scene
from workbench.text.citations import shortened
from workbench.text.model import Span
from workbench.text.saying import SAYING
from workbench.voices.switches import Clue

_MOST_CLUES, _TELLING_MANNER, _LOOKED_BACK, _NEAR_PIECES = 3, 1, 60, 12
_BESIDE = {
    "before": "acts just before",
    "after": "acts just after",
    "prior": "acts in the narration before",
    "next": "acts in the narration after",
}


class Clues:
    """The clues to each speech, given everybody's speaker."""

    def __init__(self, scene: Scene, speakers: Sequence[int]) -> None:
        self.scene, self.speakers, self.turns = scene, speakers, turn_numbers(scene.settings)
        self._starts = [mention.start for mention in scene.mentions]

    def _clue(self, wording: str, tokens: Span) -> Clue:
        start, end = span = self.scene.words.tokens.characters(tokens)
        words = " ".join(self.scene.words.tokens.text.string[start:end].split())
        return Clue(wording.format(shortened(words, 50)), span)

    def _turn(self, speech: int, away: int) -> range:
        turn = self.turns[speech] + away
        near = max(0, speech - _NEAR_PIECES), min(len(self.turns), speech + _NEAR_PIECES)
        return range(*(bisect_left(self.turns, each, *near) for each in (turn, turn + 1)))

    def _may_be(self, mention: Mention, person: int) -> bool:
        is_other = mention.gender * self.scene.genders[person] < 0
        is_open = mention.kind != "name" and (mention.gender or mention.kind != "pronoun")
        return self.scene.named.get(mention.start) == person or bool(is_open and not is_other)

    def _of_tags(self, speech: int, person: int) -> Iterator[Clue]:
        scene = self.scene
        for piece in sorted(self._turn(speech, 0), key=lambda other: abs(other - speech)):
            sayer, (start, end) = scene.settings[piece].sayer, scene.settings[piece].tag
            if not sayer or self.speakers[piece] != person or not self._may_be(sayer, person):
                continue
            verbs = [at for at in range(start, end) if scene.words.lower[at] in SAYING]
            verb = min(verbs, key=lambda at: abs(at - sayer.start), default=min(sayer.end, end - 1))
            span = min(verb, sayer.start), max(verb + 1, sayer.end)
            yield self._clue("“{}”" if piece == speech else "“{}”, in the same turn", span)
            at = bisect_left(self._starts, sayer.start)
            earlier = scene.mentions[max(0, at - _LOOKED_BACK) : at]
            named = [each for each in earlier if scene.named.get(each.start) == person]
            if named and person > TELLER and scene.named.get(sayer.start) != person:
                yield self._clue("which follows “{}”", named[-1][:2])
            return

    def _all(self, speech: int, manner: float) -> Iterator[Clue]:
        scene, person = self.scene, self.speakers[speech]
        yield from self._of_tags(speech, person)
        for away, where in ((-1, "before"), (1, "after")):
            for piece in self._turn(speech, away):
                first, last = (bisect_left(self._starts, at) for at in scene.settings[piece].speech)
                for called in scene.mentions[first:last]:
                    if called.role == "addressed" and scene.named.get(called.start) == person:
                        yield self._clue(f"addressed as “{{}}” in the speech {where}", called[:2])
        if not any(scene.settings[piece].sayer for piece in self._turn(speech, 0)):
            for slot, wording in _BESIDE.items():
                if (actor := scene.settings[speech].slots.get(slot)) and self._may_be(
                    actor, person
                ):
                    yield self._clue(f"“{{}}” {wording}", actor[:2])
                    break
            for away, which in ((-1, "last"), (1, "next")):
                between, own = self._turn(speech, away), self._turn(speech, 2 * away)
                if own and self.speakers[own[0]] == person != self.speakers[between[0]]:
                    wording = f"turn-taking: they have the {which} speech but one"
                    yield self._clue(wording, scene.settings[own[0]].speech)
                    break
        if manner > _TELLING_MANNER:
            yield Clue("manner: the words are like those of their tagged speeches", None)

    def of(self, speech: int, manner: float) -> tuple[Clue, ...]:
        """The plainest few."""
        found = tuple(islice(self._all(speech, manner), _MOST_CLUES))
        return found or (Clue("the likeliest of those who are present", None),)
