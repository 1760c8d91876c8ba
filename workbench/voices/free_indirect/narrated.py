"""Who the narration mentions, and what they do there: act, think or speak."""

from collections.abc import Mapping, Sequence

import numpy as np

from workbench.arrays import Flags, Floats, Integers
from workbench.speakers.cast import SOMEONE
from workbench.speakers.mention_index import MentionIndex, TokenIndex
from workbench.text.segments import Segment
from workbench.voices.free_indirect.clauses import Clauses

# A verb of thinking or saying comes within so many tokens of its subject.
FRAME = 5
# What a name is worth to a later pronoun, by how many tokens back it may lie.
_WORTH_WITHIN = {30: 1, 100: 0.4, 300: 0.1, 1_500: 0.03}
_THOUGHT_WITHIN = 2_000


class Narrated:
    """Arrays over the mentions in the narration. ``named`` is ``SOMEONE`` at "he" or "she".

    ``events`` has three rows for each kind: the person, the first token and the end.
    """

    def __init__(
        self,
        index: MentionIndex,
        speeches: Sequence[Segment],
        clauses: Clauses,
        signs: Mapping[str, Flags],
    ) -> None:
        length = len(clauses.tokens)
        rows = [
            (
                named,
                named or index.meant.get(m.start, SOMEONE),
                *m[:2],
                m.gender,
                m.role == "subject",
            )
            for m in index.mentions
            if ((named := index.named.get(m.start, SOMEONE)) or m.gender)
            and not clauses.is_spoken[m.start]
        ]
        table = np.array(rows, dtype=int).reshape(-1, 6).T
        self.named, _, self.starts, self.ends, self.genders, has_role = table
        is_finite = np.append(clauses.tagged("VBD", "MD"), False)[self.ends]
        is_governed = clauses.tagged("IN", "TO")[self.starts - 1]
        is_named = self.named != SOMEONE
        self.is_subject: Flags = (has_role > 0) | (is_named & is_finite & ~is_governed)

        def is_subject_of(sign: str) -> Flags:
            shown = np.append(0, signs[sign].cumsum())
            follows: Flags = shown[(self.ends + FRAME).clip(max=length)] > shown[self.ends]
            follows |= signs[sign][self.starts - 1]
            return self.is_subject & follows

        thinks, says = is_subject_of("thinking"), is_subject_of("saying")
        self.is_frame: Flags = thinks | says | is_subject_of("report")
        kinds = {
            "named": is_named & ~self.is_subject,
            "acts": is_named & self.is_subject,
            "is meant": ~is_named,
            "thinks": thinks,
            "says": says,
        }
        self.events = {kind: table[1:4, own & (table[1] != SOMEONE)] for kind, own in kinds.items()}
        numbers = {person.character.name: number for number, person in enumerate(index.people)}
        speakers = [numbers.get(str(speech.voice), SOMEONE) for speech in speeches]
        closes = clauses.speech_spans[:, 1]
        self.events["speaks"] = np.array([speakers, closes - 1, closes], dtype=int)
        self.indexes = {k: TokenIndex(own[:2].T.tolist(), length) for k, own in self.events.items()}

    def salience(self, people: Integers, tokens: Integers) -> Floats:
        """How much each person is in mind at a token, and so likely to be "he" or "she" there."""
        thoughts = self.indexes["thinks"].count(people, tokens - _THOUGHT_WITHIN, tokens)
        salience: Floats = 0.02 * (1 + thoughts)
        for reach, worth in _WORTH_WITHIN.items():
            for kind, share in (("acts", 1.25), ("named", 0.25)):
                count = self.indexes[kind].count(people, tokens - reach, tokens)
                salience += worth * share * count.clip(max=2)
        return salience
