"""Who the narration mentions, and what they do there: act, think or speak."""

from collections.abc import Mapping, Sequence

import numpy as np

from workbench.arrays import Flags, Floats, Integers
from workbench.speakers.cast import SOMEONE, TELLER
from workbench.speakers.mention_index import MentionIndex, TokenIndex
from workbench.text.segments import Segment
from workbench.voices.free_indirect.clauses import Clauses

# A verb of thinking or saying comes within so many tokens of its subject.
FRAME = 5
# What a name is worth to a later pronoun, by how many tokens back it may lie.
_WORTH_WITHIN = {30: 1, 100: 0.4, 300: 0.1, 1_500: 0.03}
_THOUGHT_WITHIN = 2_000
_PRONOUNS_TO_A_NAME, _FEW = 8, 5


class Narrated:
    """Arrays over the mentions in the narration. ``named`` is ``SOMEONE`` at "he" or "she".

    ``events`` has three rows for each kind: the person, the first token and the end. A name at a
    token that ``is_inward``, or seems to be free indirect, is of somebody who is thought of.
    """

    def __init__(
        self,
        index: MentionIndex,
        speeches: Sequence[Segment],
        clauses: Clauses,
        signs: Mapping[str, Flags],
        is_inward: Flags,
    ) -> None:
        length = len(clauses.tokens)
        rows = [
            (named, index.meant.get(m.start, SOMEONE), *m[:2], m.gender, m.role == "subject")
            for m in index.mentions
            if ((named := index.named.get(m.start, SOMEONE)) or m.gender)
            and not clauses.is_spoken[m.start]
        ]
        table = np.array(rows, dtype=int).reshape(-1, 6).T
        self.named, people, self.starts, self.ends, self.genders, has_role = table
        is_finite = np.append(clauses.tagged("VBD", "MD"), False)[self.ends]
        is_governed = clauses.tagged("IN", "TO")[self.starts - 1]
        self.is_subject: Flags = (has_role > 0) | (self._is_named & is_finite & ~is_governed)
        is_outward = ~is_inward[self.starts]
        for gender, person in index.default_of_gender.items():
            if self._is_never_named(gender, index.genders, is_outward):
                is_pronoun = ~self._is_named & (self.genders == gender)
                people[is_pronoun & self.is_subject] = person
                self.named[is_pronoun & self.is_subject & is_outward] = person
        is_named = self._is_named
        people[is_named] = self.named[is_named]

        def is_subject_of(sign: str) -> Flags:
            shown = np.append(0, signs[sign].cumsum())
            follows: Flags = shown[(self.ends + FRAME).clip(max=length)] > shown[self.ends]
            follows |= signs[sign][self.starts - 1]
            return self.is_subject & follows

        thinks, says = is_subject_of("thinking"), is_subject_of("saying")
        self.is_frame: Flags = thinks | says | is_subject_of("report")
        kinds = {
            "named": is_named & is_outward & ~self.is_subject,
            "acts": is_named & is_outward & self.is_subject,
            "is thought of": is_named & ~is_outward,
            "is meant": ~is_named,
            "thinks": thinks,
            "says": says,
        }
        self.events = {kind: table[1:4, own & (people != SOMEONE)] for kind, own in kinds.items()}
        numbers = {person.character.name: number for number, person in enumerate(index.people)}
        speakers = [numbers.get(str(speech.voice), SOMEONE) for speech in speeches]
        closes = clauses.speech_spans[:, 1]
        self.events["speaks"] = np.array([speakers, closes - 1, closes], dtype=int)
        self.indexes = {k: TokenIndex(own[:2].T.tolist(), length) for k, own in self.events.items()}
        # Whoever is only remembered, and a place that is taken for a person, has no voice to lend.
        signs_of_life = np.concatenate(
            [self.events["acts"][0], self.named[(thinks | says) & is_outward], speakers * 2]
        )
        counts = np.bincount(signs_of_life.astype(int), minlength=len(index.people))
        self.is_present: Flags = counts >= 2

    @property
    def _is_named(self) -> Flags:
        is_named: Flags = self.named != SOMEONE
        return is_named

    def _is_never_named(self, gender: int, genders: Floats, is_outward: Flags) -> bool:
        """Whether "she" or "he" acts so much oftener than any name as to be a name itself."""
        pronouns = (self.is_subject & ~self._is_named & (self.genders == gender)).sum()
        is_rival = (self.named > TELLER) & (genders[self.named] * gender >= 0)
        named = np.bincount(self.named[self.is_subject & is_outward & is_rival], minlength=1)
        return bool(pronouns > _PRONOUNS_TO_A_NAME * (named.max() + 1) and named.max() < _FEW)

    def salience(self, people: Integers, tokens: Integers) -> Floats:
        """How much each person is in mind at a token, and so likely to be "he" or "she" there."""
        thoughts = self.indexes["thinks"].count(people, tokens - _THOUGHT_WITHIN, tokens)
        salience: Floats = 0.02 * (1 + thoughts)
        for reach, worth in _WORTH_WITHIN.items():
            for kind, share in (("acts", 1.25), ("named", 0.25)):
                count = self.indexes[kind].count(people, tokens - reach, tokens)
                salience += worth * share * count.clip(max=2)
        return salience
