"""Whose voice a passage takes on: the cues for each person who is about at that place."""

from collections.abc import Mapping, Sequence

import numpy as np

from workbench.arrays import Flags, Floats, Integers
from workbench.speakers.cast import SOMEONE, TELLER
from workbench.speakers.mention_index import MentionIndex, TokenIndex
from workbench.text.segments import Segment
from workbench.voices.free_indirect.clauses import Clauses

_MENTIONS_BEFORE, _MENTIONS_AFTER, _SPEECHES_AROUND = 40, 8, 2
_REACHES = (15, 50, 200, 1_000, 8_000)
_FRAME = 4
_PRIOR_WORDS = 2_000


class Candidates:
    """Each pair of a ``passage`` and a ``person`` whose it may be, in order of passage.

    ``spans`` has the passages' tokens. ``SOMEONE``, who stands for nobody, is among each one's.
    """

    def __init__(
        self,
        index: MentionIndex,
        speeches: Sequence[Segment],
        clauses: Clauses,
        signs: Mapping[str, Flags],
        spans: Integers,
    ) -> None:
        self._index, self._clauses, self._spans = index, clauses, spans
        numbers = {person.character.name: number for number, person in enumerate(index.people)}
        self._speakers = np.array([numbers.get(str(s.voice), SOMEONE) for s in speeches], dtype=int)
        rows = [
            (person, m.start, m.end, m.kind != "pronoun", m.role == "subject")
            for m in index.mentions
            if (person := index.named.get(m.start, index.meant.get(m.start))) is not None
        ]
        mentions = np.array(rows, dtype=int).reshape(-1, 5)
        mentions = mentions[~clauses.is_spoken[mentions[:, 1]]]
        (who, at, end), (is_name, is_subject) = mentions.T[:3], mentions.T[3:] > 0

        def is_followed_by(sign: str) -> Flags:
            shown = np.append(0, signs[sign].cumsum())
            within = np.minimum(end + _FRAME, len(clauses.tokens))
            followed: Flags = (shown[within] > shown[end]) & is_subject
            return followed

        kinds = {
            "named": is_name & ~is_subject,
            "acts": is_name & is_subject,
            "is meant": ~is_name,
            "thinks": is_followed_by("thinking"),
            "says": is_followed_by("saying"),
        }
        self.places = {kind: np.column_stack([who, at])[own] for kind, own in kinds.items()}
        self.places["speaks"] = np.column_stack([self._speakers, clauses.speech_spans[:, 1] - 1])

        def around(people: Integers, tokens: Integers, before: int, after: int) -> Integers:
            nearest = tokens.searchsorted(spans[:, 0])[:, None] + np.arange(-before, after)
            return np.append(people, SOMEONE)[nearest.clip(0, len(people))]

        near = [
            around(who, at, _MENTIONS_BEFORE, _MENTIONS_AFTER),
            around(*self.places["thinks"].T, _MENTIONS_AFTER, 0),
            around(*self.places["speaks"].T, _SPEECHES_AROUND, _SPEECHES_AROUND),
            np.full((len(spans), 1), SOMEONE),
        ]
        pairs = np.unique(np.hstack(near) + np.arange(len(spans))[:, None] * len(index.people))
        self.passage, self.person = np.divmod(pairs, len(index.people))

    def own_words(self, pairs: Integers) -> tuple[Integers, Integers, Floats]:
        """For each token of some pairs' passages: its pair, and how much it is that person's word.

        That is the log of how much oftener their speeches have it than all speeches do.
        """
        clauses, (starts, ends) = self._clauses, self._spans[self.passage[pairs]].T
        pair = np.repeat(pairs, ends - starts)
        tokens = np.arange(len(pair)) + np.repeat(ends - (ends - starts).cumsum(), ends - starts)
        spoken = np.flatnonzero(clauses.is_spoken & clauses.tokens.is_word)
        speakers = self._speakers[clauses.speech_spans[:, 0].searchsorted(spoken, "right") - 1]
        kinds = clauses.lemmas.max() + 1
        said = np.sort(speakers * kinds + clauses.lemmas[spoken])
        keys = self.person[pair] * kinds + clauses.lemmas[tokens]
        own = said.searchsorted(keys, "right") - said.searchsorted(keys)
        by_all = np.bincount(clauses.lemmas[spoken], minlength=kinds)[clauses.lemmas[tokens]]
        usual = (by_all + 1) / (len(spoken) + 1)
        total = np.bincount(speakers, minlength=len(self._index.people))[self.person[pair]]
        ratios = np.log((own + _PRIOR_WORDS * usual) / (total + _PRIOR_WORDS) / usual)
        return pair, tokens, ratios * (by_all > 0) * ~clauses.is_name[tokens]

    def cues(self) -> dict[str, Floats]:
        """A value for each pair, by the cue's name."""
        clauses, person, (start, end) = self._clauses, self.person, self._spans[self.passage].T
        length, firsts = len(clauses.tokens), self.passage.searchsorted(np.arange(len(self._spans)))
        is_somebody, cues = person != SOMEONE, {}
        openings = {
            name: clauses.starts[group.searchsorted(group[clauses.at[start]])]
            for name, group in (("sentence", clauses.sentence), ("paragraph", clauses.paragraph))
        }
        for kind, places in self.places.items():
            events = TokenIndex(places.tolist(), length)
            back, ahead = events.distances(person, start)[0], events.distances(person, end)[1]
            cues[f"{kind} last"] = back == np.minimum.reduceat(back, firsts)[self.passage]
            cues[f"{kind} back"], cues[f"{kind} ahead"] = np.log1p(back), np.log1p(ahead)
            cues[f"{kind} just after"] = ahead < _FRAME
            cues[f"{kind} within"] = np.log1p(events.count(person, start, end))
            cues[f"{kind} in all"] = np.log1p(events.count(person, 0 * start, 0 * end + length))
            for name, opening in openings.items():
                cues[f"{kind} in the {name}"] = events.count(person, opening, start) > 0
            for reach in _REACHES:
                cues[f"{kind} {reach}"] = np.log1p(events.count(person, start - reach, start))
            cues[f"{kind} later"] = np.log1p(events.count(person, end, end + _REACHES[-2]))
        for name, she, he in (("pronoun", "she her", "he him his"), ("self", "herself", "himself")):
            lean = 1 * clauses.where(she.split()) - clauses.where(he.split())
            leans = np.append(0, lean.cumsum())
            for where, first, last in (("in", start, end), ("before", openings["sentence"], start)):
                cues[f"{name} {where}"] = (
                    np.tanh(leans[last] - leans[first]) * self._index.genders[person]
                )
        pair, _, ratios = self.own_words(np.arange(len(person)))
        cues["own words"] = np.bincount(pair, ratios, len(person)) / np.sqrt(end - start + 1)
        cues["unnamed"] = person < TELLER
        cues["tells"] = person == self._index.tellers_at(start)
        return {name: own * is_somebody * 1.0 for name, own in cues.items()} | {
            "nobody": ~is_somebody * 1.0
        }

    def probabilities(self, scores: Floats) -> Floats:
        """Scores for the pairs as chances that come to 1 for each passage."""
        firsts = self.passage.searchsorted(np.arange(len(self._spans)))
        odds = np.exp(scores - np.maximum.reduceat(scores, firsts)[self.passage])
        chances: Floats = odds / np.add.reduceat(odds, firsts)[self.passage]
        return chances
